// Saving, loading and reloading. A save holds what differs from the blueprints, by ids and names, so it loads into a
// later version of the game. None of these may be called from inside a tick.
#pragma once

#include <diorama/game.h>

DIO_BEGIN_API

// The version of the save format that this engine writes. It reads every one up to this.
enum { DIO_SAVE_FORMAT = 1 };

// Zero is the default for every member.
typedef struct dio_save_desc {
    dio_entity entity;     // saves only this and what it owns
    const dio_node *about; // anything that is to be known without loading, such as a level's name; at most 32 KiB
} dio_save_desc;

// Appends a save. `desc` may be null.
bool dio_save_bytes(dio_game *game, const dio_save_desc *desc, dio_text *out, dio_diagnostics *diagnostics);
// Writes it so that a crash leaves the old file or the new one, and keeps the old one as LOCATION.previous.
bool dio_save(dio_game *game, const char *location, const dio_save_desc *desc, dio_diagnostics *diagnostics);

// Puts the game as it was saved. A save of one entity puts back only that, over the entity of the same id if there is
// one. What no longer fits is a warning, and is kept for later saves. `name` is what messages call the bytes.
bool dio_load_bytes(dio_game *game, const void *bytes, size_t size, const char *name, dio_diagnostics *diagnostics);
bool dio_load(dio_game *game, const char *location, dio_diagnostics *diagnostics);
// Reads only the start of a save: {format, game, version, tick, about}, with `entity` if it is of one alone.
bool dio_describe_save(const char *location, dio_arena *arena, dio_node *description, dio_diagnostics *diagnostics);

// Reads the game's files again, and changes in the running game what the edits changed. If anything has an error,
// nothing changes.
//
// Entities keep their handles and factories their addresses, but names, files and nodes that the game has handed out
// end here. If the declarations have changed, so do the schema and the world's queries and observers: the modules and
// plugins are made anew, and a program that holds any of those must look them up again.
bool dio_reload(dio_game *game, dio_diagnostics *diagnostics);
// How many reloads have succeeded, and how many of those changed the declarations.
uint64_t dio_reload_count(const dio_game *game);
uint64_t dio_schema_change_count(const dio_game *game);

// Whether the changes that observers have now come from putting back what was there before, as after a load. A module
// then brings itself up to date, and runs none of the game's hooks.
bool dio_is_restoring(const dio_game *game);

DIO_END_API
