// `diorama run` where there is no display, and the examples.
#include "picture.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void put_game(fixture *test) {
    put(test, "config.yml", "{graphics: {resolution: [200, 100]}, telemetry: {profiling: Yes}}");
    put(test, "main.yml", "scene: {a: {sprite: {color: '#ff0000'}, motion: {velocity: [2, 0]}}}");
}

// In the script, $0 is the command.
static int run_shell(fixture *test, const char *script) {
    return run_program(test, NULL, (const char *const[]){"sh", "-c", script, DIORAMA_COMMAND, NULL});
}

static void with_no_display_it_says_where_the_screenshot_is(void **state) {
    fixture *test = *state;
    put_game(test);
    assert_int_equal(run_shell(test, "TMPDIR=$PWD \"$0\" run"), 0);
    assert_contains(test->errors.bytes, "there is no display");
    assert_contains(test->errors.bytes, "sprites 1, draw calls 1");
    assert_contains(test->errors.bytes, "a screenshot of tick 120 is in /");
    assert_int_equal(test->output.length, 0);
    dio_text_truncate(&test->errors, test->errors.length - 1);
    assert_pixel(read_picture(test, strstr(test->errors.bytes, "is in /") + strlen("is in ")), 140, 50, RED);
}

static void the_options_choose_the_scene_the_mods_and_the_tick(void **state) {
    fixture *test = *state;
    put_game(test);
    put(test, "game.yml", "game: {start: 1, scenes: [source: empty.yml, source: main.yml]}");
    put(test, "empty.yml", "scene: {}");
    put(test, "mod/main.yml", "{import: main, scene: {+a: {+sprite: {color: '#00ff00'}}}}");
    assert_int_equal(run_diorama(test, NULL, "run", "--headless", "--scene", "main", "--mod", "mod", "--seed", "7",
                                 "--ticks", "30", "--screenshot", "new/shot.png"),
                     0);
    assert_pixel(read_picture(test, path_of(test, "new/shot.png")), 110, 50, GREEN);
}

static void only_drawing_needs_the_display_library(void **state) {
    fixture *test = *state;
    put_game(test);
    assert_int_equal(run_shell(test, "cp \"$0\" alone && ./alone run --headless --ticks 1000"), 0);
    assert_contains(test->errors.bytes, "profile: 1000 ticks and 0 frames");
    assert_int_equal(run_shell(test, "./alone run"), 1);
    assert_contains(test->errors.bytes, "cannot load the library that draws");
}

static void profiling_is_off_unless_asked_for(void **state) {
    fixture *test = *state;
    assert_int_equal(run_diorama(test, NULL, "run", "--headless", "--ticks", "5"), 0);
    assert_string_equal(test->errors.bytes, "");
}

// The first line of the profile shows that the game is playing, and that a second held no more than its ticks.
static void it_plays_in_real_time_until_a_signal(void **state) {
    fixture *test = *state;
    put_game(test);
    assert_int_equal(run_shell(test, "\"$0\" run --headless 2>one & one=$!; \"$0\" run --headless 2>two & two=$!;"
                                     "for i in $(seq 400); do test -s one -a -s two && break; sleep 0.05; done;"
                                     "kill -INT $one; kill -TERM $two; wait $one && wait $two"),
                     0);
    const char *log = contents(test, "one");
    assert_contains(log, "frames in ");
    double seconds = strtod(strstr(log, "frames in ") + strlen("frames in "), NULL);
    assert_in_range(strtol(log + strlen("profile: "), NULL, 10), 1, (long)(seconds * DIO_TICKS_PER_SECOND) + 2);
}

static void faults_have_their_exit_status(void **state) {
    fixture *test = *state;
    put_game(test);
    assert_int_equal(run_diorama(test, NULL, "run", "--screenshot", "game.yml"), 2);
    assert_int_equal(run_diorama(test, NULL, "run", "--ticks", "-1"), 2);
    assert_int_equal(run_diorama(test, NULL, "run", "--scene", "absent"), 1);
    assert_int_equal(run_diorama(test, NULL, "run", "--headless", "--screenshot", "game.yml/shot.png"), 1);
    assert_contains(test->errors.bytes, "game.yml/shot.png");
}

static void the_players_settings_are_in_the_xdg_folder(void **state) {
    fixture *test = *state;
    put(test, ".config/diorama/Test/input.yml", "[");
    assert_int_equal(run_diorama(test, NULL, "run", "--headless", "--ticks", "0"), 0);
    assert_contains(test->errors.bytes, "input.yml");
    assert_int_equal(run_shell(test, "HOME=$PWD XDG_CONFIG_HOME= \"$0\" run --headless --ticks 0"), 0);
    assert_contains(test->errors.bytes, "input.yml");
}

static void every_example_passes_a_strict_check(void **state) {
    fixture *test = *state;
    glob_t found;
    assert_int_equal(glob(DIORAMA_SOURCE "/examples/*/", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (run_diorama(test, NULL, "check", "--strict", found.gl_pathv[i]) != 0)
            fail_msg("%s:\n%s%s", found.gl_pathv[i], test->output.bytes, test->errors.bytes);
    globfree(&found);
}

static void the_orrery_is_drawn_with_no_warning(void **state) {
    fixture *test = *state;
    const char *orrery = DIORAMA_SOURCE "/examples/orrery";
    assert_int_equal(run_diorama(test, NULL, "run", orrery, "--headless", "--ticks", "1", "--screenshot", "a.png"), 0);
    assert_string_equal(test->errors.bytes, "");
    picture shown = read_picture(test, path_of(test, "a.png"));
    uint32_t sun = shown.pixels[shown.height / 2 * shown.width + shown.width / 2];
    assert_true((sun & RED) == RED && (shown.pixels[0] & GREEN) < GREEN / 2);
}

int main(void) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    const struct CMUnitTest tests[] = {
        GAME_TEST(with_no_display_it_says_where_the_screenshot_is),
        GAME_TEST(the_options_choose_the_scene_the_mods_and_the_tick),
        GAME_TEST(only_drawing_needs_the_display_library),
        GAME_TEST(profiling_is_off_unless_asked_for),
        GAME_TEST(it_plays_in_real_time_until_a_signal),
        GAME_TEST(faults_have_their_exit_status),
        GAME_TEST(the_players_settings_are_in_the_xdg_folder),
        GAME_TEST(every_example_passes_a_strict_check),
        GAME_TEST(the_orrery_is_drawn_with_no_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
