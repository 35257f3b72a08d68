// What a scripting module and the logic module offer each other, as the services "script" and "logic". Either can be
// left out or replaced.
#pragma once

#include <diorama/events.h>

DIO_BEGIN_API

// The calls that take no diagnostics log their own faults.
typedef struct dio_script_service {
    void *state;
    // `place` is where the expression stands. `entity` and `event` are in its scope; the event may be null.
    bool (*check_expression)(void *state, const char *expression, dio_place place, dio_diagnostics *diagnostics);
    bool (*evaluate)(void *state, const char *expression, dio_place place, dio_entity entity, const dio_event *event,
                     dio_arena *arena, dio_node *result);
    // `function` is a scalar such as `door.lua#creak`, whose path is looked for from the file in which it stands.
    bool (*check_function)(void *state, const dio_node *function, dio_diagnostics *diagnostics);
    // Calls it with (event, entity).
    bool (*call)(void *state, const dio_node *function, dio_entity entity, const dio_event *event);
    // Calls a declared step's function with (entity, arguments, memory, dt), and sets `done` unless it returns false.
    // `arguments` is a value of `type`. `memory` is a map<any> that starts empty and lasts while the step waits.
    bool (*run_step)(void *state, const dio_node *function, dio_entity entity, const dio_type *type,
                     const void *arguments, dio_map *memory, float dt, bool *done);
} dio_script_service;

// A declared step that is written in C. Returns whether it is done; if not, it is called again in the next tick.
typedef bool dio_step_function(void *context, dio_entity entity, const void *arguments, dio_map *memory, float dt);

typedef struct dio_logic_service {
    void *state;
    // Starts a list of steps as a thread of the entity, in place of any of that name. With no name it is forgotten
    // when it ends. With no steps, the named thread starts again from its beginning. `holder` is the file from which
    // the paths in the steps are looked for, or null.
    bool (*start)(void *state, dio_entity entity, const char *name, const dio_node *steps, const dio_file *holder,
                  dio_diagnostics *diagnostics);
    bool (*stop)(void *state, dio_entity entity, const char *name, dio_diagnostics *diagnostics);
    // Gives a declared step that has no `source` its code. Call it from a module's `create`.
    bool (*implement_step)(void *state, const char *name, dio_step_function *function, void *context);
    // Reports the faults in a list of steps that a blueprint holds, as it does for `threads`.
    void (*check)(void *state, const dio_subject *subject, const dio_node *steps, dio_diagnostics *diagnostics);
} dio_logic_service;

DIO_END_API
