// Finding a game's tests, and running each in a game of its own.
#include "testing.h"

#include <diorama/lua.h>
#include <diorama/replay.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_LOG_BYTES = 16 << 20 };

const dio_file *script_read_test_file(script_trial *trial, const char *path, dio_diagnostics *diagnostics) {
    dio_text bytes = {0};
    dio_file *file = NULL;
    if (dio_source_read(trial->source, path, &bytes, DIO_NOWHERE, diagnostics))
        file = dio_file_decode(&trial->arena, dio_source_display(trial->source, path, &trial->arena),
                               dio_text_string(&bytes), bytes.length, false, diagnostics);
    if (file)
        file->path = dio_arena_string(&trial->arena, path, strlen(path));
    dio_text_free(&bytes);
    return file;
}

static void keep_line(void *context, dio_log_level level, const char *text) {
    script_trial *trial = context;
    trial->log_bytes += strlen(text) + sizeof(script_logged);
    if (trial->log_bytes < (level == DIO_LOG_ERROR ? 2U : 1U) * (size_t)MOST_LOG_BYTES)
        DIO_PUSH(&trial->log, (script_logged){level, dio_arena_string(&trial->arena, text, strlen(text)), false});
}

static script_host *host_of_game(const dio_game *game) {
    const dio_script_service *service = dio_find_service(game, "script");
    return service && service->evaluate == script_evaluate ? service->state : NULL;
}

static dio_game_desc describe_trial(script_trial *trial, dio_game_desc desc) {
    desc.log = keep_line;
    desc.log_context = trial;
    desc.full_log = true;
    desc.user_folder = NULL;
    return desc;
}

// Loads a game and the file's tests. Returns null, with errors, if either fails.
static dio_game *open_trial(script_trial *trial, dio_game_desc desc, const char *path, dio_diagnostics *diagnostics) {
    desc = describe_trial(trial, desc);
    dio_diagnostics warnings = {0};
    dio_game *game = dio_game_load(&desc, &warnings);
    dio_diagnostics_free(&warnings);
    if (!game) {
        dio_report(diagnostics, DIO_UNREADABLE, DIO_NOWHERE, "the game no longer loads");
        return NULL;
    }
    host_of_game(game)->trial = trial;
    trial->file = script_read_test_file(trial, path, diagnostics);
    if (trial->file && script_load_text(host_of_game(game), trial->file, script_add_test_globals, diagnostics))
        return game;
    dio_game_destroy(game);
    return NULL;
}

static void call_test(lua_State *lua, script_call *call) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, ((const script_test *)call->context)->function);
    lua_call(lua, 0, 0);
}

static void play(script_trial *trial, dio_game *game, script_test *test, dio_diagnostics *diagnostics) {
    if (test->has_seed)
        dio_random_seed(game, test->seed);
    if (!dio_game_start(game, test->scene, diagnostics))
        return;
    script_call call = {.run = call_test, .context = test, .place.file = trial->file};
    script_fault fault;
    trial->call = &call;
    if (!script_try(host_of_game(game), &call, &fault))
        script_report(&fault, diagnostics);
    trial->call = NULL;
    dio_arena_free(&fault.arena);
}

static void report(const script_trial *trial, const dio_test_desc *desc, dio_test_result result,
                   const dio_diagnostics *diagnostics) {
    dio_text output = {0};
    bool logged_error = false;
    for (uint32_t i = 0; i < trial->log.count; i++) {
        const script_logged *line = &trial->log.items[i];
        logged_error |= line->level == DIO_LOG_ERROR && !line->expected;
        if (line->level >= DIO_LOG_INFO)
            dio_text_format(&output, "%s\n", line->text);
    }
    dio_diagnostics_print(diagnostics, DIO_WARNING, &output);
    if (logged_error && !diagnostics->failures)
        dio_text_format(&output, "the game logged an error%s\n",
                        result.name ? "; if it should have, say so with expect_log" : "");
    result.passed = !logged_error && !diagnostics->failures;
    result.output = dio_text_string(&output);
    desc->report(desc->context, &result);
    dio_text_free(&output);
}

