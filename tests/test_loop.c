// The loop of `diorama run`, in front of a window that does as the test says.
#include "fixture.h"

#include "../app/loop.h"

struct dio_display {
    dio_game *game;
    double frame_seconds;
    int frames, closes_after, quits_after;
    float refresh_rate;
    double moment; // that the last frame showed, in ticks
};

static bool poll_window(dio_display *window) {
    return window->frames != window->closes_after;
}

static dio_frame draw_between(dio_display *window, float lag) {
    double moment = (double)dio_game_tick(window->game) - lag;
    assert_true(lag >= 0 && lag <= 1.001F && (!window->frames || moment > window->moment));
    window->moment = moment;
    if (++window->frames == window->quits_after)
        dio_game_quit(window->game);
    return (dio_frame){.refresh_rate = window->refresh_rate};
}

static void present(dio_display *window) {
    sleep_until(clock_now() + window->frame_seconds);
}

// Returns the number of frames.
static int play_in(fixture *test, dio_display window, uint64_t ticks) {
    static const dio_display_functions library = {
        .poll = poll_window, .draw_between = draw_between, .present = present};
    start(test);
    window.game = test->game;
    play(&(game_loop){.game = test->game,
                      .library = &library,
                      .display = &window,
                      .has_window = true,
                      .real_time = true,
                      .ticks_left = ticks});
    return window.frames;
}

static void a_fast_screen_does_not_speed_the_game_up(void **state) {
    fixture *test = *state;
    put(test, "config.yml", "graphics: {vsync: Yes}");
    double began = clock_now();
    int frames = play_in(test, (dio_display){.closes_after = -1, .refresh_rate = 240}, 13);
    assert_in_range(frames, 14, 2 + (long)((clock_now() - began) * 240 * 1.05));
    assert_int_equal(dio_game_tick(test->game), 13);
    assert_true(clock_now() - began >= 12.0 / DIO_TICKS_PER_SECOND);
}

static void a_slow_frame_is_made_up_for_with_five_ticks_at_most(void **state) {
    fixture *test = *state;
    assert_int_equal(play_in(test, (dio_display){.frame_seconds = 0.15, .closes_after = 3}, UINT64_MAX), 3);
    assert_in_range(dio_game_tick(test->game), 1 + 5 + 5, 5 + 5 + 5);
}

static void fast_forwarding_takes_no_time_and_then_ends(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {fast-forward: 1m}");
    int frames = play_in(test, (dio_display){.closes_after = -1}, 3600 + 3);
    assert_in_range(frames, 1, 1000);
    assert_false(dio_is_fast_forwarding(test->game));
    assert_true(try_set(test, "game", "fast-forward", "0.5"));
    dio_game_advance(test->game);
    assert_int_equal(dio_game_tick(test->game), 3600 + 3 + 30);
}

static void it_stops_when_the_game_quits(void **state) {
    assert_int_equal(play_in(*state, (dio_display){.quits_after = 2, .closes_after = 9}, UINT64_MAX), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_fast_screen_does_not_speed_the_game_up),
        GAME_TEST(a_slow_frame_is_made_up_for_with_five_ticks_at_most),
        GAME_TEST(fast_forwarding_takes_no_time_and_then_ends),
        GAME_TEST(it_stops_when_the_game_quits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
