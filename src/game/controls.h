// The controls that devices have, and the bindings that tie them to an action.
#pragma once

#include <diorama/input.h>

typedef enum control_kind {
    CONTROL_BUTTON,
    CONTROL_STICK,   // from -1 to 1, with a dead zone
    CONTROL_TRIGGER, // from 0 to 1, with a dead zone
    CONTROL_PLACE,   // from -1 to 1 across the window
    CONTROL_WHEEL,   // adds up within a tick, and then returns to 0
} control_kind;

// Controls are numbered from 1, so that zero is none.
typedef uint16_t control;

control control_count(void);
const char *control_name(control number);
control_kind kind_of_control(control number);
// Zero if there is none.
control control_named(const char *name);
// Zero if there is none, which is reported at `place`.
control find_control(const char *name, dio_place place, dio_diagnostics *diagnostics);

typedef struct bound_control {
    control control;
    int8_t half; // 1 or -1 to take only that side of an axis, as a positive value; or 0
} bound_control;

// Each axis is its positive control less its negative one. A button uses only the first positive. A touch has its
// place in the positives, and what presses it in the first negative.
typedef struct binding {
    bound_control positive[2], negative[2];
} binding;

typedef DIO_ARRAY(binding) binding_list;

// Appends the bindings that the node gives an action of this type. Returns whether all were good.
bool read_bindings(const dio_node *node, dio_action_type type, binding_list *bindings, dio_diagnostics *diagnostics);
