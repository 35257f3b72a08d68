// Bodies, joints and queries in 3D. Characters, faults and sleep are in physics/.
#include "physics/deep.h"

static void every_solid_comes_to_rest_and_says_so_once(void **state) {
    fixture *test = *state;
    play(test,
         FLOOR "  ball: {position: [0, 3, 7], dynamic-body: {" BALL "}, " LISTENS "}\n"
               "  crate: {position: [3, 2, 0], rotation: [0.02, 0.25, 0.03], dynamic-body: {" CRATE "}}\n"
               "  can: {position: [6, 1.5, 0], rotation: {x: 0.01}, dynamic-body: {shape: {cylinder: [0.5, 1]}}}\n"
               "  log: {position: [9, 1, 0], rotation: {x: 0.25}, dynamic-body: {shape: {cylinder: [0.3, 2]}}}\n"
               "  pill: {position: [12, 1, 0], rotation: {z: 0.25}, dynamic-body: {shape: {capsule: [0.25, 2]}}}\n"
               "  wedge: {position: [15, 1, 0], dynamic-body: {shape: {ramp: [2, 1, 1]}}}\n"
               "  egg: {position: [18, 1, 0], scale: [-3, 0.5, 2], dynamic-body: {" BALL "}}\n"
               "  cone: {position: [22, 2, 0], model: [mesh: {cone: [1, 2]}], dynamic-body: {shape: {mesh: {}}}}\n"
               "  table: {position: [26, 1, 0], dynamic-body: {shape: {box: [3, 0.1, 3]}, offset: [0, 1, 0], parts: ["
               "{shape: {box: [3, 1, 0.1]}, offset: [1, 0.5, 0], rotation: {y: 0.25}}, "
               "{shape: {box: [0.1, 2, 3]}, offset: [-1, 0.5, 0], scale: [1, 0.5, 1]}]}}\n"
               "  mouse: {position: [26, 0.3, 0], dynamic-body: {shape: {sphere: 0.3}}}\n");
    assert_clean(test);
    step(test, 130);
    const char *names[] = {"ball", "crate", "can", "log", "pill", "wedge", "egg", "cone", "table", "mouse"};
    const double heights[] = {0.5, 0.5, 0.5, 0.3, 0.25, 0.5, 0.25, 1, 0, 0.3};
    for (size_t i = 0; i < DIO_COUNT(names); i++) {
        assert_near(place(test, names[i]).y, heights[i], 0.005);
        if (!sleeps(test, names[i]))
            fail_msg("%s is awake", names[i]);
    }
    assert_at(test, "ball", 0, 0.5, 7, 0.005);
    assert_property(test, "main/ball", "note.text", "'collided:floor '");
    assert_near(number(test, "ball", "vars.speed"), 7, 0.1);
    assert_near(number(test, "ball", "vars.up"), 1, 1e-6);
}

static void a_parent_leaves_its_dynamic_child_be(void **state) {
    fixture *test = *state;
    play(test, FLOOR "  top: {position: [0, 9, 0], scale: [-2, 2, 2], dynamic-body: {" BALL ", gravity-scale: 0, "
                     "spin: [0.1, 0.3, 0.2]}, children: {plank: {position: [0, -4.25, 0], "
                     "dynamic-body: {shape: {box: [3, 0.5, 1]}}}}}\n");
    step(test, 45);
    const dio_matrix *matrix = dio_world_matrix(test->world, entity(test, "main/top/plank"));
    assert_at(test, "top/plank", 0, 0.5, 0, 0.005);
    assert_near(matrix->columns[0][0], -2, 1e-4);
    assert_near(matrix->columns[1][1], 2, 1e-4);
}

static void a_tower_stands_and_bears_a_heavy_load(void **state) {
    fixture *test = *state;
    dio_text nodes = {0};
    for (int i = 0; i < 8; i++)
        dio_text_format(&nodes, "  c%d: {position: [0, %d.5, 0], rotation: {y: 0.0%d}, dynamic-body: {" CRATE "}}\n", i,
                        i, i);
    dio_text_add(&nodes, FLOOR "  box: {position: [5, 0.5, 0], dynamic-body: {" CRATE "}}\n"
                               "  anvil: {position: [5, 1.6, 0], dynamic-body: {mass: 100, " CRATE "}}\n");
    play(test, nodes.bytes);
    dio_text_free(&nodes);
    step(test, 70);
    assert_at(test, "c7", 0, 7.5, 0, 0.01);
    assert_at(test, "anvil", 5, 1.5, 0, 0.01);
    assert_true(sleeps(test, "c7"));
    assert_goes_on_the_same(test, 3);
}

