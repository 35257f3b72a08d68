// How each kind of widget looks.
#include "brush.h"

#include <diorama/transform.h>
#include <diorama/vectors.h>
#include <diorama/watching.h>

#include <stdlib.h>

static const dio_color white = {1, 1, 1, 1}, black = {0, 0, 0, 1}, ink = {0.09F, 0.08F, 0.1F, 1};
static const dio_color panel_color = {0.094F, 0.106F, 0.157F, 0.95F}, control_color = {0.18F, 0.204F, 0.29F, 1};
static const dio_color groove_color = {0.04F, 0.05F, 0.08F, 0.7F};

enum { CONTROL_RADIUS = 10, RING = 2, GROOVE = 8, KNOB_INSET = 3, ROUND = 10000 };

// What a widget passes on to those inside it.
typedef struct painting {
    brush with;
    const ui_node *focused;
    dio_color text_color;
    bool on_surface; // so text needs no shadow
} painting;

static dio_color mix(dio_color from, dio_color to, float part) {
    return (dio_color){from.r + (to.r - from.r) * part, from.g + (to.g - from.g) * part,
                       from.b + (to.b - from.b) * part, from.a};
}

static dio_color faded(dio_color color, float opacity) {
    color.a *= opacity;
    return color;
}

static dio_box shrunk(dio_box box, float by) {
    return (dio_box){box.x + by, box.y + by, box.width - 2 * by, box.height - 2 * by};
}

static dio_box lowered(dio_box box, float by) {
    box.y += by;
    return box;
}

static float fraction_between(double value, double min, double max) {
    return (float)fmin(fmax((value - min) / (max - min), 0), 1);
}

static void paint_panel(const brush *with, const gui_panel *panel, dio_box box, float darkness) {
    if (dio_string_length(panel->image)) {
        brush_image(with, box,
                    (dio_gui_piece){.color = mix(panel->color.given ? panel->color.value : white, black, darkness),
                                    .image = panel->image,
                                    .slice = ui_sides(&panel->slice),
                                    .slice_scale = length_of(panel->slice_scale)});
        return;
    }
    if (!panel->color.given)
        brush_shadow(with, lowered(box, 8), panel->radius, 20, faded(black, 0.35F));
    brush_rounded(with, box, panel->radius, 0,
                  mix(panel->color.given ? panel->color.value : panel_color, black, darkness));
    if (panel->border > 0)
        brush_rounded(with, box, panel->radius, panel->border, panel->border_color);
}

// A plain button in focus takes the accent all over, and any other control gets a ring of it.
static void paint_control(painting *state, const ui_node *node) {
    const brush *with = &state->with;
    const gui_input *input = shared_part(with->self, PART_INPUT);
    dio_color accent = settings_of(with->self)->accent;
    dio_box box = box_of(node);
    bool lit = state->focused ? node == state->focused : input->hovered == node->entity && is_usable(with->self, node);
    bool filled = lit && node->button && !node->panel;
    float darkness = input->pressed == node->entity && !node->slider ? 0.2F : 0;
    if (node->panel) {
        paint_panel(with, node->panel, box, darkness);
    } else {
        brush_shadow(with, lowered(box, 2), CONTROL_RADIUS, 4, faded(black, 0.3F));
        brush_rounded(with, box, CONTROL_RADIUS, 0, mix(filled ? accent : control_color, black, darkness));
        brush_rounded(with, box, CONTROL_RADIUS, 1, faded(white, filled ? 0.3F : 0.08F));
    }
    if (lit && !filled)
        brush_rounded(with, box, node->panel ? node->panel->radius : CONTROL_RADIUS, RING, accent);
    if (filled)
        state->text_color = 0.3F * accent.r + 0.6F * accent.g + 0.1F * accent.b > 0.55F ? ink : white;
}

static void paint_knob(const brush *with, dio_box track, float fraction) {
    dio_box knob = {track.x + (track.width - track.height) * fraction, track.y, track.height, track.height};
    brush_shadow(with, lowered(shrunk(knob, KNOB_INSET), 1), ROUND, 3, faded(black, 0.4F));
    brush_rounded(with, shrunk(knob, KNOB_INSET), ROUND, 0, white);
}

