// What buttons, toggles and sliders do when they are used.
#include "ui.h"

#include <diorama/properties.h>
#include <diorama/script.h>

enum { KEY_STEPS = 20 };

// To the control, and to the menu that it is in.
static void announce(ui *self, dio_entity control, const char *type, const dio_node *data, dio_diagnostics *faults) {
    dio_entity menu = dio_parent(self->world, control);
    while (menu && !part_of(self, menu, PART_MENU))
        menu = dio_parent(self->world, menu);
    dio_send(self->game, &(dio_event_desc){.type = type, .data = data, .to = control, .source = control}, faults);
    if (menu)
        dio_send(self->game, &(dio_event_desc){.type = type, .data = data, .to = menu, .source = control}, faults);
}

dio_node ui_steps_of(const gui_effect *effect, dio_arena *arena) {
    dio_node steps = dio_make_list(NULL, 0), sending = dio_make_map(NULL, 0);
    const dio_node *event = dio_document_root(effect->send);
    if (event->kind != DIO_NODE_NULL) {
        dio_map_node_add(arena, &sending, "send", *event);
        sending.place = event->place;
        dio_list_node_add(arena, &steps, sending);
    }
    for (uint32_t i = 0; i < dio_list_count(effect->steps); i++)
        dio_list_node_add(arena, &steps, *dio_document_root(((const dio_document *)dio_list_items(effect->steps))[i]));
    return steps;
}

static void take_effect(ui *self, dio_entity control, const gui_effect *effect, dio_diagnostics *faults) {
    const dio_logic_service *logic = dio_find_service(self->game, "logic");
    dio_arena arena = {0};
    dio_node steps = ui_steps_of(effect, &arena);
    if (logic && steps.count)
        logic->start(logic->state, control, NULL, &steps, NULL, faults);
    dio_arena_free(&arena);
}

void ui_give_focus(ui *self, dio_entity menu, dio_entity control) {
    dio_diagnostics faults = {0};
    ((gui_menu *)dio_edit(self->world, menu, self->parts[PART_MENU]))->focus = control;
    announce(self, control, "focused", NULL, &faults);
    dio_log_diagnostics(self->game, &faults);
}

// A toggle and a slider both start with their binding and their effect.
static void change_value(ui *self, dio_entity control, ui_part part, dio_node value, dio_arena *arena) {
    const gui_binding *bound = part_of(self, control, part);
    const char *property = dio_arena_format(arena, "%s", dio_string_text(bound->property));
    dio_diagnostics faults = {0};
    dio_node old, data = dio_make_map(NULL, 0);
    dio_entity holder = *property ? ui_read_bound(self, control, bound->of, property, arena, &old) : 0;
    if (*property && !holder)
        holder = bound->of.given ? bound->of.value : dio_game_root(self->game);
    if (dio_alive(self->world, holder))
        dio_set_property(self->game, holder, property, &value, false, &faults);
    dio_map_node_add(arena, &data, "value", value);
    announce(self, control, "value-changed", &data, &faults);
    if ((bound = part_of(self, control, part)))
        take_effect(self, control, (const gui_effect *)(bound + 1), &faults);
    dio_log_diagnostics(self->game, &faults);
}

void ui_press(ui *self, dio_entity control) {
    gui_toggle *toggle = dio_edit(self->world, control, self->parts[PART_TOGGLE]);
    dio_arena arena = {0};
    if (toggle) {
        toggle->value = ui_bound_number(self, control, toggle->bound, toggle->value) == 0;
        change_value(self, control, PART_TOGGLE, dio_make_bool(toggle->value), &arena);
    }
    dio_arena_free(&arena);
    const gui_button *button = part_of(self, control, PART_BUTTON);
    if (!button)
        return;
    dio_diagnostics faults = {0};
    announce(self, control, "pressed", NULL, &faults);
    take_effect(self, control, &button->effect, &faults);
    dio_log_diagnostics(self->game, &faults);
}

static bool holds_whole_numbers(const ui *self, const gui_slider *slider) {
    dio_diagnostics ignored = {0};
    dio_field field;
    bool whole =
        dio_string_length(slider->bound.property) &&
        dio_check_property(self->game, dio_string_text(slider->bound.property), DIO_NOWHERE, &field, &ignored) &&
        (field.type->kind == DIO_SIGNED || field.type->kind == DIO_UNSIGNED);
    dio_diagnostics_free(&ignored);
    return whole;
}

// Rounding to six places keeps three steps of 0.1 at 0.3.
static void slide(ui *self, dio_entity control, const gui_slider *slider, double value) {
    if (slider->step > 0 && value < slider->max)
        value = slider->min + round((value - slider->min) / slider->step) * slider->step;
    value = fmin(fmax(round(value * 1e6) / 1e6, slider->min), slider->max);
    value = holds_whole_numbers(self, slider) ? round(value) : value;
    if (!isfinite(value) || value == ui_bound_number(self, control, slider->bound, slider->value))
        return;
    dio_arena arena = {0};
    ((gui_slider *)dio_edit(self->world, control, self->parts[PART_SLIDER]))->value = value;
    change_value(self, control, PART_SLIDER, dio_make_number(&arena, value), &arena);
    dio_arena_free(&arena);
}

void ui_slide_to(ui *self, dio_entity control, double fraction) {
    const gui_slider *slider = part_of(self, control, PART_SLIDER);
    slide(self, control, slider, slider->min + fraction * (slider->max - slider->min));
}

void ui_slide_by(ui *self, dio_entity control, int steps) {
    const gui_slider *slider = part_of(self, control, PART_SLIDER);
    double step = slider->step > 0 ? slider->step : (slider->max - slider->min) / KEY_STEPS;
    step = holds_whole_numbers(self, slider) ? fmax(round(step), 1) : step;
    slide(self, control, slider, ui_bound_number(self, control, slider->bound, slider->value) + steps * step);
}
