// From the devices' controls to the widgets. What the GUI uses, the game's actions never see.
#include "ui.h"

#include <diorama/input.h>

#include <string.h>

// In ticks.
enum { REPEAT_DELAY = 24, REPEAT_INTERVAL = 6 };

// A stick has to come some way back before it counts again, or one that trembles would race through the menu.
#define PRESS_POINT 0.5F
#define RELEASE_POINT 0.3F

static const gui_input *input_of(const ui *self) {
    return shared_part(self, PART_INPUT);
}

static gui_input *edit_input(ui *self) {
    return dio_add(self->world, dio_game_root(self->game), self->parts[PART_INPUT]);
}

static dio_vec2 pointer_place(const ui *self, bool touch) {
    float x = dio_control_value(self->game, touch ? "touch.x" : "mouse.x");
    float y = dio_control_value(self->game, touch ? "touch.y" : "mouse.y");
    return (dio_vec2){(x + 1) / 2 * self->screen[ACROSS], (1 - y) / 2 * self->screen[DOWN]};
}

static void drag(ui *self, bool touch) {
    const ui_node *node = ui_find_node(self, input_of(self)->pressed);
    if (!is_usable(self, node) || !node->slider)
        return;
    dio_box track = ui_track_box(node);
    float along = pointer_place(self, touch).x - track.x - track.height / 2;
    ui_slide_to(self, node->entity, bounded(along / (track.width - track.height), 0, 1));
}

static void focus_if_in_menu(ui *self, const ui_node *node) {
    const ui_node *menu = ui_active_menu(self);
    if (menu && node >= menu && node < self->nodes.items + menu->end && node != ui_focused(self, menu))
        ui_give_focus(self, menu->entity, node->entity);
}

static bool is_pressing(const ui *self, bool touch) {
    const char *pointer = touch ? "touch.down" : "mouse.left";
    return strcmp(dio_string_text(input_of(self)->pointer), pointer) == 0;
}

static void move_pointer(ui *self, bool touch) {
    ui_lay_out(self, 0);
    if (is_pressing(self, touch) && dio_control_value(self->game, dio_string_text(input_of(self)->pointer)) != 0) {
        drag(self, touch);
        return;
    }
    const ui_node *node = touch ? NULL : ui_hit(self, pointer_place(self, false));
    dio_entity hovered = is_usable(self, node) ? node->entity : 0;
    if (hovered)
        focus_if_in_menu(self, node);
    if (hovered != input_of(self)->hovered)
        edit_input(self)->hovered = hovered;
}

static bool press_pointer(ui *self, const char *control, bool touch) {
    ui_lay_out(self, 0);
    dio_vec2 point = pointer_place(self, touch);
    const ui_node *node = ui_hit(self, point);
    if (!is_usable(self, node))
        return node;
    // A press on a slider's label only gives it the focus.
    dio_entity pressed = node->slider && point.x < ui_track_box(node).x ? 0 : node->entity;
    focus_if_in_menu(self, node);
    edit_input(self)->pressed = pressed;
    dio_string_set(&edit_input(self)->pointer, control);
    ui_lay_out(self, 0);
    drag(self, touch);
    return true;
}

static void release_pointer(ui *self, bool touch) {
    dio_entity pressed = input_of(self)->pressed;
    edit_input(self)->pressed = 0;
    dio_string_set(&edit_input(self)->pointer, NULL);
    ui_lay_out(self, 0);
    const ui_node *node = ui_hit(self, pointer_place(self, touch));
    if (is_usable(self, node) && node->entity == pressed)
        ui_press(self, pressed);
}

