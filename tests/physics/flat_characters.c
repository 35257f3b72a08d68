// Characters in 2D.
#include "flat.h"

static double jump_height(fixture *test, int held_ticks) {
    double from = place(test, "hero").y, highest = from;
    for (int i = 0; i < 50; i++) {
        set(test, "hero", "character.jump", i < held_ticks ? "true" : "false");
        step(test, 1);
        highest = fmax(highest, place(test, "hero").y);
    }
    return highest - from;
}

static void a_character_jumps_as_players_expect(void **state) {
    fixture *test = *state;
    play(test,
         FLOOR HERO("[0, 0.5]", CRATE) "  roof: {position: [10, 2.5], static-body: {" CRATE "}}\n"
                                       "  shelf: {position: [20, 1.5], static-body: {" CRATE ", one-way: yes}}\n");
    step(test, 2);
    assert_near(jump_height(test, 49), 2.5, 0.02);
    assert_true(jump_height(test, 3) < 1.2 && hero(test)->on_ground);
    set(test, "hero", "position.x", "10");
    assert_near(jump_height(test, 49), 1, 0.02);
    set(test, "hero", "position.x", "20");
    jump_height(test, 49);
    assert_property(test, "main/hero", "character.ground", "main/shelf");
    set(test, "hero", "character.drop", "true");
    step(test, 1);
    set(test, "hero", "character.drop", "false");
    step(test, 13);
    assert_false(hero(test)->on_ground);
    assert_true(place(test, "hero").y + jump_height(test, 49) > 2.9); // pressed just before it lands
    set(test, "hero", "character.move.x", "1");
    while (hero(test)->on_ground)
        step(test, 1);
    step(test, 3);
    assert_true(jump_height(test, 49) > 2.4); // and just after the ledge
}

static void a_character_keeps_to_the_ground(void **state) {
    fixture *test = *state;
    const char *const heroes[] = {HERO("[0, 0.5]", CRATE), HERO("[0, 0.5]", "shape: {capsule: [0.3, 1]}")};
    for (size_t i = 0; i < DIO_COUNT(heroes); i++) {
        play(test, dio_arena_format(
                       &test->arena, "%s%s", heroes[i],
                       FLOOR "  hill: {position: [2, 0], static-body: {shape: {polygon: [[0,0],[7,0],[5,2],[2,2]]}}}\n"
                             "  kerb: {position: [12, 0], static-body: {shape: {box: [2, 0.4]}}}\n"
                             "  cliff: {position: [16, 0], static-body: {shape: {triangle: [[0,0],[2,0],[2,5]]}}}\n"));
        step(test, 2);
        set(test, "hero", "character.move.x", "1");
        for (int tick = 0; tick < 180; tick++) {
            step(test, 1);
            if (!hero(test)->on_ground || (hero(test)->on_wall && place(test, "hero").x < 15))
                fail_msg("hero %zu stumbles at x = %g", i, place(test, "hero").x);
        }
        assert_true(hero(test)->on_wall);
        assert_near(place(test, "hero").x, 15.65, 0.2);
        assert_near(place(test, "hero").y, 0.5, 0.01);
        set(test, "hero", "character.move.x", "0");
        set(test, "hero", "position", "[3, 3]");
        step(test, 40);
        assert_near(place(test, "hero").x, 3, 1e-4);
    }
}

static void a_character_rides_and_pushes(void **state) {
    fixture *test = *state;
    play(test, FLOOR HERO("[0, 3]", CRATE) "  lift: {position: [0, 1], kinematic-body: {shape: {box: [9, 0.2]}, "
                                           "one-way: yes, velocity: [1, 3]}}\n"
                                           "  crate: {position: [-20, 0.5], dynamic-body: {" CRATE "}}\n");
    step(test, 30);
    const char *velocities[] = {"[1, 3]", "[-4, -9]", "[6, 0]"};
    for (size_t i = 0; i < DIO_COUNT(velocities); i++) {
        float along = place(test, "hero").x - place(test, "lift").x;
        set(test, "lift", "kinematic-body.velocity", velocities[i]);
        step(test, 15);
        assert_near(place(test, "hero").x - place(test, "lift").x, along, 0.001);
        assert_near(place(test, "hero").y - place(test, "lift").y, 0.6, 0.01);
    }
    set(test, "hero", "position", "[-18, 0.5]");
    set(test, "hero", "character.move.x", "-1");
    step(test, 60);
    assert_true(place(test, "crate").x < -24);
    assert_near(place(test, "hero").x - place(test, "crate").x, 1, 0.1);
    set(test, "hero", "character", "{gravity-scale: 0, move: [-0.7, -0.7]}");
    set(test, "hero", "position", "[40, 1]");
    step(test, 30);
    assert_near(place(test, "hero").y, 0.5, 0.01);
    assert_true(place(test, "hero").x < 38);
}

int run_flat_character_tests(void) {
    const struct CMUnitTest tests[] = {GAME_TEST(a_character_jumps_as_players_expect),
                                       GAME_TEST(a_character_keeps_to_the_ground),
                                       GAME_TEST(a_character_rides_and_pushes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
