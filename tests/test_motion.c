#include "fixture.h"

static void velocity_and_spin_are_per_second(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene: {wheel: {motion: {velocity: [2, 0], spin: {z: 90deg}}, children: {rim: {position: [1, 0]}}}}");
    start(test);
    step(test, 60);
    assert_property(test, "main/wheel", "transform", "{position: [2, 0, 0], rotation: [0, 0, 0.25]}");
    assert_property(test, "main/wheel/rim", "world-position", "[2, 1, 0]");
}

static void time_scale_multiplies_down_to_an_independent_entity(void **state) {
    fixture *test = *state;
    put(test, "drift.yml", "motion: {velocity: [1]}");
    put(test, "main.yml",
        "scene: {slow: {time-aware: 0.5, children: {a: {import: drift, time-aware: 0.5}, menu: {import: drift, "
        "independent: }}}}");
    start(test);
    step(test, 60);
    assert_true(try_set(test, "game", "time-aware.time-scale", "0"));
    step(test, 60);
    assert_property(test, "main/slow/a", "position.x", "0.25");
    assert_property(test, "main/slow/menu", "position.x", "2");
}

static void a_long_spin_keeps_its_precision(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {top: {motion: {spin: {z: 600.25}}}}");
    start(test);
    step(test, 60);
    assert_property(test, "main/top", "rotation.z", "0.25");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(velocity_and_spin_are_per_second),
        GAME_TEST(time_scale_multiplies_down_to_an_independent_entity),
        GAME_TEST(a_long_spin_keeps_its_precision),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
