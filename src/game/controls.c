#include "controls.h"

#include <string.h>

// Keys are named by their place on a US keyboard, so that WASD stays together in every layout.
static const char *const buttons[] = {
    "key.a",
    "key.b",
    "key.c",
    "key.d",
    "key.e",
    "key.f",
    "key.g",
    "key.h",
    "key.i",
    "key.j",
    "key.k",
    "key.l",
    "key.m",
    "key.n",
    "key.o",
    "key.p",
    "key.q",
    "key.r",
    "key.s",
    "key.t",
    "key.u",
    "key.v",
    "key.w",
    "key.x",
    "key.y",
    "key.z",
    "key.0",
    "key.1",
    "key.2",
    "key.3",
    "key.4",
    "key.5",
    "key.6",
    "key.7",
    "key.8",
    "key.9",
    "key.f1",
    "key.f2",
    "key.f3",
    "key.f4",
    "key.f5",
    "key.f6",
    "key.f7",
    "key.f8",
    "key.f9",
    "key.f10",
    "key.f11",
    "key.f12",
    "key.space",
    "key.enter",
    "key.escape",
    "key.tab",
    "key.backspace",
    "key.delete",
    "key.insert",
    "key.home",
    "key.end",
    "key.page-up",
    "key.page-down",
    "key.left",
    "key.right",
    "key.up",
    "key.down",
    "key.left-shift",
    "key.right-shift",
    "key.left-ctrl",
    "key.right-ctrl",
    "key.left-alt",
    "key.right-alt",
    "key.left-super",
    "key.right-super",
    "key.caps-lock",
    "key.pause",
    "key.print-screen",
    "key.menu",
    "key.minus",
    "key.equals",
    "key.left-bracket",
    "key.right-bracket",
    "key.backslash",
    "key.semicolon",
    "key.apostrophe",
    "key.grave",
    "key.comma",
    "key.period",
    "key.slash",
    "key.keypad-0",
    "key.keypad-1",
    "key.keypad-2",
    "key.keypad-3",
    "key.keypad-4",
    "key.keypad-5",
    "key.keypad-6",
    "key.keypad-7",
    "key.keypad-8",
    "key.keypad-9",
    "key.keypad-plus",
    "key.keypad-minus",
    "key.keypad-multiply",
    "key.keypad-divide",
    "key.keypad-period",
    "key.keypad-enter",
    "mouse.left",
    "mouse.right",
    "mouse.middle",
    "mouse.back",
    "mouse.forward",
    "pad.a",
    "pad.b",
    "pad.x",
    "pad.y",
    "pad.back",
    "pad.guide",
    "pad.start",
    "pad.left-stick",
    "pad.right-stick",
    "pad.left-shoulder",
    "pad.right-shoulder",
    "pad.up",
    "pad.down",
    "pad.left",
    "pad.right",
    "touch.down",
    "touch2.down",
};

static const struct {
    const char *name;
    control_kind kind;
} axes[] = {
    {"pad.left-x", CONTROL_STICK},
    {"pad.left-y", CONTROL_STICK},
    {"pad.right-x", CONTROL_STICK},
    {"pad.right-y", CONTROL_STICK},
    {"pad.left-trigger", CONTROL_TRIGGER},
    {"pad.right-trigger", CONTROL_TRIGGER},
    {"mouse.x", CONTROL_PLACE},
    {"mouse.y", CONTROL_PLACE},
    {"mouse.wheel-x", CONTROL_WHEEL},
    {"mouse.wheel-y", CONTROL_WHEEL},
    {"mouse.move-x", CONTROL_WHEEL},
    {"mouse.move-y", CONTROL_WHEEL},
    {"touch.x", CONTROL_PLACE},
    {"touch.y", CONTROL_PLACE},
    {"touch2.x", CONTROL_PLACE},
    {"touch2.y", CONTROL_PLACE},
    // These two stay last, which is where dio_window_size looks.
    {"window.width", CONTROL_PLACE},
    {"window.height", CONTROL_PLACE},
};

static const char *const aliases[][2] = {
    {"key.return", "key.enter"},     {"key.esc", "key.escape"},     {"key.shift", "key.left-shift"},
    {"key.ctrl", "key.left-ctrl"},   {"key.alt", "key.left-alt"},   {"mouse.wheel", "mouse.wheel-y"},
    {"pad.dpad-up", "pad.up"},       {"pad.dpad-down", "pad.down"}, {"pad.dpad-left", "pad.left"},
    {"pad.dpad-right", "pad.right"}, {"touch", "touch.down"},       {"touch2", "touch2.down"},
};

control control_count(void) {
    return DIO_COUNT(buttons) + DIO_COUNT(axes);
}

const char *control_name(control number) {
    return number <= DIO_COUNT(buttons) ? buttons[number - 1] : axes[number - 1 - DIO_COUNT(buttons)].name;
}

control_kind kind_of_control(control number) {
    return number <= DIO_COUNT(buttons) ? CONTROL_BUTTON : axes[number - 1 - DIO_COUNT(buttons)].kind;
}

