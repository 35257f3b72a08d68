// The state of input, shared by the files that turn controls into actions and that let players rebind them.
#pragma once

#include "controls.h"
#include "game.h"

typedef struct action {
    dio_action shown;
    float dead_zone;
    const char *context; // or ""
    const dio_node *defaults;
    dio_document chosen; // by the player; empty if the defaults hold
    binding_list bindings;
    dio_vec2 driven;
    int32_t level; // of its context: 0 for none, higher for those pushed later, and -1 if it is not pushed
} action;

typedef struct control_state {
    float value;
    int32_t level; // of the highest action that is bound to it, which alone gets it
    bool carried;  // it changed hands while it was held, so it presses no button until it is let go
    bool taken;    // by a module, such as the GUI
} control_state;

// A control's new value, or else an action's.
typedef struct incoming {
    control control;
    uint32_t action;
    dio_vec2 value;
} incoming;

typedef struct input_state {
    DIO_ARRAY(action) actions;
    control_state *controls;
    DIO_ARRAY(incoming) queue;
    DIO_ARRAY(const char *) contexts;
    bool levels_stale; // the contexts or the bindings have changed
    bool had_changes;  // in the last tick, so a wheel may have to return to zero
} input_state;

action *find_action(const dio_game *game, const char *name, dio_diagnostics *diagnostics);
// Reads what the player has chosen. A fault there is only a warning: it must not keep the game from starting.
void load_bindings(dio_game *game, dio_diagnostics *diagnostics);
