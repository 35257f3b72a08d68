#include "targets.h"

#include <diorama/modules.h>
#include <diorama/properties.h>
#include <diorama/saves.h>

#include <stdio.h>
#include <stdlib.h>

const fuzz_target *fuzz_target_at(size_t index) {
    static const fuzz_target all[] = {{"json", fuzz_json},
                                      {"values", fuzz_values},
                                      {"placeholders", fuzz_placeholders},
                                      {"blueprints", fuzz_blueprints},
                                      {"tilemaps", fuzz_tilemaps},
                                      {"saves", fuzz_saves},
                                      {"recordings", fuzz_recordings},
                                      {"protocol", fuzz_protocol}};
    return index < DIO_COUNT(all) ? &all[index] : NULL;
}

void insist(bool holds, const char *promise) {
    if (holds)
        return;
    fprintf(stderr, "broken promise: %s\n", promise);
    abort();
}

static void drop_line(void *context, dio_log_level level, const char *text) {
    (void)context, (void)level, (void)text;
}

dio_game_desc fuzzed_game(void) {
    dio_game_desc desc = {.path = FUZZED_GAME, .threads = 1, .no_plugins = true, .log = drop_line};
    desc.modules = dio_engine_modules(&desc.module_count);
    return desc;
}

void drop_faults(dio_diagnostics *diagnostics, bool succeeded) {
    dio_text printed = {0};
    dio_diagnostics_print(diagnostics, DIO_NOTE, &printed);
    insist(succeeded || diagnostics->errors, "a failure has an error");
    dio_text_free(&printed);
    dio_diagnostics_free(diagnostics);
}

dio_game *start_fuzzed(const dio_game_desc *desc) {
    dio_diagnostics diagnostics = {0};
    dio_game *game = dio_game_load(desc, &diagnostics);
    bool started = game && dio_game_start(game, NULL, &diagnostics);
    drop_faults(&diagnostics, started);
    if (!started)
        dio_game_destroy(game);
    return started ? game : NULL;
}

void play_on(dio_game *game) {
    for (int tick = 0; tick < 3; tick++)
        dio_game_step(game);
    insist(!dio_world_verify(dio_game_world(game)), "play leaves the world whole");
    dio_diagnostics diagnostics = {0};
    dio_text save = {0};
    dio_hash(game);
    bool saved = dio_save_bytes(game, NULL, &save, &diagnostics);
    drop_faults(&diagnostics, saved);
    insist(!saved || dio_load_bytes(game, save.bytes, save.length, "the save", &diagnostics), "what is saved loads");
    insist(!dio_world_verify(dio_game_world(game)), "a load leaves the world whole");
    dio_game_step(game);
    drop_faults(&diagnostics, true);
    dio_text_free(&save);
}
