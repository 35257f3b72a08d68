// Characters in 3D.
#include "deep.h"

static void walk(fixture *test, const char *from, const char *move, int ticks) {
    set(test, "hero", "position", from);
    set(test, "hero", "kinematic-body.velocity", "[0, 0, 0]");
    set(test, "hero", "character.move", move);
    step(test, ticks);
}

static void a_character_keeps_to_the_ground_and_slides_along_walls(void **state) {
    fixture *test = *state;
    play(test,
         FLOOR HERO(
             "[0, 0.8, 0]") "  slope: {position: [0, 1, -3], rotation: {y: 0.25}, static-body: {shape: {ramp: [4, 2, "
                            "2]}}}\n"
                            "  cliff: {position: [10, 2, 0], static-body: {shape: {ramp: [2, 4, 2]}}}\n"
                            "  kerb: {position: [20, 0.1, 3], static-body: {shape: {box: [2, 0.2, 4]}}}\n"
                            "  stair: {position: [25, 0.1, 3], static-body: {shape: {mesh: {box: [2, 0.2, 4]}}}}\n"
                            "  wall: {position: [30, 1, 0], static-body: {shape: {box: [1, 2, 20]}}}\n"
                            "  end: {position: [30, 1, 5], static-body: {shape: {box: [8, 2, 1]}}}\n"
                            "  mat: {position: [20, 0.3, 3], trigger-region: {shape: {cylinder: [1.5, 0.2]}}}\n");
    walk(test, "[0, 0.8, 0]", "[0, 0, -1]", 60);
    assert_property(test, "main/hero", "character", "{ground: main/slope, ground-normal: [0, 0.894, 0.447]}");
    set(test, "hero", "character.move", "[0, 0, 0]");
    step(test, 5);
    dio_vec3 stood = place(test, "hero");
    step(test, 10);
    assert_true(stood.y > 2);
    assert_at(test, "hero", 0, stood.y, stood.z, 1e-4);
    walk(test, "[8, 0.8, 0]", "[1, 0, 0]", 30);
    assert_at(test, "hero", 8.8, 0.8, 0, 0.05);
    walk(test, "[20, 0.8, 0]", "[0, 0, 1]", 40);
    assert_at(test, "hero", 20, 1, 2.55, 0.1);
    assert_property(test, "main/mat", "trigger-region.inside", "[main/hero]");
    walk(test, "[25, 0.8, 0]", "[0, 0, 1]", 40);
    assert_at(test, "hero", 25, 1, 2.55, 0.1);
    walk(test, "[29, 0.8, 2]", "[1, 0, 1]", 70);
    assert_at(test, "hero", 29.2, 0.8, 4.2, 0.01);
    assert_true(hero(test)->on_wall && hero(test)->on_ground);
}

static void a_character_jumps_rides_and_pushes(void **state) {
    fixture *test = *state;
    play(test, FLOOR HERO("[0, 0.8, 0]") "  crate: {position: [0, 0.5, 1.5], dynamic-body: {" CRATE "}}\n"
                                         "  raft: {position: [10, 1, 0], kinematic-body: {shape: {box: [4, 0.2, 4]}}}\n"
                                         "  load: {position: [9, 1.6, 0], dynamic-body: {" CRATE "}}\n");
    step(test, 3);
    set(test, "hero", "character.jump", "true");
    step(test, 23);
    assert_near(place(test, "hero").y, 3.3, 0.02);
    step(test, 30);
    assert_true(sleeps(test, "crate") && sleeps(test, "load"));
    assert_property(test, "main/raft", "kinematic-body.contacts[0].entity", "main/load");
    walk(test, "[0, 0.8, 0]", "[0, 0, 1]", 40);
    assert_true(place(test, "crate").z > 2.8);
    walk(test, "[11, 1.9, 0]", "[0, 0, 0]", 3);
    set(test, "raft", "kinematic-body.velocity", "[0, 0.5, 0]");
    set(test, "raft", "kinematic-body.spin", "[0, 0.125, 0]");
    step(test, 120);
    assert_at(test, "hero", 10, 2.9, -1, 0.02);
    assert_at(test, "load", 10, 2.6, 1, 0.1);
}

int run_deep_character_tests(void) {
    const struct CMUnitTest tests[] = {GAME_TEST(a_character_keeps_to_the_ground_and_slides_along_walls),
                                       GAME_TEST(a_character_jumps_rides_and_pushes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
