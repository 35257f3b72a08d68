// The GUI's components as structs. Each mirrors its declaration in std.yml, which describes the fields.
#pragma once

#include <diorama/values.h>

// clang-format off
typedef struct optional_float { bool given; float value; } optional_float;
typedef struct optional_vec2 { bool given; dio_vec2 value; } optional_vec2;
typedef struct optional_color { bool given; dio_color value; } optional_color;
typedef struct optional_entity { bool given; dio_entity value; } optional_entity;
typedef struct insets { float x; optional_float y, left, right, top, bottom; } insets;
typedef struct optional_insets { bool given; insets value; } optional_insets;
// clang-format on

enum text_align { TEXT_AUTO, TEXT_START, TEXT_CENTER, TEXT_END, TEXT_LEFT, TEXT_RIGHT };

typedef struct gui_text {
    dio_string value, key;
    optional_entity of;
    float size;
    optional_color color;
    dio_string font;
    bool bold;
    int32_t align;
    float width, line_height, outline;
    dio_color outline_color;
    optional_vec2 shadow;
    dio_color shadow_color;
    int32_t layer;
} gui_text;

enum { ANCHOR_ENTITY = 9 };
enum widget_fill { FILL_WIDTH = 1, FILL_HEIGHT = 2 };

typedef struct gui_widget {
    int32_t anchor;
    float offset[2], size[2];
    int32_t fill;
    float opacity;
    int32_t layer;
} gui_widget;

enum layout_align { ALIGN_AUTO, ALIGN_START, ALIGN_CENTER, ALIGN_END, ALIGN_STRETCH };

// A row or a column.
typedef struct gui_line {
    float gap;
    optional_insets padding;
    int32_t align, justify;
} gui_line;

typedef struct gui_panel {
    optional_color color;
    float radius;
    insets padding;
    float border;
    dio_color border_color;
    dio_string image;
    insets slice;
    float slice_scale;
} gui_panel;

typedef struct gui_icon {
    dio_string image;
    dio_vec2 size;
    dio_vec4 region;
    dio_color color;
} gui_icon;

typedef struct gui_menu {
    dio_entity focus, cancel;
    bool wrap;
    dio_color backdrop;
} gui_menu;

typedef struct gui_binding {
    dio_string property;
    optional_entity of;
} gui_binding;

// What a control does when it is used.
typedef struct gui_effect {
    dio_document send;
    dio_list steps;
} gui_effect;

typedef struct gui_button {
    gui_effect effect;
    bool disabled;
} gui_button;

typedef struct gui_toggle {
    gui_binding bound;
    gui_effect effect;
    bool disabled, value;
} gui_toggle;

typedef struct gui_slider {
    gui_binding bound;
    gui_effect effect;
    bool disabled;
    double value, min, max, step;
} gui_slider;

typedef struct gui_bar {
    gui_binding bound;
    dio_string max_property;
    double value, min, max;
    optional_color color;
    dio_color background;
} gui_bar;

typedef enum menu_command { GO_UP, GO_DOWN, GO_LEFT, GO_RIGHT, GO_NEXT, ACCEPT, CANCEL, COMMAND_COUNT } menu_command;

typedef struct gui_settings {
    dio_string language, fallback_language;
    dio_vec2 size;
    float margin;
    dio_color accent, text_color;
    dio_string font, bold_font;
    dio_list fallback_fonts;
    dio_list controls[COMMAND_COUNT];
} gui_settings;

typedef struct gui_input {
    dio_entity hovered, pressed;
    dio_string pointer, held;
    int32_t held_ticks;
} gui_input;
