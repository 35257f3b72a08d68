// A system that is written in Lua, and its turn.
#pragma once

#include "binding.h"

#include <diorama/systems.h>

typedef struct script_system {
    script_host *host;
    const dio_system *declared;
    dio_node update;     // as `move.lua#update`
    dio_node *services;  // likewise, for those that are scripts
    const char *off_key; // in the host's `turned_off`
    bool *read_only;     // by component
    dio_arena arena;
    struct script_system *next;

    // These last for one turn.
    const char **handlers; // by message, once they have been looked for
    int families;          // in the registry, once a function has taken them
    bool disturbed;        // Lua has run, so an entity may have left its family
    dio_table leaving;     // the components whose removal waits
    dio_arena turn_arena;
} script_system;

// What one protected call is to do.
typedef struct script_turn {
    script_system *system;
    dio_run run;
    uint32_t message;
    const dio_visit *next, *end;
    bool failed; // the call before it
    bool only_receives;
} script_turn;
