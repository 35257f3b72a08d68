// A real window, on an X server of the test's own, worked from outside by xdotool.
#include "picture.h"

#include "../app/loop.h"

#include <diorama/input.h>
#include <diorama/watching.h>

#include <SDL.h>
#include <epoxy/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { PATIENCE_MILLISECONDS = 10000 };

// A failed test leaves its display open, and the next could not have one.
static dio_display *display;

static void put_game(fixture *test, const char *graphics) {
    put(test, "config.yml", dio_arena_format(&test->arena, "{graphics: {%s}, telemetry: {profiling: Yes}}", graphics));
    put(test, "game.yml",
        "game: {name: Window test, scenes: [source: main.yml], input: {jump: {type: button, default: key.space},"
        "walk: {type: axis, default: [[key.a, key.d]]}, fire: {type: button, default: mouse.right},"
        "aim: {type: stick, default: mouse}, zoom: {type: axis, default: mouse.wheel},"
        "look: {type: stick, default: [[mouse.move-x, mouse.move-y]]}}}");
    put(test, "main.yml",
        "scene: {a: {position: [0, 2], rotation: {z: 0.1}, sprite: {color: '#ff0000', size: [2, 2]}}}");
}

static void open_window(fixture *test, const char *graphics) {
    put_game(test, graphics);
    start(test);
    display = dio_display_library.open(test->game, DIO_WINDOW, &test->diagnostics);
    assert_non_null(display);
}

static int close_window(void **state) {
    dio_display_library.close(display);
    display = NULL;
    return fixture_tear_down(state);
}

// The commands act on the game's window, which is found by its title.
static void xdotool(fixture *test, const char *commands) {
    const char *line = dio_arena_format(&test->arena, "xdotool search --name '^Window test$' %s", commands);
    assert_int_equal(run_program(test, NULL, (const char *const[]){"sh", "-c", line, NULL}), 0);
}

static void play_frame(fixture *test, int waited) {
    assert_true(waited < PATIENCE_MILLISECONDS);
    SDL_Delay(1);
    assert_true(dio_display_library.poll(display));
    step(test, 1);
}

static const dio_action *await_action(fixture *test, const char *name, float x) {
    const dio_action *action = dio_find_action(test->game, name, &test->diagnostics);
    for (int waited = 0; fabsf(action->value.x - x) > 0.01F; waited++)
        play_frame(test, waited);
    return action;
}

static void keys_and_the_mouse_reach_actions(void **state) {
    fixture *test = *state;
    open_window(test, "resolution: [200, 100]");
    xdotool(test, "windowfocus --sync mousemove --window %1 150 25");
    assert_float_equal(await_action(test, "aim", 0.505F)->value.y, 0.49, 0.01);
    // With no window named, these come from the server's own keyboard and mouse.
    const char *const presses[] = {"xdotool", "keydown", "space", "keydown", "a", "mousedown", "3", NULL};
    const char *const releases[] = {"xdotool", "keyup", "space", "keyup", "a", "mouseup", "3", NULL};
    assert_int_equal(run_program(test, NULL, presses), 0);
    await_action(test, "jump", 1);
    await_action(test, "walk", -1);
    await_action(test, "fire", 1);
    assert_int_equal(run_program(test, NULL, releases), 0);
    await_action(test, "jump", 0);
    await_action(test, "walk", 0);
    await_action(test, "fire", 0);
    assert_int_equal(run_program(test, NULL, (const char *const[]){"xdotool", "click", "4", NULL}), 0);
    await_action(test, "zoom", 1);
}

