// Plugins: shared libraries that game.yml names. What one does, a program that embeds the engine can do as well.
//
//     static void *join(dio_game *game, dio_diagnostics *diagnostics) {
//         steer_implement(game, NULL, diagnostics);
//         return NULL;
//     }
//     DIO_PLUGIN(.join = join);
#pragma once

#include <diorama/script.h>
#include <diorama/systems.h>

DIO_BEGIN_API

// Grows whenever a public struct or function changes in a way that compiled code would notice.
enum { DIO_ABI_VERSION = 1 };

typedef struct dio_plugin {
    uint32_t abi_version; // first in every version
    // Called for each game, after the modules have joined and before any blueprint is read; also when the game is only
    // checked. Returns the state for `leave`. Keep all state there: a process may hold several games.
    void *(*join)(dio_game *game, dio_diagnostics *diagnostics);
    void (*leave)(void *state); // may be null
} dio_plugin;

extern const dio_plugin diorama_plugin;
#define DIO_PLUGIN(...) const dio_plugin diorama_plugin = {.abi_version = DIO_ABI_VERSION, __VA_ARGS__}

// Adds a module after the others, with `state` in place of what its `create` would return. It must outlive the game.
void dio_add_module(dio_game *game, const dio_module *module, void *state);

// Gives a declared step its code.
bool dio_implement_step(dio_game *game, const char *name, dio_step_function *function, void *state,
                        dio_diagnostics *diagnostics);

// `value` is the component as it is now, or as it was when it went. It lasts until the world next changes.
typedef void dio_hook(void *state, dio_entity entity, const void *value);
// Has the hooks called, when the game next settles, as the component comes to and goes from any entity. Either may be
// null. If it has gone again by then, `on_attach` gets its last value.
void dio_hook_component(dio_game *game, const dio_component *component, dio_hook *on_attach, dio_hook *on_detach,
                        void *state);

DIO_END_API