const char *dio_control_at(uint32_t index) {
    return index < control_count() ? control_name((control)(index + 1)) : NULL;
}

control control_named(const char *name) {
    for (size_t i = 0; i < DIO_COUNT(aliases); i++)
        name = dio_same_key(name, aliases[i][0]) ? aliases[i][1] : name;
    for (control number = 1; number <= control_count(); number++)
        if (dio_same_key(name, control_name(number)))
            return number;
    return 0;
}

control find_control(const char *name, dio_place place, dio_diagnostics *diagnostics) {
    control found = control_named(name);
    if (found)
        return found;
    dio_diagnostic *fault = dio_report(diagnostics, DIO_UNKNOWN_NAME, place, "there is no control '%s'", name);
    dio_suggestion suggestion = {.wanted = name};
    for (control number = 1; number <= control_count(); number++)
        dio_suggest(&suggestion, control_name(number));
    dio_hint(diagnostics, fault, "controls have names like key.space, mouse.left and pad.left-x");
    dio_hint_suggestion(diagnostics, fault, suggestion);
    return 0;
}

static bound_control read_control(const dio_node *node, dio_diagnostics *diagnostics) {
    if (node->kind != DIO_NODE_SCALAR) {
        dio_report_expected(diagnostics, node, "a control, such as key.space");
        return (bound_control){0};
    }
    int8_t half = (int8_t)((node->text[0] == '+') - (node->text[0] == '-'));
    return (bound_control){find_control(node->text + (half != 0), node->place, diagnostics), half};
}

// One control, or [negative, positive].
static void read_axis(const dio_node *node, binding *into, int axis, dio_diagnostics *diagnostics) {
    if (node->kind != DIO_NODE_LIST) {
        into->positive[axis] = read_control(node, diagnostics);
    } else if (node->count == 2) {
        into->negative[axis] = read_control(&node->items[0], diagnostics);
        into->positive[axis] = read_control(&node->items[1], diagnostics);
    } else {
        dio_report(diagnostics, DIO_WRONG_TYPE, node->place,
                   "an axis is one control, or a pair of [negative, positive]");
    }
}

static bound_control plain(const char *name) {
    return (bound_control){.control = control_named(name)};
}

static void read_stick(const dio_node *node, binding *into, dio_diagnostics *diagnostics) {
    static const char *const whole[][3] = {{"pad.left-stick", "pad.left-x", "pad.left-y"},
                                           {"pad.right-stick", "pad.right-x", "pad.right-y"},
                                           {"mouse", "mouse.x", "mouse.y"}};
    for (size_t i = 0; node->kind == DIO_NODE_SCALAR && i < DIO_COUNT(whole); i++)
        if (dio_same_key(node->text, whole[i][0])) {
            *into = (binding){.positive = {plain(whole[i][1]), plain(whole[i][2])}};
            return;
        }
    if (node->kind != DIO_NODE_LIST) {
        read_axis(node, into, 0, diagnostics);
        return;
    }
    if (node->count != 2 && node->count != 4) {
        dio_report(diagnostics, DIO_WRONG_TYPE, node->place,
                   "a stick is [x, y], [left, right, down, up], pad.left-stick, pad.right-stick or mouse");
        return;
    }
    for (int axis = 0; axis < 2; axis++) {
        dio_node pair = dio_make_list(node->items + 2L * axis, 2);
        read_axis(node->count == 2 ? &node->items[axis] : &pair, into, axis, diagnostics);
    }
}

static void read_touch(const dio_node *node, binding *into, dio_diagnostics *diagnostics) {
    static const char *const places[][3] = {
        {"mouse.", "mouse.x", "mouse.y"}, {"touch.", "touch.x", "touch.y"}, {"touch2.", "touch2.x", "touch2.y"}};
    control presser = (into->negative[0] = read_control(node, diagnostics)).control;
    for (size_t i = 0; presser && kind_of_control(presser) == CONTROL_BUTTON && i < DIO_COUNT(places); i++)
        if (dio_starts_with(control_name(presser), places[i][0])) {
            into->positive[0] = plain(places[i][1]);
            into->positive[1] = plain(places[i][2]);
        }
    if (presser && !into->positive[0].control)
        dio_report_expected(diagnostics, node, "touch, touch2 or a mouse button");
}

bool read_bindings(const dio_node *node, dio_action_type type, binding_list *bindings, dio_diagnostics *diagnostics) {
    uint64_t failures = diagnostics->failures;
    const dio_node *items;
    for (uint32_t i = 0, count = dio_node_several(node, &items); i < count; i++) {
        binding read = {0};
        if (type == DIO_BUTTON)
            read.positive[0] = read_control(&items[i], diagnostics);
        else if (type == DIO_AXIS)
            read_axis(&items[i], &read, 0, diagnostics);
        else if (type == DIO_STICK)
            read_stick(&items[i], &read, diagnostics);
        else
            read_touch(&items[i], &read, diagnostics);
        DIO_PUSH(bindings, read);
    }
    return diagnostics->failures == failures;
}
