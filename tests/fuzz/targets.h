// What the fuzzer drives. Each target takes any bytes at all, and aborts if the engine breaks a promise over them.
// inputs/NAME holds the seeds of a target and all that has ever made it fail; test_fuzzed.c runs those.
#pragma once

#include <diorama/game.h>

typedef void fuzz_function(const char *bytes, size_t size);

typedef struct fuzz_target {
    const char *name;
    fuzz_function *run;
} fuzz_target;

// Null past the last.
const fuzz_target *fuzz_target_at(size_t index);

fuzz_function fuzz_json, fuzz_values, fuzz_placeholders, fuzz_blueprints, fuzz_tilemaps, fuzz_saves, fuzz_recordings,
    fuzz_protocol;

// The game in game/, with every module and no log.
dio_game_desc fuzzed_game(void);
// Null if it has errors.
dio_game *start_fuzzed(const dio_game_desc *desc);
// Prints the diagnostics to nowhere, and frees them. A call that has failed must have said why.
void drop_faults(dio_diagnostics *diagnostics, bool succeeded);
// Runs a few ticks, and sees that the world is whole and can be saved and loaded.
void play_on(dio_game *game);
void insist(bool holds, const char *promise);