static void paint_slider(const brush *with, const ui_node *node) {
    const gui_slider *slider = node->slider;
    double value = ui_bound_number(with->self, node->entity, slider->bound, slider->value);
    float fraction = fraction_between(value, slider->min, slider->max);
    dio_box track = ui_track_box(node), groove = shrunk(track, (track.height - GROOVE) / 2);
    brush_rounded(with, groove, ROUND, 0, groove_color);
    groove.width *= fraction;
    brush_rounded(with, groove, ROUND, 0, settings_of(with->self)->accent);
    paint_knob(with, track, fraction);
}

static void paint_toggle(const brush *with, const ui_node *node) {
    bool on = ui_bound_number(with->self, node->entity, node->toggle->bound, node->toggle->value) != 0;
    brush_rounded(with, ui_track_box(node), ROUND, 0, on ? settings_of(with->self)->accent : groove_color);
    paint_knob(with, ui_track_box(node), on);
}

static void paint_bar(const brush *with, const ui_node *node) {
    const gui_bar *bar = node->bar;
    double max = ui_bound_number(with->self, node->entity, (gui_binding){bar->max_property, bar->bound.of}, bar->max);
    dio_box box = ui_inner_box(node);
    float inset = fminf(KNOB_INSET, box.height / 6);
    dio_box level = shrunk(box, inset);
    level.width *= fraction_between(ui_bound_number(with->self, node->entity, bar->bound, bar->value), bar->min, max);
    brush_rounded(with, box, CONTROL_RADIUS, 0, bar->background);
    brush_rounded(with, level, CONTROL_RADIUS - inset, 0,
                  bar->color.given ? bar->color.value : settings_of(with->self)->accent);
}

static void paint_contents(const painting *state, const ui_node *node) {
    const brush *with = &state->with;
    const gui_icon *icon = node->icon;
    text_setting setting = {ui_inner_box(node), node->lean, state->text_color, !state->on_surface || node->bar};
    if (icon)
        brush_image(with, setting.box,
                    (dio_gui_piece){.color = icon->color,
                                    .image = icon->image,
                                    .region = {icon->region.x, icon->region.y, icon->region.z, icon->region.w}});
    if (node->bar)
        paint_bar(with, node);
    if (node->slider)
        paint_slider(with, node);
    else if (node->toggle)
        paint_toggle(with, node);
    if (node->slider || node->toggle)
        setting.box.width -= ui_track_box(node).width + ui_track_box(node).height / 2;
    if (node->text)
        brush_text(with, node->text, node->shaped, setting);
}

static void paint_node(painting state, const ui_node *node) {
    ui *self = state.with.self;
    state.with.opacity *= bounded(node->widget->opacity, 0, 1) * (is_disabled(node) ? 0.45F : 1);
    if (node->menu)
        brush_rounded(&state.with, (dio_box){0, 0, self->screen[ACROSS], self->screen[DOWN]}, 0, 0,
                      node->menu->backdrop);
    if (node->menu)
        state.focused = node == ui_active_menu(self) ? ui_focused(self, node) : node;
    if (is_control(node))
        paint_control(&state, node);
    else if (node->panel)
        paint_panel(&state.with, node->panel, box_of(node), 0);
    state.on_surface |= node->panel || is_control(node);
    paint_contents(&state, node);
    for (const ui_node *child = node + 1; child < self->nodes.items + node->end; child = self->nodes.items + child->end)
        paint_node(state, child);
}

// How many times smaller things look there than at a distance of 1. Beside and behind the camera the depth means
// nothing, and half the distance stands in for it.
static float shrinking_at(const dio_view *view, dio_vec3 place) {
    if (view->camera.projection != DIO_PERSPECTIVE)
        return 1;
    float distance = dio_vec3_length(dio_vec3_subtract(place, dio_matrix_column(&view->eye, 3)));
    return fmaxf(fmaxf(dio_project(view, place).z, distance / 2), view->camera.near);
}