static void materials_layers_and_time_count(void **state) {
    fixture *test = *state;
    play(test, FLOOR "  rubber: {position: [0, 2.5, 0], dynamic-body: {" BALL ", bounce: 0.5}}\n"
                     "  sled: {position: [5, 0.5, 0], dynamic-body: {" CRATE ", velocity: [3, 0, 4]}}\n"
                     "  wheel: {position: [10, 0.5, 0], dynamic-body: {" BALL ", velocity: [0, 0, 7]}}\n"
                     "  ghost: {position: [15, 0.5, 0], dynamic-body: {" BALL ", mask: [-default]}}\n"
                     "  slow: {position: [20, 5, 0], time-aware: 0.5, dynamic-body: {" BALL "}}\n"
                     "  top: {position: [25, 5, 0], dynamic-body: {" CRATE ", gravity-scale: 0, spin: {y: 0.4}}}\n");
    step(test, 60);
    assert_near(place(test, "rubber").y, 1, 0.04);
    double slid = 25 / (2 * 0.6 * 9.81);
    assert_at(test, "sled", 5 + slid * 0.6, 0.5, slid * 0.8, 0.03);
    assert_near(number(test, "wheel", "dynamic-body.velocity.z"), 5, 0.02);
    assert_true(place(test, "ghost").y < -4);
    assert_near(place(test, "slow").y, 5 - 9.81 / 8, 0.02);
    assert_property(test, "main/top", "rotation", "[0, 0.4, 0]");
}

static void nothing_fast_passes_through(void **state) {
    fixture *test = *state;
    play(test,
         "  wall: {position: [0, 0, -10], static-body: {shape: {box: [9, 9, 0.02]}}}\n"
         "  sheet: {position: [0, -10, 0], static-body: {shape: {mesh: {plane: [9, 9]}}}}\n"
         "  gate: {position: [0, 0, -5], trigger-region: {shape: {box: [1, 1, 0.02]}}}\n"
         "  shot: {dynamic-body: {shape: {sphere: 0.05}, velocity: [0, 0, -2000], gravity-scale: 0}, " LISTENS "}\n"
         "  brick: {position: [2, 0, 0], dynamic-body: {shape: {box: [0.2, 0.2, 0.2]}, velocity: [0, -900, 0]}}\n"
         "  a: {position: [20, 0, 9], dynamic-body: {" BALL ", velocity: [0, 0, -700], gravity-scale: 0}}\n"
         "  b: {position: [20, 0, -9], dynamic-body: {" BALL ", velocity: [0, 0, 700], gravity-scale: 0}}\n");
    step(test, 20);
    assert_at(test, "shot", 0, 0, -9.94, 0.06);
    assert_near(place(test, "brick").y, -9.9, 0.02);
    assert_true(place(test, "a").z > place(test, "b").z);
    assert_property(test, "main/shot", "note.text", "'collided:wall region-entered:shot region-exited:shot '");
}

static void seams_catch_nothing(void **state) {
    fixture *test = *state;
    play(test, "  sheet: {static-body: {shape: {mesh: {plane: [40, 40]}}, friction: 0}}\n"
               "  a: {position: [-5, 9.5, 0], static-body: {shape: {box: [10, 1, 4]}, friction: 0}}\n"
               "  b: {position: [5, 9.5, 0], static-body: {shape: {box: [10, 1, 4]}, friction: 0}}\n"
               "  sled: {position: [-4, 10.5, 0], dynamic-body: {" CRATE ", velocity: [8, 0, 0]}}\n"
               "  ski: {position: [-4, 0.5, 2], dynamic-body: {" CRATE ", velocity: [8, 0, 0]}}\n"
               "  puck: {position: [-4, 0.5, -2], dynamic-body: {" BALL ", velocity: [8, 0, 0]}}\n");
    step(test, 60);
    assert_at(test, "sled", 4, 10.5, 0, 0.005);
    assert_at(test, "ski", 4, 0.5, 2, 0.005);
    assert_at(test, "puck", 4, 0.5, -2, 0.005);
}

