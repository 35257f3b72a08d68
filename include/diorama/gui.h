// Text and widgets, as the service "gui". They are laid out from their components whenever somebody asks, in GUI pixels
// and with no display, so a test or a replay finds each button where the window shows it.
#pragma once

#include <diorama/game.h>
#include <diorama/view.h>

DIO_BEGIN_API

// From the top left, with y down.
typedef struct dio_box {
    float x, y, width, height;
} dio_box;

typedef struct dio_sides {
    float left, top, right, bottom;
} dio_sides;

typedef struct dio_widget_report {
    bool on_screen;   // the rest but for `text` is zero unless it is
    bool focused;     // it has the focus of the menu that takes the input
    dio_box box;      // in GUI pixels
    dio_vec2 pointer; // the `mouse.x` and `mouse.y` of its middle
    const char *text; // translated and with its properties filled in; null if it has none
} dio_widget_report;

typedef enum dio_gui_space {
    DIO_ON_SCREEN, // the box is in the picture's pixels
    DIO_AT_ENTITY, // the same, but from where the entity appears
    DIO_IN_WORLD,  // the box is in the entity's own units, with y down all the same
} dio_gui_space;

// A rectangle to draw.
typedef struct dio_gui_piece {
    dio_gui_space space;
    dio_entity entity;
    int32_t layer; // in the world
    dio_box box;
    dio_color color;
    bool from_atlas;
    dio_string image;  // unless it is from the atlas; empty for plain colour
    dio_box region;    // in the source's pixels; a width or height of zero reaches to its edge
    dio_sides slice;   // the edges of the region that are not stretched across,
    float slice_scale; // and how much of the box each of their pixels takes
} dio_gui_piece;

// All of it lasts until the service is next called or the world changes.
typedef struct dio_gui_picture {
    const dio_gui_piece *pieces; // from back to front
    uint32_t count;
    const uint8_t *atlas; // a square of coverage
    int32_t atlas_side;
    int32_t changed_from, changed_to; // the rows of it that differ from the last picture's
} dio_gui_picture;

// The box is in the window's pixels, from its top left, or else from where `followed` appears.
typedef void dio_widget_visitor(void *context, dio_entity widget, dio_entity followed, dio_box box);

typedef struct dio_gui_service {
    void *state;
    dio_widget_report (*describe)(void *state, dio_entity entity, dio_arena *arena);
    // The entry of the current language, as it is written; null if no language has it.
    const char *(*translate)(void *state, const char *key);
    // The names of the files in languages/, sorted; null past the last.
    const char *(*language_at)(void *state, uint32_t index);
    // For the view's window, in which a unit of the world is `unit` pixels long; in perspective, at a distance of 1.
    dio_gui_picture (*paint)(void *state, const dio_view *view, float unit);
    // Visits the widgets that draw something, from back to front. A menu with a backdrop fills the window.
    void (*visit_widgets)(void *state, dio_vec2 window, dio_widget_visitor *visit, void *context);
    // The box of a text in the world, in the entity's own units with y down. Returns false if it has no such text.
    bool (*measure_text)(void *state, dio_entity entity, dio_box *box, int32_t *layer);
} dio_gui_service;

DIO_END_API
