// Making entities from blueprints. A blueprint is compiled once, into a factory; after that a spawn only copies bytes.
#pragma once

#include <diorama/game.h>

DIO_BEGIN_API

// Lasts as long as its game. After a reload it makes what its blueprint says then.
typedef struct dio_factory dio_factory;

// The factory of the blueprint with this name, or of an empty one if the name is null. `holder` is the file in which
// the name stands, or null.
dio_factory *dio_find_factory(dio_game *game, const char *name, const dio_file *holder, dio_diagnostics *diagnostics);

// In these three a null owner is the current scene, and a null factory makes nothing.

// Returns the new root; null if the owner is dead, a parameter has no default, or the world is full.
dio_entity dio_spawn(dio_factory *from, dio_entity owner);
// The same with a map of parameters, which may be null, and with the reason for a failure.
dio_entity dio_spawn_with(dio_factory *from, dio_entity owner, const dio_node *arguments, dio_diagnostics *diagnostics);
// Makes all or none. `roots` may be null.
bool dio_spawn_many(dio_factory *from, dio_entity owner, uint32_t count, dio_entity *roots,
                    dio_diagnostics *diagnostics);

// Copies the entity and what it owns as they are now, states and threads included, beside the original. References
// inside the tree point into the copy.
dio_entity dio_clone(dio_game *game, dio_entity entity, dio_diagnostics *diagnostics);
// Writes the same tree as a blueprint, in the format that the file's extension says. Its threads start again when it is
// spawned. What a blueprint cannot say is a warning, and a value that no file may hold is an error.
bool dio_extract(dio_game *game, dio_entity entity, const char *location, dio_diagnostics *diagnostics);

DIO_END_API