#define JOINTED                                                                                                        \
    "  hook: {position: [0, 9, 0]}\n"                                                                                  \
    "  lamp: {position: [0, 8, 0], dynamic-body: {" BALL                                                               \
    "}, joints: {a: {type: rope, to: entity(main/hook), length: 2}}}\n"                                                \
    "  bob: {position: [0, 9, 3], dynamic-body: {" BALL                                                                \
    ", velocity: [9, 0, 0]}, joints: {a: {type: rod, to-anchor: [0, 9, 6]}}}\n"                                        \
    "  door: {position: [11, 9, 0], dynamic-body: {shape: {box: [2, 2, 0.1]}}, joints: {a: {anchor: [-1, 0, 0], "      \
    "axis: [0, 1, 0], limits: [0, 0.25], motor-speed: 1, motor-torque: 50}}}\n"                                        \
    "  sign: {position: [15, 9, 0], rotation: [0.1, 0.2, 0.3], dynamic-body: {" CRATE                                  \
    "}, joints: {a: {type: weld, anchor: [2, 0, 0]}}}\n"                                                               \
    "  bead: {position: [20, 9, 0], dynamic-body: {" BALL                                                              \
    ", velocity: [1, 1, 1]}, joints: {a: {type: slider, axis: [0, 0, 1]}}}\n"                                          \
    "  weight: {position: [25, 9, 0], dynamic-body: {mass: 2, " BALL                                                   \
    "}, joints: {a: {type: spring, to-anchor: [25, 10, 0], damping: 15}}}\n"                                           \
    "  arm: {position: [31, 9, 0], dynamic-body: {" BALL                                                               \
    ", damping: 9}, joints: {a: {type: ball, anchor: [-1, 0, 0]}}}\n"                                                  \
    "  plum: {position: [35, 9, 0], dynamic-body: {mass: 3, " BALL                                                     \
    "}, joints: {stalk: {type: ball, break-force: 29}}, " LISTENS "}\n"                                                \
    "  pear: {position: [38, 9, 0], dynamic-body: {mass: 3, " BALL                                                     \
    "}, joints: {stalk: {type: ball, break-force: 30}}}\n"

static void joints_hold(void **state) {
    fixture *test = *state;
    play(test, JOINTED);
    step(test, 90);
    assert_at(test, "lamp", 0, 7, 0, 0.01);
    dio_vec3 bob = place(test, "bob"), arm = place(test, "arm");
    assert_near(hypotf(bob.x, hypotf(bob.y - 9, bob.z - 6)), 3, 0.01);
    assert_at(test, "door", 10, 9, -1, 0.01);
    assert_at(test, "sign", 15, 9, 0, 0.01);
    assert_property(test, "main/sign", "rotation", "[0.1, 0.2, 0.3]");
    assert_at(test, "bead", 20, 9, 1.5, 0.01);
    assert_at(test, "weight", 25, 9 - 2 * 9.81 / 50, 0, 0.01);
    assert_near(hypotf(arm.x - 30, arm.y - 9), 1, 0.01);
    assert_true(arm.y < 8.3);
    assert_property(test, "main/plum", "note.text", "'joint-broke: '");
    assert_at(test, "pear", 38, 9, 0, 0.01);
}

static void scripts_ask_and_push(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene:\n" FLOOR "  ball: {position: [0, 3, 5], dynamic-body: {mass: 2, " BALL ", gravity-scale: 0}}\n"
        "  can: {position: [4, 1, 0], static-body: {shape: {cylinder: [1, 2]}}}\n"
        "  sheet: {position: [9, 2, 0], static-body: {shape: {mesh: {plane: [2, 2]}}}}\n");
    put(test, "tests/ask.lua",
        "test('asks', function()\n"
        "  local hit = physics.cast_ray({0, 3, 0}, {0, 3, 9})\n"
        "  expect({hit.entity.id, hit.distance, hit.normal.z}, {'main/ball', 4.5, -1}, 1e-4)\n"
        "  expect(physics.cast_ray({0, 3, 6}, {0, 3, 9}), nil)\n"
        "  hit = physics.cast_ray({4.6, 1, 5}, {4.6, 1, 0})\n"
        "  expect({hit.point.z, hit.normal.x, hit.normal.z}, {0.8, 0.6, 0.8}, 1e-3)\n"
        "  local hits = physics.cast_ray_all({9, 5, 0}, {9, -5, 0})\n"
        "  expect({#hits, hits[1].point.y, hits[1].normal.y, hits[2].distance}, {2, 2, 1, 5}, 1e-4)\n"
        "  hit = physics.cast_shape({box = {1, 1, 4}}, {20, 5, 0}, {20, 0, 0}, {rotation = {0.25, 0, 0}})\n"
        "  expect(hit.distance, 3, 1e-4)\n"
        "  expect(physics.cast_shape({capsule = {0.5, 2}}, {20, 5, 0}, {20, 0, 0}).distance, 4, 1e-4)\n"
        "  expect({#physics.at_point({4, 1, 0.9}), #physics.at_point({4.8, 1, 0.8})}, {1, 0})\n"
        "  expect(#physics.in_shape({sphere = 3.1}, {0, 3, 3}), 2)\n"
        "  expect_error(function() physics.in_shape({circle = 1}, {0, 0}) end, 'in 2D')\n"
        "end)\n"
        "test('pushes', function()\n"
        "  local body = game.find('main/ball').dynamic_body\n"
        "  physics.apply_impulse(game.find('main/ball'), {0, 0, 4}, {0, 3.5, 5})\n"
        "  expect({body.velocity.z, body.spin.x}, {2, 5 / math.pi}, 0.01)\n"
        "  physics.apply_angular_impulse(game.find('main/ball'), {-2, 0, 0})\n"
        "  expect(body.spin.x, 0, 1e-4)\n"
        "end)\n");
    if (run_diorama(test, NULL, "test") != 0)
        fail_msg("%s%s", test->output.bytes, test->errors.bytes);
}

