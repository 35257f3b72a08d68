// Layers on a live entity: attached blueprints, and its state. Taking one off puts back what it replaced, patched or
// removed, with the values that play had given them, and leaves alone what it did not name.
#pragma once

#include <diorama/game.h>

DIO_BEGIN_API

// `holder` is the file in which the name stands, and `arguments` a map of parameters; either may be null. A blueprint
// can be attached more than once.
bool dio_attach(dio_game *game, dio_entity entity, const char *blueprint, const dio_file *holder,
                const dio_node *arguments, dio_diagnostics *diagnostics);
// Takes off the latest attachment of the blueprint.
bool dio_detach(dio_game *game, dio_entity entity, const char *blueprint, const dio_file *holder,
                dio_diagnostics *diagnostics);
// The same for a step of the entity's thread of this name: an attachment that brought the thread comes off first.
bool dio_detach_from_thread(dio_game *game, dio_entity entity, const char *blueprint, const dio_file *holder,
                            const char *thread, dio_diagnostics *diagnostics);
bool dio_is_attached(dio_game *game, dio_entity entity, const char *blueprint, const dio_file *holder);

// The name lasts until the next reload; null if the entity has no state.
const char *dio_state(const dio_game *game, dio_entity entity);
// Null leaves the state without entering another. Entering the current state does nothing.
bool dio_set_state(dio_game *game, dio_entity entity, const char *state, dio_diagnostics *diagnostics);

DIO_END_API