static void end_trial(script_trial *trial, dio_game *game, dio_diagnostics *diagnostics) {
    dio_game_destroy(game);
    dio_diagnostics_free(diagnostics);
    free(trial->tests.items);
    free(trial->log.items);
    dio_arena_free(&trial->arena);
}

// Runs the first wanted test from `index` on, and returns the index after it, or zero if there are no more.
static uint32_t run_next(const dio_game_desc *game_desc, const dio_test_desc *desc, const dio_source *source,
                         const char *path, uint32_t index) {
    script_trial trial = {.source = source};
    dio_diagnostics diagnostics = {0};
    dio_game *game = open_trial(&trial, *game_desc, path, &diagnostics);
    dio_test_result result = {.file = dio_source_display(source, path, &trial.arena)};
    for (; game && !result.name && index < trial.tests.count; index++) {
        script_test *test = &trial.tests.items[index];
        if (!desc->only || strstr(dio_arena_format(&trial.arena, "%s: %s", result.file, test->name), desc->only)) {
            result.name = test->name;
            play(&trial, game, test, &diagnostics);
        }
    }
    if (!game || result.name)
        report(&trial, desc, result, &diagnostics);
    bool more = game && index < trial.tests.count;
    end_trial(&trial, game, &diagnostics);
    return more ? index : 0;
}

static void run_recording(const dio_game_desc *game_desc, const dio_test_desc *desc, const dio_source *source,
                          const char *path) {
    script_trial trial = {.source = source};
    dio_diagnostics diagnostics = {0};
    dio_text bytes = {0};
    dio_game_desc replayed = describe_trial(&trial, *game_desc);
    bool readable = dio_source_read(source, path, &bytes, DIO_NOWHERE, &diagnostics);
    replayed.replay = dio_source_display(source, path, &trial.arena);
    replayed.replay_bytes = dio_text_string(&bytes);
    replayed.replay_size = bytes.length;
    dio_game *game = readable ? dio_game_load(&replayed, &diagnostics) : NULL;
    if (game && dio_game_start(game, NULL, &diagnostics)) {
        while (dio_is_replaying(game))
            dio_game_step(game);
        dio_check_replay(game, &diagnostics);
    }
    report(&trial, desc, (dio_test_result){.file = replayed.replay}, &diagnostics);
    end_trial(&trial, game, &diagnostics);
    dio_text_free(&bytes);
}

// The game's folder may be one of its sources too, so files are told apart by the names that they are shown under.
static void run_source(const dio_game_desc *game, const dio_test_desc *desc, const dio_source *source,
                       dio_dictionary *seen) {
    dio_arena scratch = {0};
    dio_paths paths = {0};
    dio_source_list(source, "tests", true, &scratch, &paths);
    for (uint32_t i = 0; i < paths.count; i++) {
        const char *name = dio_source_display(source, paths.items[i], &scratch);
        if (dio_dictionary_insert(seen, name, strlen(name))->value.number++)
            continue;
        if (dio_ends_with(name, ".replay") && (!desc->only || strstr(name, desc->only)))
            run_recording(game, desc, source, paths.items[i]);
        for (uint32_t next = 0;
             dio_ends_with(name, ".lua") && (next = run_next(game, desc, source, paths.items[i], next));)
            ;
    }
    free(paths.items);
    dio_arena_free(&scratch);
}

bool dio_lua_run_tests(const dio_game_desc *game, const dio_test_desc *desc, dio_diagnostics *diagnostics) {
    dio_game *loaded = dio_game_load(game, diagnostics);
    bool ready = loaded && host_of_game(loaded);
    if (loaded && !ready)
        dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE, "tests need the script module");
    const char *reason;
    dio_source *home = ready ? dio_source_open(game->path ? game->path : ".", "", &reason) : NULL;
    dio_dictionary seen = {0};
    if (home) {
        run_source(game, desc, home, &seen);
        dio_source_close(home);
    }
    for (uint32_t i = 0; ready && dio_game_source(loaded, i); i++)
        run_source(game, desc, dio_game_source(loaded, i), &seen);
    dio_dictionary_free(&seen);
    dio_game_destroy(loaded);
    return ready;
}
