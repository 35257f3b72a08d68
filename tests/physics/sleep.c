// Bodies that lie still, in both dimensions.
#include "deep.h"

#include <diorama/spawn.h>

#include <string.h>

static void put_a_stack(fixture *test, bool deep) {
    const char *depth = deep ? ", 1" : "";
    play(test, dio_arena_format(&test->arena,
                                "  floor: {position: [0, -0.5], static-body: {shape: {box: [40, 1%s]}}}\n"
                                "  low: {position: [0, 0.5], dynamic-body: {shape: {box: [1, 1%s]}}, " LISTENS "}\n"
                                "  high: {position: [0, 1.5], dynamic-body: {shape: {box: [1, 1%s]}}}\n"
                                "  puck: {position: [-9, 0.5], dynamic-body: {shape: {box: [1, 1%s]}, friction: 0}}\n",
                                depth, depth, depth, depth));
    step(test, 45);
    assert_true(sleeps(test, "low") && sleeps(test, "high") && sleeps(test, "puck"));
}

static void what_sleeps_is_woken_by_any_change(void **state) {
    fixture *test = *state;
    for (int deep = 0; deep < 2; deep++) {
        put_a_stack(test, deep);
        set(test, "puck", "dynamic-body.velocity.x", "0.005");
        step(test, 2);
        assert_true(place(test, "puck").x > -9);
        set(test, "puck", "dynamic-body.velocity.x", "40");
        assert_goes_on_the_same(test, 10);
        assert_true(place(test, "low").x > 1);
        put_a_stack(test, deep);
        dio_destroy(test->world, entity(test, "main/low"));
        step(test, 60);
        assert_near(place(test, "high").y, 0.5, 0.01);
        set(test, "floor", "static-body.layers", "[other]");
        set(test, "high", "dynamic-body.mask", "[default]");
        step(test, 20);
        assert_true(place(test, "high").y < 0.2 && sleeps(test, "puck"));
        assert_true(try_set(test, "game", "gravity", "[0, 9, 0]"));
        step(test, 20);
        assert_true(place(test, "puck").y > 0.9);
    }
}

static void a_tall_tower_does_not_sway(void **state) {
    fixture *test = *state;
    for (int deep = 0; deep < 2; deep++) {
        const char *depth = deep ? ", 1" : "";
        dio_text nodes = {0};
        for (int i = 0; i < 20; i++)
            dio_text_format(&nodes, "  c%d: {position: [0.0%d, %d.5], dynamic-body: {shape: {box: [1, 1%s]}}}\n", i,
                            i * 3 % 7, i, depth);
        dio_text_format(&nodes, "  floor: {position: [0, -0.5], static-body: {shape: {box: [9, 1%s]}}}\n", depth);
        play(test, nodes.bytes);
        dio_text_free(&nodes);
        step(test, 2);
        assert_goes_on_the_same(test, 1);
        step(test, deep ? 56 : 120);
        assert_true(deep || sleeps(test, "c19"));
        assert_at(test, "c19", 0.01, 19.5, 0, 0.011);
    }
}

// The wall is too large for the exact solver, so the impulses of the blow are there to begin the next substep with.
static void a_heap_does_not_throw_back_what_strikes_it(void **state) {
    fixture *test = *state;
    dio_text nodes = {0};
    for (int row = 0; row < 5; row++)
        for (int i = 0; i < 5 - row; i++)
            dio_text_format(&nodes, "  c%d%d: {position: [%de-3, %d.5], dynamic-body: {shape: {box: [1, 1, 1]}}}\n",
                            row, i, i * 1050 + row * 525, row);
    dio_text_format(&nodes, "  floor: {position: [0, -0.5], static-body: {shape: {box: [20, 1, 20]}}}\n"
                            "  weight: {position: [2.1, 5.6], dynamic-body: {shape: {box: [1, 1, 1]}, mass: 100, "
                            "velocity: [0, -30, 0]}}\n");
    play(test, nodes.bytes);
    dio_text_free(&nodes);
    step(test, 3);
    // It has sunk in a little, and is being pushed out.
    assert_near(number(test, "weight", "dynamic-body.velocity.y"), 1, 1.5);
    assert_near(place(test, "weight").y, 5.4, 0.1);
}

static void a_clone_gets_its_own_first_collided(void **state) {
    fixture *test = *state;
    put_a_stack(test, false);
    set(test, "low", "note.text", "''");
    assert_true(dio_clone(test->game, entity(test, "main/low"), &test->diagnostics));
    assert_true(try_set(test, "low@1", "position.x", "5"));
    step(test, 2);
    assert_property(test, "low@1", "note.text", "'collided:floor '");
    assert_true(dio_extract(test->game, entity(test, "main/high"), path_of(test, "high.yml"), &test->diagnostics));
    assert_null(strstr(contents(test, "high.yml"), "contacts"));
}

int run_sleep_tests(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(what_sleeps_is_woken_by_any_change), GAME_TEST(a_tall_tower_does_not_sway),
        GAME_TEST(a_heap_does_not_throw_back_what_strikes_it), GAME_TEST(a_clone_gets_its_own_first_collided)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