static void a_captured_mouse_moves_without_end(void **state) {
    fixture *test = *state;
    open_window(test, "resolution: [200, 100]");
    xdotool(test, "windowfocus --sync mousemove --window %1 150 25");
    await_action(test, "aim", 0.505F);
    assert_true(try_set(test, "game", "mouse-capture", "{}"));
    await_action(test, "aim", 0);
    assert_true(SDL_GetRelativeMouseMode());
    assert_int_equal(run_program(test, NULL, (const char *const[]){"xdotool", "mousemove_relative", "300", "20", NULL}),
                     0);
    assert_float_equal(await_action(test, "look", 300)->value.y, -20, 0.01);
    await_action(test, "look", 0);
    assert_float_equal(dio_find_action(test->game, "aim", &test->diagnostics)->value.x, 0, 0);
    dio_remove(test->world, dio_game_root(test->game), component(test, "mouse-capture"));
    play_frame(test, 0);
    assert_false(SDL_GetRelativeMouseMode());
}

static void the_picture_follows_the_windows_size(void **state) {
    fixture *test = *state;
    open_window(test, "resolution: [200, 100], fsaa: 4x, vsync: No");
    assert_int_equal(dio_display_library.draw(display).width, 200);
    assert_int_equal(SDL_GL_GetSwapInterval(), 0);
    xdotool(test, "windowsize 300 200");
    for (int waited = 0; dio_display_library.draw(display).width != 300; waited++)
        play_frame(test, waited);
    dio_display_library.present(display);
    assert_true(dio_display_library.screenshot(display, path_of(test, "shot.png"), &test->diagnostics));
    picture shown = read_picture(test, path_of(test, "shot.png"));
    assert_int_equal(shown.height, 200);
    assert_pixel(shown, 150, 60, RED);
    uint8_t on_screen[4] = {0};
    glReadBuffer(GL_FRONT);
    glReadPixels(150, 140, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, on_screen);
    assert_memory_equal(on_screen, "\xff\0\0", 3);
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    assert_false(dio_display_library.poll(display));
}

static void fullscreen_fills_the_screen_and_is_switched_in_play(void **state) {
    fixture *test = *state;
    open_window(test, "resolution: [200, 100], fullscreen: Yes");
    xdotool(test, "getwindowgeometry");
    assert_contains(test->output.bytes, "640x480");
    assert_int_equal(dio_display_library.draw(display).width, 640);
    assert_int_equal(SDL_GetWindowFlags(SDL_GL_GetCurrentWindow()) & SDL_WINDOW_FULLSCREEN_DESKTOP,
                     SDL_WINDOW_FULLSCREEN_DESKTOP);
    for (int width = 200; width <= 640; width += 440) {
        dio_set_fullscreen(test->game, width == 640);
        for (int waited = 0; !waited || dio_window_size(test->game).x != (float)width; waited++)
            play_frame(test, waited);
        assert_int_equal(dio_display_library.draw(display).width, width);
    }
}

static void run_draws_the_same_with_a_window_and_without(void **state) {
    fixture *test = *state;
    put_game(test, "resolution: [200, 100]");
    assert_int_equal(run_diorama(test, NULL, "run", "--ticks", "6", "--screenshot", "window.png"), 0);
    assert_contains(test->errors.bytes, "; present ");
    assert_int_equal(run_diorama(test, NULL, "run", "--headless", "--ticks", "6", "--screenshot", "unseen.png"), 0);
    picture shown = read_picture(test, path_of(test, "window.png"));
    assert_pixel(shown, 100, 30, RED);
    assert_true(same_picture(shown, read_picture(test, path_of(test, "unseen.png"))));
}

// Plays until an edit has been taken or refused, and returns what the window shows after that.
static picture play_through_edit(fixture *test) {
    uint64_t reloads = dio_reload_count(test->game);
    bool had_notice = *dio_notice(test->game);
    game_loop loop = {
        .game = test->game, .library = &dio_display_library, .display = display, .has_window = true, .real_time = true};
    for (int waited = 0; dio_reload_count(test->game) == reloads && (had_notice || !*dio_notice(test->game));
         waited++) {
        assert_true(waited < 10 * DIO_TICKS_PER_SECOND);
        loop.ticks_left = 1;
        play(&loop);
    }
    assert_true(dio_display_library.screenshot(display, path_of(test, "shot.png"), &test->diagnostics));
    return read_picture(test, path_of(test, "shot.png"));
}