// Returns whether there is a menu that has a use for the command.
static bool obey(ui *self, menu_command command, bool act) {
    ui_lay_out(self, 0);
    const ui_node *menu = ui_active_menu(self), *focused = ui_focused(self, menu);
    const ui_node *target = menu && command == CANCEL ? ui_find_node(self, menu->menu->cancel) : focused;
    if (!menu || !is_usable(self, target))
        return false;
    if (act && command >= ACCEPT)
        ui_press(self, target->entity);
    else if (act && target->slider && (command == GO_LEFT || command == GO_RIGHT))
        ui_slide_by(self, target->entity, command == GO_LEFT ? -1 : 1);
    else if (act && (target = ui_neighbour(self, menu, command)))
        ui_give_focus(self, menu->entity, target->entity);
    return true;
}

static const char *without_sign(const char *bound) {
    return bound + (*bound == '+' || *bound == '-');
}

static float push_of(const char *bound, float value) {
    return *bound == '-' ? -value : value;
}

// The entry of the menu's controls that this value of the control belongs to, or null.
static const char *find_binding(const ui *self, const char *control, float value, menu_command *command) {
    const dio_list *lists = settings_of(self)->controls;
    for (*command = 0; *command < COMMAND_COUNT; ++*command)
        for (uint32_t i = 0; i < dio_list_count(lists[*command]); i++) {
            const char *bound = dio_string_text(((const dio_string *)dio_list_items(lists[*command]))[i]);
            if (push_of(bound, value) > 0 && dio_same_key(without_sign(bound), control))
                return bound;
        }
    return NULL;
}

static float held_value(const ui *self) {
    const char *held = dio_string_text(input_of(self)->held);
    float value = *held ? dio_control_value(self->game, without_sign(held)) : 0;
    return push_of(held, value) >= RELEASE_POINT ? value : 0;
}

static bool use_in_menu(ui *self, const char *control, float value) {
    if (dio_string_length(input_of(self)->held) && held_value(self) == 0)
        dio_string_set(&edit_input(self)->held, NULL);
    menu_command command;
    const char *bound = find_binding(self, control, value, &command);
    if (!bound)
        return false;
    // A stick that is pushed on the slant keeps to the direction in which it started.
    const char *held = dio_string_text(input_of(self)->held);
    bool is_new = strcmp(held, bound) != 0 && !(held != without_sign(held) && bound != without_sign(bound));
    bool act = is_new && fabsf(value) >= PRESS_POINT;
    dio_string kept = {0};
    dio_string_set(&kept, bound);
    bool used = obey(self, command, act);
    if (used && act) {
        dio_string_set(&edit_input(self)->held, dio_string_text(kept));
        edit_input(self)->held_ticks = 0;
    }
    dio_string_set(&kept, NULL);
    return used;
}

bool ui_intercept(void *state, const char *control, float value) {
    ui *self = state;
    if (!dio_count(self->world, self->parts[PART_WIDGET]))
        return false;
    bool touch = dio_starts_with(control, "touch.");
    bool of_pointer = touch || dio_starts_with(control, "mouse.");
    if (of_pointer && (dio_ends_with(control, ".x") || dio_ends_with(control, ".y")))
        move_pointer(self, touch);
    else if (!touch && strcmp(control, "mouse.left") != 0)
        return use_in_menu(self, control, value);
    else if (value >= PRESS_POINT)
        return press_pointer(self, control, touch);
    else if (is_pressing(self, touch))
        release_pointer(self, touch);
    return false;
}

void ui_repeat(ui *self) {
    const gui_input *input = part_of(self, dio_game_root(self->game), PART_INPUT);
    if (!input || !dio_string_length(input->held))
        return;
    menu_command command;
    if (!find_binding(self, without_sign(dio_string_text(input->held)), held_value(self), &command)) {
        dio_string_set(&edit_input(self)->held, NULL);
    } else if (command < ACCEPT && input->held_ticks < REPEAT_DELAY) {
        edit_input(self)->held_ticks++;
    } else if (command < ACCEPT) {
        edit_input(self)->held_ticks = REPEAT_DELAY - REPEAT_INTERVAL + 1;
        obey(self, command, true);
    }
}