static void count_edge(void *context, dio_entity entity, dio_body_kind kind, dio_vec3 from, dio_vec3 to) {
    (void)entity;
    *(float *)context +=
        kind == DIO_STATIC_BODY ? fabsf(from.x - to.x) + fabsf(from.y - to.y) + fabsf(from.z - to.z) : 0;
}

static void a_mesh_follows_its_model_and_has_edges(void **state) {
    fixture *test = *state;
    play(test,
         FLOOR "  rock: {position: [0, 0.5, 0], model: [mesh: {box: [1, 1, 1]}], dynamic-body: {shape: {mesh: {}}}}\n");
    step(test, 40);
    set(test, "rock", "model", "[mesh: {box: [1, 0.5, 1]}]");
    step(test, 30);
    assert_at(test, "rock", 0, 0.25, 0, 0.005);
    const dio_physics_service *physics = dio_find_service(test->game, "physics");
    float length = 0;
    physics->visit_edges(physics->state, count_edge, &length);
    assert_near(length, 4 * 401, 0.01);
}

// The heap is too large for the exact solver. It begins from saved impulses, or with a joint from ODE's random numbers.
static void a_loaded_or_reloaded_game_goes_on_the_same(void **state) {
    fixture *test = *state;
    dio_text nodes = {0};
    uint64_t seed = 7;
    for (int i = 0; i < 24; i++)
        dio_text_format(&nodes, "  b%d: {position: [%d, %d.5, 2%d], dynamic-body: {shape: {%s}, bounce: 0.2}}\n", i,
                        i % 2, i / 8, i / 2 % 2, random_shape(test, &seed, "0.7"));
    dio_text_add(&nodes, FLOOR JOINTED HERO("[-6, 3, 0]") "  lift: {position: [-6, 1, 0], kinematic-body: {" CRATE
                                                          ", velocity: [0, 0, 1], spin: [0.01, 0.02, 0]}}\n");
    play(test, nodes.bytes);
    dio_text_free(&nodes);
    step(test, 10);
    dio_destroy(test->world, entity(test, "main/b3"));
    assert_goes_on_the_same(test, 4);
    set(test, "b0", "joints", "{a: {type: rope, to: entity(main/b1)}}");
    assert_goes_on_the_same(test, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {GAME_TEST(every_solid_comes_to_rest_and_says_so_once),
                                       GAME_TEST(a_parent_leaves_its_dynamic_child_be),
                                       GAME_TEST(a_tower_stands_and_bears_a_heavy_load),
                                       GAME_TEST(materials_layers_and_time_count),
                                       GAME_TEST(nothing_fast_passes_through),
                                       GAME_TEST(seams_catch_nothing),
                                       GAME_TEST(joints_hold),
                                       GAME_TEST(scripts_ask_and_push),
                                       GAME_TEST(a_mesh_follows_its_model_and_has_edges),
                                       GAME_TEST(a_loaded_or_reloaded_game_goes_on_the_same)};
    return cmocka_run_group_tests(tests, NULL, NULL) + run_deep_character_tests() + run_deep_fault_tests() +
           run_sleep_tests();
}
