// A recording as a file: a heading and then entries, each with a checksum. docs/formats.md has the format.
#pragma once

#include "../delta/packing.h"
#include "../files/ledger.h"
#include "tape.h"

typedef struct entry {
    entry_kind kind;
    packed arguments[4]; // null past the last
} entry;

typedef struct recording {
    dio_text bytes;
    packed heading;
    DIO_ARRAY(entry) entries;
} recording;

// format.c
#define HEADING_KEY "diorama-replay"
// How store requests and their outcomes, and the kinds of path, are spelt.
extern const char *const store_actions[4], *const store_outcomes[3], *const path_kinds[3];
// The word's index, or `count`.
uint32_t find_word(packed word, const char *const *words, uint32_t count);
bool starts_as_recording(const dio_text *bytes);
// Packs the start of an entry, whose arguments must follow, and then its seal. Returns where it starts.
size_t begin_entry(packer *out, entry_kind kind);
// The heading has the number 0, and the entries count from 1.
void seal(packer *out, size_t start, uint64_t number);
// Checks and lists the bytes that the recording has been given. One that is cut off is good, with a warning.
bool index_recording(recording *self, const char *name, dio_diagnostics *diagnostics);
void free_recording(recording *self);

// recorder.c
typedef struct recorder recorder;

DIO_NEVER_NULL recorder *create_recorder(dio_game *game, ledger *files);
// Until now entries have been held back, so that a game which does not load leaves the file alone.
bool begin_file(recorder *self, dio_diagnostics *diagnostics);
// One that acts at once is written out first, so that a crash in it can be played again.
void record_deed(recorder *self, const deed *done);
void record_answer(recorder *self, const dio_store_request *request, dio_store_result outcome, const dio_text *answer);
void record_outcome(recorder *self, bool succeeded, uint64_t hash);
// Also frees it.
bool end_recorder(recorder *self, dio_diagnostics *diagnostics);

// player.c
typedef struct player player;

// Null if the recording cannot be played.
player *create_player(dio_game *game, ledger *files, dio_diagnostics *diagnostics);
void destroy_player(player *self);
bool has_more(const player *self);
// Whether the deed that comes in now is the player's own.
bool is_performing(const player *self);
// Does all that comes before the next start or tick, and takes that one's answers. Returns whether it got there.
bool play_up_to(player *self, deed *next, dio_diagnostics *diagnostics);
// Does what follows the last tick, if that has been run, so that the replay ends without another.
void play_remainder(player *self);
// Compares the game with the outcome of the deed that has just been done.
void compare_outcome(player *self, uint64_t hash);
dio_store_result answer_from_recording(player *self, const dio_store_request *request, dio_text *answer);
// Returns whether there is a divergence.
bool report_divergence(const player *self, dio_diagnostics *diagnostics);
