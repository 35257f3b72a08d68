// The one way in. All that is done to a game from outside passes here, to be recorded, or in a replay to be kept out.
// A game that is neither recorded nor replayed has no tape, and each of these then lets everything through.
#pragma once

#include "../game/game.h"

#include <diorama/store.h>

typedef enum entry_kind {
    // Deeds that take effect in the next tick.
    ENTRY_INPUT,
    ENTRY_DRIVE,
    ENTRY_PUSH,
    ENTRY_POP,
    // Deeds that act at once. Each is followed by the answers that it got, and then by its outcome.
    ENTRY_START,
    ENTRY_TICK,
    ENTRY_BIND,
    ENTRY_LOAD,
    ENTRY_RELOAD,
    // Answers.
    ENTRY_READ,
    ENTRY_EDIT,
    ENTRY_STORE,
    // Outcomes.
    ENTRY_HASH,
    ENTRY_FAILED,
    ENTRY_END,
    ENTRY_KIND_COUNT
} entry_kind;

typedef struct deed {
    entry_kind kind;
    const char *name; // of a control, an action, a context, a scene or a save
    dio_vec2 value;
    const dio_node *bindings;
    const void *bytes;
    size_t size;
} deed;

// Before the game's files are read. A replay puts its own seed and mods in the game's description.
bool open_tape(dio_game *game, dio_diagnostics *diagnostics);
void close_tape(dio_game *game);

// For a deed that takes effect in the next tick. Returns whether to do it.
bool admit_deed(dio_game *game, const deed *done);
// For one that acts at once. Returns whether to do it, and then end_deed must follow. A replay first plays up to its
// own start or its next tick, and may give the start another scene. A tick needs no diagnostics.
bool begin_deed(dio_game *game, deed *done, dio_diagnostics *diagnostics);
// Returns `succeeded`.
bool end_deed(dio_game *game, bool succeeded);

// Asks the store, unless this is a replay.
dio_store_result serve_through_tape(dio_game *game, dio_store store, const dio_store_request *request,
                                    dio_text *answer);
