// Recording play, and playing it again exactly. Name the file in `record` or `replay` of the game's description, and
// then start and step the game as ever: in a replay, each step first does what came before that tick.
//
// A recording holds what comes in between ticks through input.h, dio_load and dio_reload, and all that the store and
// the sources answer. What a program does to entities from outside a tick is not in it. While a recording plays, input
// from outside is ignored, loads and reloads from outside are refused, and a step may itself load or reload.
#pragma once

#include <diorama/game.h>

DIO_BEGIN_API

// The version of the recording format that this engine writes. It reads every one up to this.
enum { DIO_REPLAY_FORMAT = 1 };

// Ends the file, which destroying the game also does. Returns false, with an error, if any of it could not be written.
bool dio_end_recording(dio_game *game, dio_diagnostics *diagnostics);

// Whether the recording has more to play. It stops at the first difference, unless the game is being recorded anew.
bool dio_is_replaying(const dio_game *game);
// Returns false, with DIO_DIVERGED, if the game has differed from the recording so far. The error names the first tick.
bool dio_check_replay(const dio_game *game, dio_diagnostics *diagnostics);

// A recording as a list of its heading and its entries, for people to read.
bool dio_describe_recording(const char *location, dio_arena *arena, dio_node *entries, dio_diagnostics *diagnostics);

// The hash that recordings hold: of the entities, the tick and the random generator. Like dio_hash, it depends on no
// handle, table or address, but it is fast enough for every tick.
uint64_t dio_quick_hash(dio_game *game);

DIO_END_API
