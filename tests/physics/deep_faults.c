// Bodies in 3D that make no sense, or that meet those in 2D.
#include "deep.h"

#include <string.h>

enum { ROUNDS = 12 };

static void a_capsule_follows_its_scene_and_a_mix_is_reported(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {scenes: [main, flat]}");
    put(test, "flat.yml",
        "scene:\n  floor: {position: [0, 1.5], static-body: {shape: {box: [9, 1]}}}\n"
        "  pill: {position: [0, 3.2, 500], dynamic-body: {shape: {capsule: [0.5, 2]}}}\n");
    play(test, FLOOR "  pill: {position: [0, 3.2, 0], dynamic-body: {shape: {capsule: [0.5, 2]}}}\n");
    assert_clean(test);
    step(test, 60);
    assert_at(test, "pill", 0, 1, 0, 0.01);
    assert_near(dio_world_position(test->world, entity(test, "flat/pill")).y, 3, 0.01);
    assert_null(strstr(dio_text_string(&test->log), "2D"));
    set(test, "pill", "dynamic-body.shape", "{circle: 1}");
    step(test, 2);
    assert_contains(test->log.bytes, "'main/pill' has a shape in 2D and 'main/floor' one in 3D");
    put(test, "main.yml",
        "scene:\n" FLOOR "  a: {dynamic-body: {" BALL "}}\n  b: {dynamic-body: {shape: {circle: 1}}}\n");
    check(test);
    assert_fault(test, DIO_LIKELY_SLIP, "main.yml:4:");
}

static void faults_are_reported_and_never_reach_the_library(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene:\n  a: {static-body: {" BALL ", parts: [shape: {circle: 1}]}}\n"
        "  b: {dynamic-body: {shape: {mesh: {plane: [1, 1]}}}}\n"
        "  c: {scale: [1, 1e9, 1], dynamic-body: {" BALL "}}\n"
        "  d: {dynamic-body: {mass: 1e20, " BALL "}}\n"
        "  e: {dynamic-body: {" BALL "}, joints: {a: {axis: [0, 0, 0]}}}\n"
        "  f: {static-body: {parts: [{" BALL ", scale: [1, 0, 1]}]}}\n"
        "  g: {static-body: {shape: {mesh: {}}}}\n");
    assert_false(check(test));
    for (int line = 2; line <= 8; line++)
        assert_fault(test, DIO_OUT_OF_RANGE, dio_arena_format(&test->arena, "main.yml:%d:", line));
    play(test, FLOOR "  a: {position: [0, 0.5, 0], dynamic-body: {shape: {cylinder: [1, 1]}}}\n");
    dynamic_body *value = dio_edit(test->world, entity(test, "main/a"), component(test, "dynamic-body"));
    value->moving.collider.shape.cylinder.height = NAN;
    step(test, 2);
    assert_contains(test->log.bytes, "zero volume");
}

static const char *pick(uint64_t *seed, const char *const choices[6]) {
    return choices[random_below(seed, 6)];
}

// ODE would abort on most of these.
static void nothing_out_of_proportion_upsets_the_solver(void **state) {
    static const char *const numbers[] = {"0.000001", "0.001", "1", "0.5", "1000", "1e6"};
    static const char *const masses[] = {"0.000001", "0.01", "1", "1", "1e5", "1e14"};
    static const char *const types[] = {"hinge", "weld", "slider", "rod", "spring", "rope"};
    fixture *test = *state;
    for (uint64_t round = 1, seed = 1; round <= ROUNDS; round++) {
        dio_text nodes = {0};
        for (int i = 0; i < 5; i++) {
            const char *shape = random_shape(test, &seed, pick(&seed, numbers)), *given[6];
            for (size_t j = 0; j < DIO_COUNT(given); j++)
                given[j] = pick(&seed, j == 0 ? types : j < 3 ? masses : numbers);
            dio_text_format(
                &nodes,
                "  b%d: {rotation: {x: 0.%d}, dynamic-body: {shape: {%s}, mass: %s, friction: %s, spin: {y: %s}, "
                "fixed-rotation: %s}, joints: {a: {type: %s, to: entity(main/b%d), anchor: [0, %s, 0], "
                "stiffness: %s, motor-speed: 1, motor-torque: %s, collide: yes, broken: %s}}}\n",
                i, i, shape, given[1], given[3], given[4], i == 2 ? "yes" : "no", given[0], (i + 1) % 5, given[5],
                given[2], given[2], round % 3 ? "no" : "yes");
        }
        dio_text_add(&nodes, FLOOR);
        play(test, nodes.bytes);
        dio_text_free(&nodes);
        step(test, 8);
        assert_true(isfinite(place(test, "b0").x + place(test, "b4").y));
    }
}

int run_deep_fault_tests(void) {
    const struct CMUnitTest tests[] = {GAME_TEST(a_capsule_follows_its_scene_and_a_mix_is_reported),
                                       GAME_TEST(faults_are_reported_and_never_reach_the_library),
                                       GAME_TEST(nothing_out_of_proportion_upsets_the_solver)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
