// What a player keeps: saves in named slots, and a profile that no load changes. Both lie in the game's store.
//
// A slot's name has 1 to 100 bytes of letters, digits, spaces, `-` and `_`. Where a slot is only read, NAME.previous
// is the save that it held before.
#pragma once

#include <diorama/saves.h>

DIO_BEGIN_API

// Reports, at `place`, a name that no slot can have.
bool dio_check_slot(const char *slot, bool reading, dio_place place, dio_diagnostics *diagnostics);

// As dio_save and dio_load, and so not from inside a tick.
bool dio_save_slot(dio_game *game, const char *slot, const dio_save_desc *desc, dio_diagnostics *diagnostics);
bool dio_load_slot(dio_game *game, const char *slot, dio_diagnostics *diagnostics);
// These do the same when this tick ends, or outside a tick when the next one does, in the order asked. The outcome goes
// to all as `slot-saved`, `slot-loaded` or `slot-failed`.
bool dio_request_save(dio_game *game, const char *slot, const dio_save_desc *desc, dio_diagnostics *diagnostics);
bool dio_request_load(dio_game *game, const char *slot, dio_diagnostics *diagnostics);

// A list, the newest first, of what dio_describe_save says of each, with `slot` and `saved-at` in seconds since 1970.
// One that cannot be read has `error` in place of the description.
bool dio_list_slots(dio_game *game, dio_arena *arena, dio_node *slots, dio_diagnostics *diagnostics);
// Returns whether there was one. An empty slot is no fault.
bool dio_delete_slot(dio_game *game, const char *slot, dio_diagnostics *diagnostics);

// A null node if the key is absent. A null key gives a map of all.
dio_node dio_profile_get(dio_game *game, const char *key, dio_arena *arena);
// A null value removes the key. The profile is written at once, or from inside a tick when that ends.
bool dio_profile_set(dio_game *game, const char *key, const dio_node *value, dio_diagnostics *diagnostics);
// The `version` of the game that had last written the profile when it was read; null if there was none.
const char *dio_profile_version(dio_game *game);

DIO_END_API