// Its middle lies at the entity, or the side to which it is aligned.
static void paint_world_text(ui *self, dio_entity entity, const dio_view *view, float unit) {
    const gui_text *text = part_of(self, entity, PART_TEXT);
    const dio_matrix *placement = dio_world_matrix(self->world, entity);
    unit *= dio_vec3_length(dio_matrix_column(placement, 1)) / shrinking_at(view, dio_matrix_column(placement, 3));
    brush with = {self, {.space = DIO_IN_WORLD, .entity = entity, .layer = text->layer}, unit, 1};
    const shaped_text *shaped = ui_shape(self, entity, text, ui_text_size(text, true), INFINITY);
    brush_text(&with, text, shaped,
               (text_setting){.lean = 0.5F, .color = settings_of(self)->text_color, .shadowed = true});
}

bool ui_measure_text(void *state, dio_entity entity, dio_box *box, int32_t *layer) {
    ui *self = state;
    const gui_text *text = part_of(self, entity, PART_TEXT);
    for (dio_entity above = entity; above; above = dio_parent(self->world, above))
        text = part_of(self, above, PART_WIDGET) ? NULL : text;
    if (!text)
        return false;
    float size = ui_text_size(text, true);
    const shaped_text *shaped = ui_shape(self, entity, text, size, INFINITY);
    float width = shaped->width * size, height = (float)shaped->line_count * length_of(text->line_height) * size;
    *box =
        (dio_box){shaped->line_count ? -width * brush_lean(text, shaped->lines, 0.5F) : 0, -height / 2, width, height};
    *layer = text->layer;
    return width > 0;
}

// In the picture's pixels and the engine's own font, so that it can be read whatever the game has chosen.
static void paint_notice(ui *self, float width, float height) {
    static const dio_color alarm = {0.33F, 0.04F, 0.06F, 1};
    if (!*dio_notice(self->game))
        return;
    gui_text look = {.size = roundf(fmaxf(height / 36, 12)), .line_height = 1.3F};
    shaping_request request = {
        .text = dio_notice(self->game), .language = "en", .width = fmaxf(width / look.size - 2, 1)};
    const shaped_text *shaped = shape_text(&self->shapes, &self->fonts, &request);
    dio_box band = {0, 0, width, ceilf(((float)shaped->line_count * look.line_height + 2) * look.size)};
    brush with = {self, {.space = DIO_ON_SCREEN}, 1, 1};
    brush_rounded(&with, band, 0, 0, alarm);
    brush_text(&with, &look, shaped, (text_setting){.box = shrunk(band, look.size), .color = white});
}

static void paint_all(ui *self, const dio_view *view, float unit) {
    float scale = view->window.y / self->screen[DOWN];
    self->pieces.count = 0;
    const ranked_list *texts = ui_outermost(self, PART_TEXT);
    for (uint32_t i = 0; i < texts->count; i++)
        paint_world_text(self, texts->items[i].entity, view, unit);
    for (uint32_t i = 0; i < self->nodes.count; i = self->nodes.items[i].end) {
        dio_entity followed = self->nodes.items[i].followed;
        brush with = {self, {.space = followed ? DIO_AT_ENTITY : DIO_ON_SCREEN, .entity = followed}, scale, 1};
        paint_node((painting){.with = with, .text_color = settings_of(self)->text_color}, &self->nodes.items[i]);
    }
}

// An atlas that has filled up is emptied of what earlier pictures left, and grows only if that is not enough.
dio_gui_picture ui_paint(void *state, const dio_view *view, float unit) {
    ui *self = state;
    atlas *stamps = &self->stamps;
    ui_lay_out(self, view->window.x / view->window.y);
    bool emptied = false;
    do {
        paint_all(self, view, unit);
        paint_notice(self, view->window.x, view->window.y);
    } while (stamps->full && atlas_restart(stamps, emptied) && (emptied = true));
    dio_gui_picture picture = {self->pieces.items, self->pieces.count,   stamps->pixels,
                               stamps->side,       stamps->changed_from, stamps->changed_to};
    stamps->changed_from = stamps->changed_to = 0;
    return picture;
}