static void a_running_game_is_edited_broken_and_mended(void **state) {
    enum { ALARM = 0x540a0f };
    fixture *test = *state;
    test->desc.watch = true;
    put_squares(test, "square.png", 1, 1, 8, (uint32_t[]){0xff00ff00});
    put(test, "count.lua", "function update(entity) entity.frames.count = entity.frames.count + 1 end");
    const char *systems =
        "---\nsystem: {name: Count, timeline: variable, source: /count.lua, families: [main: [frames: write]]}\n"
        "---\nsystem: {name: Late, timeline: render, source: /count.lua, families: [main: [frames: write]]}\n";
    put(test, "ecs/frames.yml",
        dio_arena_format(&test->arena, "component: {name: frames, members: [count: int]}\n%s", systems));
    open_window(test, "resolution: [320, 240]");
    const char *good = "scene:\n  a: {position: [0, -3], frames: {}, sprite: {image: square.png, size: [2, 2]}}";
    put(test, "main.yml", good);
    assert_pixel(play_through_edit(test), 160, 192, GREEN);
    put_squares(test, "square.png", 1, 1, 8, (uint32_t[]){0xff0000ff});
    assert_pixel(play_through_edit(test), 160, 192, BLUE);

    put(test, "main.yml", "scene:\n  a: {sprit: {}}");
    picture shown = play_through_edit(test);
    assert_contains(dio_notice(test->game), "main.yml:2:7: ");
    assert_contains(test->log.bytes, "main.yml:2:7: error: ");
    assert_pixel(shown, 2, 2, ALARM);
    assert_pixel(shown, 160, 192, BLUE);
    int lit = 0;
    for (int i = 0; i < 30 * shown.width; i++)
        lit += (shown.pixels[i] & GREEN) > 0x8000;
    assert_in_range(lit, 100, 3000);

    put(test, "main.yml", good);
    put(test, "ecs/frames.yml",
        dio_arena_format(&test->arena, "component: {name: frames, members: [label: string, count: int]}\n%s", systems));
    shown = play_through_edit(test);
    assert_int_equal(dio_schema_change_count(test->game), 1);
    assert_int_not_equal(shown.pixels[2 * shown.width + 2], ALARM);
    assert_pixel(shown, 160, 192, BLUE);
    assert_true(try_set(test, "main/a", "frames.count", "0"));
    play(&(game_loop){
        .game = test->game, .library = &dio_display_library, .display = display, .has_window = true, .ticks_left = 3});
    assert_property(test, "main/a", "frames.count", "6");
}

int main(int count, char **words) {
    if (count == 1) {
        setenv("SDL_VIDEODRIVER", "x11", true);
        // SDL would otherwise talk to the desktop of whoever runs the test.
        setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
        // A server that resets when its last client leaves would refuse the next for a moment.
        execlp("xvfb-run", "xvfb-run", "-a", "-s", "-screen 0 640x480x24 -noreset", words[0], "inside", NULL);
        perror("xvfb-run");
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(keys_and_the_mouse_reach_actions, fixture_set_up, close_window),
        cmocka_unit_test_setup_teardown(a_captured_mouse_moves_without_end, fixture_set_up, close_window),
        cmocka_unit_test_setup_teardown(the_picture_follows_the_windows_size, fixture_set_up, close_window),
        cmocka_unit_test_setup_teardown(fullscreen_fills_the_screen_and_is_switched_in_play, fixture_set_up,
                                        close_window),
        cmocka_unit_test_setup_teardown(a_running_game_is_edited_broken_and_mended, fixture_set_up, close_window),
        GAME_TEST(run_draws_the_same_with_a_window_and_without),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
