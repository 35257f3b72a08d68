// `diorama run`: what to play the game on, and for how long.
#include "commands.h"
#include "loop.h"

#include <diorama/replay.h>
#include <diorama/saves.h>

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// How long a game runs for its screenshot, when nobody is there to stop it and --ticks does not say.
enum { UNATTENDED_TICKS = 2 * DIO_TICKS_PER_SECOND };

// XDG says to pass over a path that is not absolute.
static const char *absolute_variable(const char *name) {
    const char *value = getenv(name);
    return value && *value == '/' ? value : NULL;
}

static const char *user_folder(dio_arena *arena) {
    const char *settings = absolute_variable("XDG_CONFIG_HOME"), *home = absolute_variable("HOME");
    if (settings)
        return dio_arena_format(arena, "%s/diorama", settings);
    return home ? dio_arena_format(arena, "%s/.config/diorama", home) : NULL;
}

// Falls back on drawing off screen if a window is wanted and there is nowhere to show one.
static bool open_display(game_loop *loop, bool wants_window, dio_arena *arena, dio_diagnostics *diagnostics) {
    if (!(loop->library = load_display_library(arena, diagnostics)))
        return false;
    if (wants_window) {
        loop->display = loop->library->open(loop->game, DIO_WINDOW, diagnostics);
        loop->has_window = loop->display;
        const dio_diagnostic *absent = dio_diagnostics_find(diagnostics, DIO_NO_DISPLAY);
        if (!absent)
            return loop->display;
        fprintf(stderr, "diorama: %s; running headless\n", absent->remark.message);
        dio_diagnostics_free(diagnostics);
    }
    loop->display = loop->library->open(loop->game, DIO_OFFSCREEN, diagnostics);
    return loop->display;
}

// In a new folder, where it can replace nothing of anybody's.
static const char *temporary_screenshot(dio_arena *arena, dio_diagnostics *diagnostics) {
    const char *temporary = absolute_variable("TMPDIR");
    char *folder = dio_arena_format(arena, "%s/diorama-XXXXXX", temporary ? temporary : "/tmp");
    if (mkdtemp(folder))
        return dio_arena_format(arena, "%s/screenshot.png", folder);
    dio_report(diagnostics, DIO_UNWRITABLE, DIO_NOWHERE, "cannot make '%s' for a screenshot: %s", folder,
               strerror(errno));
    return NULL;
}

static void play_and_capture(game_loop *loop, const invocation *call, dio_arena *arena, dio_diagnostics *diagnostics) {
    const char *screenshot = option_value(call, "screenshot");
    bool headless = option_value(call, "headless"), counted = option_value(call, "ticks");
    if ((!headless || screenshot) && !open_display(loop, !headless, arena, diagnostics))
        return;
    bool offscreen = loop->display && !loop->has_window, fell_back = offscreen && !headless;
    if (!counted)
        loop->ticks_left = offscreen && !loop->is_replay ? UNATTENDED_TICKS : UINT64_MAX;
    loop->real_time = loop->has_window || (!offscreen && !counted && !loop->is_replay);
    if (loop->has_window)
        open_speakers(loop, arena);
    play(loop);
    if (loop->speakers)
        loop->sound->close(loop->speakers);
    if (fell_back && !screenshot)
        screenshot = temporary_screenshot(arena, diagnostics);
    if (screenshot)
        draw_frame(loop);
    log_timings(&loop->timings, loop->game);
    if (screenshot && loop->library->screenshot(loop->display, screenshot, diagnostics) && fell_back)
        fprintf(stderr, "diorama: a screenshot of tick %" PRIu64 " is in %s\n", dio_game_tick(loop->game), screenshot);
}

// What a recording brings with it cannot be given as well.
static const char *option_against_replay(const invocation *call) {
    static const char *const recorded[] = {"seed", "scene", "load"};
    for (size_t i = 0; option_value(call, "replay") && i < DIO_COUNT(recorded); i++)
        if (option_value(call, recorded[i]))
            return recorded[i];
    return NULL;
}

static bool load_save(dio_game *game, const char *save, dio_diagnostics *diagnostics) {
    if (save && !dio_load(game, save, diagnostics))
        return false;
    dio_log_diagnostics(game, diagnostics);
    return true;
}

// To record a replay anew is to accept what has changed.
static void end_tapes(dio_game *game, const dio_game_desc *desc, dio_diagnostics *diagnostics) {
    dio_end_recording(game, diagnostics);
    if (desc->replay && !desc->record && dio_check_replay(game, diagnostics))
        dio_log(game, DIO_LOG_INFO, "the game matches '%s' %s tick %" PRIu64, desc->replay,
                dio_is_replaying(game) ? "as far as" : "to its end, at", dio_game_tick(game));
}

static int run(const invocation *call) {
    game_loop loop = {0};
    uint64_t seed = 0;
    if (!option_number(call, "ticks", &loop.ticks_left) || !option_number(call, "seed", &seed))
        return STATUS_USAGE;
    const char *screenshot = option_value(call, "screenshot"), *extension = screenshot ? strrchr(screenshot, '.') : "";
    if (screenshot && (!extension || strcasecmp(extension, ".png") != 0))
        return usage_error(call->command, "--screenshot takes a name that ends in .png, not '%s'", screenshot);
    if (option_against_replay(call))
        return usage_error(call->command, "--%s cannot go with --replay, since the recording says how the game starts",
                           option_against_replay(call));
    dio_arena arena = {0};
    dio_game_desc desc = describe_game(call, &arena);
    desc.seed = seed;
    desc.watch = !option_value(call, "headless") || !option_value(call, "ticks");
    desc.record = option_value(call, "record");
    desc.replay = option_value(call, "replay");
    loop.is_replay = desc.replay;
    loop.lockstep = desc.record || desc.replay;
    desc.user_folder = user_folder(&arena);
    int status = STATUS_FAULTY;
    if ((loop.game = start_game(call, &desc))) {
        dio_diagnostics diagnostics = {0};
        if (desc.watch)
            open_host(&loop, &desc);
        if (load_save(loop.game, option_value(call, "load"), &diagnostics))
            play_and_capture(&loop, call, &arena, &diagnostics);
        close_host(&loop);
        end_tapes(loop.game, &desc, &diagnostics);
        status = print_faults(&diagnostics);
    }
    if (loop.display)
        loop.library->close(loop.display);
    dio_game_destroy(loop.game);
    dio_arena_free(&arena);
    return status;
}

const command run_command = {
    .name = "run",
    .operands = "[GAME]",
    .most_operands = 1,
    .starts_with_game = true,
    .summary = "Play the game in a window, and reload its files as they are edited.",
    .options = {{"headless", NULL, "open no window"},
                {"ticks", "N", "stop after this many ticks"},
                {"screenshot", "FILE.png", "write the last frame to this file"},
                {"seed", "N", "start the random generator from this number; the default is 0"},
                {"load", "SAVE", "go on from this saved game"},
                {"record", "FILE", "write all that comes into the game to this file"},
                {"replay", "FILE", "play a recording, and fail at the first tick that differs from it"},
                SCENE_OPTION,
                THREADS_OPTION,
                MOD_OPTION},
    .run = run,
};
