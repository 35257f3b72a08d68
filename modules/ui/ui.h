// Text and widgets. All that play depends on is in components: the layout is made afresh from them for each input and
// each picture, and only fonts, shaped text and translations are kept in between.
#pragma once

#include "atlas.h"
#include "declared.h"
#include "languages.h"
#include "shaping.h"

#include <diorama/module.h>
#include <diorama/query.h>

#include <math.h>

typedef enum ui_part {
    PART_TEXT,
    PART_WIDGET,
    PART_ROW,
    PART_COLUMN,
    PART_PANEL,
    PART_ICON,
    PART_MENU,
    PART_BUTTON,
    PART_TOGGLE,
    PART_SLIDER,
    PART_BAR,
    PART_SETTINGS,
    PART_INPUT,
    PART_COUNT
} ui_part;

enum axis { ACROSS, DOWN };

// A widget that is showing. Its pointers into components last until the world changes.
typedef struct ui_node {
    dio_entity entity;
    uint32_t end; // the index after its last descendant; its first child comes right after it
    const gui_widget *widget;
    const gui_line *line; // or null, if its children are anchored
    enum axis axis;       // of the line
    const gui_text *text;
    const gui_panel *panel;
    const gui_icon *icon;
    const gui_menu *menu;
    const gui_button *button;
    const gui_toggle *toggle;
    const gui_slider *slider;
    const gui_bar *bar;
    const shaped_text *shaped;
    float padding[2][2];  // by axis: before and after
    float at[2], size[2]; // in GUI pixels from the top left
    float lean;           // the side that its contents keep to: 0 for the left, to 1 for the right
    dio_entity followed;  // whose place in the world `at` counts from, or null
} ui_node;

typedef struct ranked {
    int32_t layer;
    uint64_t rank;
    dio_entity entity;
} ranked;

typedef DIO_ARRAY(ranked) ranked_list;

typedef struct ui {
    dio_game *game;
    dio_world *world;
    dio_gui_service service;
    const dio_component *parts[PART_COUNT];
    dio_query *widgets, *texts;
    font_cache fonts;
    shape_cache shapes;
    atlas stamps;
    language_list languages;
    bool has_languages;
    DIO_ARRAY(ui_node) nodes; // from back to front
    float screen[2];          // in GUI pixels
    DIO_ARRAY(dio_gui_piece) pieces;
    ranked_list outermost;
    dio_text wording; // the last that was worked out
} ui;

// Running code is not held to a field's range, and this makes `low` of what is not a number.
static inline float bounded(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

static inline float length_of(float value) {
    return bounded(value, 0, 1e6F);
}

static inline const void *part_of(const ui *self, dio_entity entity, ui_part part) {
    return dio_get(self->world, entity, self->parts[part]);
}

// One of the two components of `game`.
static inline const void *shared_part(const ui *self, ui_part part) {
    const void *live = part_of(self, dio_game_root(self->game), part);
    return live ? live : self->parts[part]->value.defaults;
}

static inline const gui_settings *settings_of(const ui *self) {
    return shared_part(self, PART_SETTINGS);
}

static inline bool is_control(const ui_node *node) {
    return node->button || node->toggle || node->slider;
}

static inline bool is_disabled(const ui_node *node) {
    return (node->button && node->button->disabled) || (node->toggle && node->toggle->disabled) ||
           (node->slider && node->slider->disabled);
}

static inline dio_box box_of(const ui_node *node) {
    return (dio_box){node->at[ACROSS], node->at[DOWN], node->size[ACROSS], node->size[DOWN]};
}

static inline bool takes_input(const ui *self, const ui_node *node) {
    return !node->followed && dio_time_scale(self->game, node->entity) > 0;
}

static inline bool is_usable(const ui *self, const ui_node *node) {
    return node && is_control(node) && !is_disabled(node) && takes_input(self, node);
}

// ui.c
// Faults in the files are reported when they are first read.
const language_list *ui_languages(ui *self, dio_diagnostics *diagnostics);

// wording.c
// What stands between two braces.
typedef struct text_slot {
    const char *property;
    const char *pattern; // such as `00.0`, or null
} text_slot;

// Copies text to `out` as far as the next slot, and reads that. Returns where the rest starts, or null at the end. A
// brace that is never closed gives a null property.
const char *ui_next_slot(const char *text, dio_text *out, text_slot *slot, dio_arena *arena);
const char *ui_translate(void *state, const char *key);
const char *ui_wording(ui *self, dio_entity entity, const gui_text *text, dio_arena *arena);
// `size` and `width` are in the same units.
const shaped_text *ui_shape(ui *self, dio_entity entity, const gui_text *text, float size, float width);
// Returns the entity whose property it is, or null if there is none now.
dio_entity ui_read_bound(ui *self, dio_entity entity, optional_entity of, const char *property, dio_arena *arena,
                         dio_node *value);
// The bound number, where true is 1; or `otherwise`.
double ui_bound_number(ui *self, dio_entity entity, gui_binding bound, double otherwise);

// layout.c
// Fills `nodes` for a window whose width is `aspect` times its height; with zero, for the one that input comes from.
void ui_lay_out(ui *self, float aspect);
// Null if it is not showing.
const ui_node *ui_find_node(const ui *self, dio_entity entity);
dio_sides ui_sides(const insets *given);
float ui_text_size(const gui_text *text, bool in_world);
// What is left inside the padding.
dio_box ui_inner_box(const ui_node *node);
// Where a slider's knob travels, or a toggle's switch is.
dio_box ui_track_box(const ui_node *node);

// The widgets, or else the texts, that are visible and inside no widget, from back to front. They last until the next
// call.
const ranked_list *ui_outermost(ui *self, ui_part part);

// focus.c
// The topmost menu for which time passes, or null.
const ui_node *ui_active_menu(const ui *self);
// Null if the menu is, or has no control to use.
const ui_node *ui_focused(const ui *self, const ui_node *menu);
// Where the focus goes from there; null if nowhere.
const ui_node *ui_neighbour(const ui *self, const ui_node *menu, menu_command direction);
// The topmost control or panel at a point in GUI pixels, or else the active menu, which hides all that is under it.
const ui_node *ui_hit(const ui *self, dio_vec2 point);

// controls.c
// What a control sends and does, as a list of steps.
dio_node ui_steps_of(const gui_effect *effect, dio_arena *arena);
// These change the world, so the layout is of no use after them.
void ui_give_focus(ui *self, dio_entity menu, dio_entity control);
void ui_press(ui *self, dio_entity control);
// `fraction` runs from 0 to 1 along the track.
void ui_slide_to(ui *self, dio_entity control, double fraction);
void ui_slide_by(ui *self, dio_entity control, int steps);

// input.c
bool ui_intercept(void *state, const char *control, float value);
void ui_repeat(ui *self);

// paint.c
dio_gui_picture ui_paint(void *state, const dio_view *view, float unit);
bool ui_measure_text(void *state, dio_entity entity, dio_box *box, int32_t *layer);

// checking.c
void ui_validate(void *state, const dio_subject *subject, dio_diagnostics *diagnostics);
void ui_check_languages(ui *self, bool thoroughly, dio_diagnostics *diagnostics);
