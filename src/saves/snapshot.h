// A snapshot is a running game packed as what differs from its blueprints. A save is one with a checksum; a reload
// takes one against the old files and restores it against the new. docs/formats.md has the format.
#pragma once

#include "../delta/baseline.h"
#include "../delta/changes.h"
#include "../delta/marks.h"
#include "../game/game.h"

#include <diorama/saves.h>

typedef struct snapshot_desc {
    // With `everything`, the entities are all listed with their handles, and `persisted` and `transient` do not count.
    change_style style;
    dio_entity only;   // and what it owns
    dio_entity except; // and what it owns
    const dio_node *about;
} snapshot_desc;

// A snapshot's bytes, which are well packed, and how it was taken.
typedef struct snapshot {
    packed root;
    change_style style;
} snapshot;

// take.c
// Stops before the value of its last key, the checksum, which the caller writes.
bool take_snapshot(dio_game *game, const snapshot_desc *desc, packer *out, dio_diagnostics *diagnostics);

// save_files.c
// The start of a save that holds all that describes it.
enum { SAVE_HEADING_SIZE = 64 * 1024 };
// As dio_describe_save. `name` is what messages call the bytes.
bool describe_save_bytes(const dio_text *bytes, const char *name, dio_arena *arena, dio_node *description,
                         dio_diagnostics *diagnostics);
// Whether the bytes are one well packed value, which ends with the checksum of all before that.
bool has_checksum(const uint8_t *bytes, size_t size);
// Settles the game, or reports why it cannot be "saved", "loaded" or "reloaded" now.
bool is_between_ticks(dio_game *game, const char *what, dio_diagnostics *diagnostics);
// A snapshot that never leaves memory, and so has no checksum. It lies in `out`.
bool take_own_snapshot(dio_game *game, const snapshot_desc *desc, packer *out, snapshot *taken,
                       dio_diagnostics *diagnostics);

// rebuild.c
typedef struct restore_desc {
    snapshot whole;
    snapshot part; // of one entity, to be laid over the whole; or zero
    bool is_reload;
    bool is_own; // the whole was just taken of this game, so the game's leftovers stay
    // Called once nothing can fail any more, before the world changes.
    void (*commit)(void *context);
    void *context;
    dio_node *lost; // if set, gets a list of {id, property, value} for what does not fit
    dio_arena *lost_arena;
} restore_desc;

// Changes nothing if it fails.
bool restore_snapshot(dio_game *game, const restore_desc *desc, dio_diagnostics *diagnostics);

// Has the modules bring themselves up to date, and run none of the game's hooks.
void settle_quietly(dio_game *game);

// retune.c
// Reloads if only values, scripts and assets have changed, and without a fault. Otherwise changes nothing.
// With a watcher, it gives up if a file changes meanwhile.
bool retune(dio_game *game, dio_watcher *watching);
