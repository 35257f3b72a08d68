// Bodies, joints and queries in 2D. Regions and characters are in physics/.
#include "physics/flat.h"

#include <string.h>

static void structs_match_their_declarations(void **state) {
    fixture *test = *state;
    start(test);
    const struct {
        const char *component, *field;
        size_t offset, size;
    } layouts[] = {{"static-body", "one-way", offsetof(static_body, one_way), sizeof(static_body)},
                   {"dynamic-body", "fixed-rotation", offsetof(dynamic_body, fixed_rotation), sizeof(dynamic_body)},
                   {"kinematic-body", "last-pose", offsetof(kinematic_body, last_pose), sizeof(kinematic_body)},
                   {"trigger-region", "inside", offsetof(trigger_region, inside), sizeof(trigger_region)},
                   {"character", "memory", offsetof(character, memory), sizeof(character)}};
    for (size_t i = 0; i < DIO_COUNT(layouts); i++) {
        const dio_type *type = component(test, layouts[i].component)->value.type;
        assert_int_equal(type->size, layouts[i].size);
        assert_int_equal(dio_type_field(type, layouts[i].field)->offset, layouts[i].offset);
    }
    const dio_schema *schema = dio_game_schema(test->game);
    assert_int_equal(dio_schema_type(schema, "shape")->size, sizeof(dio_shape));
    assert_int_equal(dio_schema_type(schema, "body-contact")->size, sizeof(body_contact));
    assert_int_equal(dio_type_field(dio_schema_type(schema, "joint"), "tied")->offset, offsetof(joint, tied));
}

static void every_shape_comes_to_rest_and_says_so_once(void **state) {
    fixture *test = *state;
    play(test, FLOOR "  ball: {position: [0, 5.5], dynamic-body: {" BALL "}, " LISTENS "}\n"
                     "  crate: {position: [3, 2], dynamic-body: {" CRATE "}, " LISTENS "}\n"
                     "  wedge: {position: [6, 2], dynamic-body: {shape: {triangle: [[-1, 0], [0, 1], [1, 0]]}}}\n"
                     "  pill: {position: [9, 2], rotation: {z: 0.25}, dynamic-body: {shape: {capsule: [0.25, 2]}}}\n"
                     "  arch: {position: [14, 3], dynamic-body: {shape: {polygon: "
                     "[[-2,0],[-1,0],[-1,1],[1,1],[1,0],[2,0],[2,2],[-2,2]]}}}\n"
                     "  mouse: {position: [14, 0.3], dynamic-body: {shape: {circle: 0.3}}}\n"
                     "  egg: {position: [20, 2], scale: [-3, 2], dynamic-body: {" BALL ", offset: [0, 1]}}\n");
    step(test, 150);
    const char *names[] = {"ball", "crate", "wedge", "pill", "arch", "mouse", "egg"};
    const double heights[] = {0.5, 0.5, 0, 0.25, 0, 0.3, -1};
    for (size_t i = 0; i < DIO_COUNT(names); i++)
        assert_near(place(test, names[i]).y, heights[i], 0.01);
    assert_property(test, "main/ball", "note.text", "'collided:floor '");
    assert_property(test, "main/crate", "note.text", "'collided:floor '");
    assert_near(number(test, "ball", "vars.speed"), 9.9, 0.1);
    assert_property(test, "main/ball", "vars.up", "1");
    assert_property(test, "main/ball", "dynamic-body.contacts[0].entity", "main/floor");
}

static void a_tower_stands(void **state) {
    fixture *test = *state;
    dio_text nodes = {0};
    for (int i = 0; i < 10; i++)
        dio_text_format(&nodes, "  c%d: {position: [%g, %g], dynamic-body: {" CRATE "}}\n", i, i % 2 * 0.05,
                        0.5 + i * 1.05);
    dio_text_add(&nodes, FLOOR);
    play(test, nodes.bytes);
    dio_text_free(&nodes);
    step(test, 300);
    assert_near(place(test, "c9").y, 9.5, 0.03);
    assert_near(place(test, "c9").x, 0.05, 0.05);
}

static void materials_and_layers_count(void **state) {
    fixture *test = *state;
    play(test, FLOOR "  rubber: {position: [-9, 4.5], dynamic-body: {" BALL ", bounce: 0.5}}\n"
                     "  rough: {position: [0, 0.5], dynamic-body: {" CRATE ", velocity: [5, 0]}}\n"
                     "  ice: {position: [9, 0.5], dynamic-body: {" CRATE ", velocity: [5, 0], friction: 0}}\n"
                     "  ghost: {position: [-20, 0.5], dynamic-body: {" BALL ", mask: [-default]}}\n"
                     "  feather: {position: [-30, 9], dynamic-body: {" BALL ", damping: 10}}\n"
                     "  moon: {gravity: [0, -1], children: {rock: {position: [-40, 9], dynamic-body: {" BALL
                     ", gravity-scale: 2}}}}\n");
    step(test, 81);
    assert_near(place(test, "rubber").y, 1.5, 0.05);
    assert_near(place(test, "rough").x, 25 / (2 * 0.6 * 9.81), 0.05);
    assert_near(place(test, "ice").x, 9 + 5 * 1.35, 0.01);
    assert_true(place(test, "ghost").y < -5);
    assert_near(number(test, "feather", "dynamic-body.velocity.y"), -1, 0.05);
    assert_near(number(test, "moon/rock", "dynamic-body.velocity.y"), -2.7, 0.01);
}

static void nothing_fast_passes_through(void **state) {
    fixture *test = *state;
    play(test,
         "  wall: {position: [50, 0], static-body: {shape: {box: [0.02, 40]}}}\n"
         "  beam: {position: [25, 0], trigger-region: {shape: {box: [0.02, 1]}}, " LISTENS "}\n"
         "  bullet: {dynamic-body: {shape: {circle: 0.02}, velocity: [2000, 0]}}\n"
         "  dart: {position: [0, 3], dynamic-body: {shape: {box: [0.2, 0.02]}, velocity: [900, 50], fixed-rotation: "
         "yes}}\n"
         "  shot: {position: [0, 30], dynamic-body: {shape: {circle: 0.1}, velocity: [700, 0], gravity-scale: 0}}\n"
         "  can: {position: [20, 30], dynamic-body: {shape: {circle: 0.1}, gravity-scale: 0}}\n"
         "  bat: {position: [0, -30], kinematic-body: {shape: {box: [0.1, 4]}, velocity: [300, 0]}}\n"
         "  ball: {position: [21, -30], dynamic-body: {shape: {circle: 0.1}, gravity-scale: 0}}\n");
    step(test, 10);
    assert_near(place(test, "bullet").x, 49.97, 0.01);
    assert_near(place(test, "dart").x, 49.89, 0.01);
    assert_near(number(test, "can", "dynamic-body.velocity.x"), 350, 1);
    assert_true(place(test, "ball").x > place(test, "bat").x);
    assert_property(test, "main/beam", "note.text", "'region-entered:bullet region-exited:bullet '");
}

static void parents_and_time_are_obeyed(void **state) {
    fixture *test = *state;
    play(test,
         FLOOR "  frame: {position: [9, 4], rotation: {z: 0.25}, scale: [2, 2], children: {ball: {dynamic-body: {" BALL
               "}}}}\n"
               "  cart: {position: [20, 0.5], dynamic-body: {" CRATE ", velocity: [3, 0], friction: 0}, children: {\n"
               "    bumper: {kinematic-body: {" BALL "}}, dropped: {position: [-3, 2], dynamic-body: {" BALL "}}}}\n"
               "  slow: {position: [0, 50], time-aware: {time-scale: 0.5}, dynamic-body: {" BALL "}}\n"
               "  free: {position: [3, 50], time-aware: {independent: yes}, dynamic-body: {" BALL "}}\n");
    step(test, 120);
    assert_near(place(test, "frame/ball").y, 1, 0.01);
    assert_near(place(test, "frame/ball").x, 9, 0.001);
    assert_near(place(test, "cart").x, 26, 0.01);
    assert_near(place(test, "cart/dropped").x, 17, 0.01);
    assert_near(place(test, "slow").y, 50 - 4.905, 0.05);
    assert_true(try_set(test, "game", "time-aware.time-scale", "0"));
    step(test, 30);
    assert_near(place(test, "cart").x, 26, 0.01);
    assert_near(number(test, "slow", "dynamic-body.velocity.y"), -9.81, 0.001);
    assert_near(number(test, "free", "dynamic-body.velocity.y"), -9.81 * 2.5, 0.001);
}

static void platforms_carry_and_let_through(void **state) {
    fixture *test = *state;
    play(test, "  lift: {kinematic-body: {shape: {box: [4, 1]}}, threads: [tween: {property: position, by: [2, 1, 0], "
               "time: 2}]}\n"
               "  crate: {position: [0, 1], dynamic-body: {" CRATE "}}\n"
               "  shelf: {position: [20, 2], static-body: {shape: {box: [4, 0.2]}, one-way: yes}}\n"
               "  ball: {position: [20, 0], dynamic-body: {" BALL ", velocity: [0, 8]}}\n"
               "  tram: {position: [40, 0], kinematic-body: {" CRATE ", velocity: [2, 0]}, " LISTENS "}\n"
               "  post: {position: [42, 0], static-body: {" CRATE "}}\n");
    step(test, 110);
    assert_near(place(test, "crate").x, place(test, "lift").x, 0.15);
    assert_near(place(test, "crate").y, place(test, "lift").y + 1, 0.01);
    assert_near(place(test, "ball").y, 2.6, 0.01);
    assert_property(test, "main/tram", "note.text", "'collided:post '");
}

#define JOINTED                                                                                                        \
    "  pivot: {position: [0, 10]}\n"                                                                                   \
    "  bob: {position: [3, 10], dynamic-body: {" BALL "}, joints: {a: {type: rod, to: entity(main/pivot)}}}\n"         \
    "  lamp: {position: [10, 9], dynamic-body: {" BALL                                                                 \
    "}, joints: {a: {type: rope, to-anchor: [10, 10], length: 2}}}\n"                                                  \
    "  weight: {position: [20, 9], dynamic-body: {" BALL                                                               \
    "}, joints: {a: {type: spring, to-anchor: [20, 10], stiffness: 20, damping: 8}}}\n"                                \
    "  door: {position: [30, 9], dynamic-body: {shape: {box: [2, 0.2]}}, joints: {a: {anchor: [-1, 0], limits: "       \
    "[-30deg, 0]}}}\n"                                                                                                 \
    "  mill: {position: [40, 9], dynamic-body: {" CRATE "}, joints: {a: {motor-speed: 0.5, motor-torque: 50}}}\n"      \
    "  sign: {position: [40.5, 9], dynamic-body: {" CRATE                                                              \
    ", mass: 0.1}, joints: {a: {type: weld, to: entity(main/mill)}}}\n"                                                \
    "  bead: {position: [50, 9], dynamic-body: {" BALL "}, joints: {a: {type: slider, axis: [1, 1]}}}\n"               \
    "  anvil: {position: [60, 9], dynamic-body: {" CRATE ", mass: 9}, joints: {a: {break-force: 50}}, " LISTENS "}\n"

static void joints_hold(void **state) {
    fixture *test = *state;
    play(test, JOINTED);
    step(test, 150);
    assert_near(hypotf(place(test, "bob").x, place(test, "bob").y - 10), 3, 0.02);
    assert_near(place(test, "lamp").y, 8, 0.01);
    assert_near(place(test, "weight").y, 9 - 9.81 / 20, 0.04);
    assert_near(number(test, "door", "rotation.z"), -30.0 / 360, 0.003);
    assert_near(number(test, "mill", "rotation.z"), 0.25, 0.01);
    assert_near(place(test, "sign").y, 9.5, 0.02);
    assert_near(place(test, "bead").x - 50, place(test, "bead").y - 9, 0.01);
    assert_true(place(test, "bead").y < 0 && place(test, "anvil").y < 0);
    assert_property(test, "main/anvil", "note.text", "'joint-broke: '");
    dio_destroy(test->world, entity(test, "main/pivot"));
    step(test, 120);
    assert_true(place(test, "bob").y < 0);
}

static void count_outline(void *count, dio_entity entity, dio_body_kind kind, const dio_polygon *outline) {
    *(int *)count += entity && kind == DIO_STATIC_BODY && outline->count == 4;
}

static void supplied_tiles_have_no_seams(void **state) {
    fixture *test = *state;
    play(test, "  map: {position: [0, -1], static-body: {}}\n" HERO(
                   "[1, 0.5]", CRATE) "  sled: {position: [20, 0.6], dynamic-body: {" CRATE
                                      ", friction: 0, velocity: [3, -5]}}\n"
                                      "  puck: {position: [40, 0.5], dynamic-body: {" BALL
                                      ", friction: 0, velocity: [20, 0], bounce: 0.5}}\n"
                                      "  ball: {position: [99.5, -3], dynamic-body: {" BALL ", velocity: [0, 9]}}\n");
    dio_vec2 corners[100][4];
    dio_polygon tiles[100];
    for (int i = 0; i < 100; i++) {
        float x = (float)i;
        memcpy(corners[i], (dio_vec2[]){{x, 0}, {x, 1}, {x + 1, 1}, {x + 1, 0}}, sizeof corners[i]);
        tiles[i] = (dio_polygon){corners[i], 4, i > 95};
    }
    const dio_physics_service *physics = dio_find_service(test->game, "physics");
    assert_true(physics->set_outlines(physics->state, entity(test, "main/map"), tiles, 100, &test->diagnostics));
    tiles[0].count = 2;
    assert_false(physics->set_outlines(physics->state, entity(test, "main/map"), tiles, 1, &test->diagnostics));
    set(test, "hero", "character.move.x", "1");
    step(test, 120);
    assert_near(place(test, "hero").x, 14.7, 0.2);
    assert_near(place(test, "sled").x, 26, 0.03);
    assert_near(place(test, "puck").x, 80, 0.03);
    assert_property(test, "main/puck", "dynamic-body.velocity", "[20, 0, 0]");
    assert_near(place(test, "ball").y, 0.5, 0.01);
    int count = 0;
    physics->visit_outlines(physics->state, count_outline, &count);
    assert_int_equal(count, 100);
}

static void scripts_ask_and_push(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene:\n" FLOOR "  ball: {position: [0, 3], dynamic-body: {mass: 2, " BALL
        ", layers: [toys], gravity-scale: 0}}\n"
        "  zone: {position: [0, 6], trigger-region: {" CRATE "}}\n"
        "  cup: {position: [9, 1], static-body: {shape: {polygon: "
        "[[-2,3],[-1,3],[-1,1],[1,1],[1,3],[2,3],[2,0],[-2,0]]}}}\n");
    put(test, "tests/physics.lua",
        "test('queries', function()\n"
        "  local ball, floor, top, bottom = game.find('main/ball'), game.find('main/floor'), vec(0, 9), {0, -9}\n"
        "  expect(physics.cast_ray(top, bottom), {entity = ball, point = vec(0, 3.5, 0), normal = vec(0, 1, 0), "
        "distance = 5.5}, 1e-4)\n"
        "  expect(#physics.cast_ray_all(top, bottom, {regions = true}), 3)\n"
        "  expect(physics.cast_ray(top, bottom, {mask = '-toys'}).entity, floor)\n"
        "  for i = 1, 70 do expect(physics.cast_ray(top, bottom, {mask = 'nobody' .. i}), nil) end\n"
        "  floor.static_body.layers = {'ground'}\n"
        "  expect(physics.cast_ray(top, bottom, {mask = {'ground', '-nobody'}}).entity, floor)\n"
        "  expect(physics.cast_ray(top, bottom, {ignore = {ball, floor}}), nil)\n"
        "  expect(physics.cast_ray(ball.position, bottom).entity, floor)\n"
        "  expect(physics.cast_ray({7.5, 1.2}, {20, 1.3}), nil)\n"
        "  expect(physics.cast_shape({box = {4, 1}}, {3, 9}, {3, -9}, {rotation = 0.25}).distance, 7, 1e-4)\n"
        "  expect({#physics.at_point({9, 3}), #physics.at_point({9, 1.5})}, {0, 1})\n"
        "  expect(physics.in_shape({circle = 2}, {0, 1.5}), {floor, ball})\n"
        "  expect({#physics.outline({circle = 2}), physics.outline({triangle = {{0, 0}, {2, 0}, {0, 1}}})[2].x}, {16, "
        "2})\n"
        "  ball.position.x = 30\n"
        "  expect(physics.at_point({30, 3}), {ball})\n"
        "  expect_error(function() physics.cast_ray(top, {0 / 0, 0}) end, 'limit')\n"
        "  expect_error(function() physics.at_point(top, {layers = 1}) end, 'layers')\n"
        "end)\n"
        "test('pushes', function()\n"
        "  local ball = game.find('main/ball')\n"
        "  physics.apply_impulse(ball, {4, 0}, {0, 2.5})\n"
        "  expect({ball.dynamic_body.velocity.x, ball.dynamic_body.spin.z}, {2, 4 / math.pi}, 1e-4)\n"
        "  physics.apply_angular_impulse(ball, -1)\n"
        "  for _ = 1, 60 do physics.apply_force(ball, {0, 6}); physics.apply_torque(ball, -1); step() end\n"
        "  expect({ball.dynamic_body.velocity.y, ball.dynamic_body.spin.z}, {3, 0}, 1e-3)\n"
        "  expect_error(function() physics.apply_force(game.find('main/floor'), {1, 0}) end, 'no dynamic-body')\n"
        "  expect_error(function() physics.apply_impulse(ball, {1 / 0, 0}) end, 'impulse')\n"
        "end)\n");
    if (run_diorama(test, NULL, "test") != 0)
        fail_msg("%s%s", test->output.bytes, test->errors.bytes);
}

static void faults_are_reported_and_never_reach_the_library(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene:\n  a: {static-body: {shape: {polygon: [[0, 0], [4, 3], [4, 0], [0, 1]]}}}\n"
        "  b: {static-body: {" BALL "}, dynamic-body: {" BALL "}}\n"
        "  c: {joints: {a: {}}}\n"
        "  d: {dynamic-body: {}}\n");
    assert_false(check(test));
    assert_fault(test, DIO_OUT_OF_RANGE, "main.yml:2:");
    assert_fault(test, DIO_DUPLICATE, "main.yml:3:");
    assert_fault(test, DIO_MISSING_KEY, "main.yml:4:");
    assert_fault(test, DIO_LIKELY_SLIP, "main.yml:5:");
    play(test, FLOOR "  a: {position: [0, 0.5], dynamic-body: {" BALL "}}\n");
    const size_t offsets[] = {offsetof(moving_body, mass), offsetof(moving_body, velocity),
                              offsetof(moving_body, collider.shape.circle)};
    const char *const faults[] = {"its mass", "its velocity", "zero area"};
    for (size_t i = 0; i < DIO_COUNT(offsets); i++) {
        char *value = dio_edit(test->world, entity(test, "main/a"), component(test, "dynamic-body"));
        *(float *)(value + offsets[i]) = i == 1 ? NAN : 0;
        step(test, 3);
        assert_contains(test->log.bytes, faults[i]);
        assert_null(strstr(strstr(test->log.bytes, faults[i]) + 1, faults[i]));
        set(test, "a", "dynamic-body", "{" BALL "}");
        set(test, "a", "position.y", "0.6");
        step(test, 20);
        assert_near(place(test, "a").y, 0.5, 0.01);
    }
}

static void a_joint_out_of_all_proportion_is_passed_over(void **state) {
    fixture *test = *state;
    play(test, "  mote: {dynamic-body: {shape: {circle: 0.000001}}, joints: {a: {anchor: [100000, 100000]}}}\n");
    step(test, 60);
    assert_near(place(test, "mote").y, -4.9, 0.1);
}

static void a_light_body_bears_a_heavy_one(void **state) {
    fixture *test = *state;
    play(test, FLOOR "  box: {position: [0, 0.5], dynamic-body: {" CRATE "}}\n"
                     "  anvil: {position: [0, 2], dynamic-body: {mass: 100, " CRATE "}}\n");
    step(test, 120);
    assert_near(place(test, "box").y, 0.5, 0.01);
    assert_near(place(test, "anvil").y, 1.5, 0.01);
}

// Some start exactly on top of each other, which is where collision tests are weakest.
static void put_a_heap(fixture *test) {
    static const char *const shapes[] = {"circle: 0.4", "box: [1, 0.6]", "capsule: [0.2, 1]",
                                         "polygon: [[0,0],[1,0],[0.3,0.3],[0,1]]"};
    dio_text nodes = {0};
    uint64_t seed = 7;
    for (int i = 0; i < 24; i++) {
        uint32_t x = random_below(&seed, 3), y = random_below(&seed, 4), shape = random_below(&seed, 4);
        dio_text_format(&nodes,
                        "  b%d: {position: [-1%u, %u.5], dynamic-body: {shape: {%s}, bounce: 0.2}, " LISTENS "}\n", i,
                        x, y, shapes[shape]);
    }
    dio_text_add(&nodes,
                 FLOOR JOINTED HERO("[-6, 3]", CRATE) "  zone: {position: [-11, 1], trigger-region: {" CRATE "}}\n"
                                                      "  lift: {position: [-6, 1], kinematic-body: {" CRATE
                                                      ", velocity: [-2, 0], spin: {z: 0.02}}}\n");
    play(test, nodes.bytes);
    dio_text_free(&nodes);
}

static void a_loaded_or_reloaded_game_goes_on_the_same(void **state) {
    fixture *test = *state;
    put_a_heap(test);
    step(test, 30);
    dio_destroy(test->world, entity(test, "main/b3"));
    assert_goes_on_the_same(test, 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {GAME_TEST(structs_match_their_declarations),
                                       GAME_TEST(every_shape_comes_to_rest_and_says_so_once),
                                       GAME_TEST(a_tower_stands),
                                       GAME_TEST(a_light_body_bears_a_heavy_one),
                                       GAME_TEST(materials_and_layers_count),
                                       GAME_TEST(nothing_fast_passes_through),
                                       GAME_TEST(parents_and_time_are_obeyed),
                                       GAME_TEST(platforms_carry_and_let_through),
                                       GAME_TEST(joints_hold),
                                       GAME_TEST(a_joint_out_of_all_proportion_is_passed_over),
                                       GAME_TEST(supplied_tiles_have_no_seams),
                                       GAME_TEST(scripts_ask_and_push),
                                       GAME_TEST(faults_are_reported_and_never_reach_the_library),
                                       GAME_TEST(a_loaded_or_reloaded_game_goes_on_the_same)};
    return cmocka_run_group_tests(tests, NULL, NULL) + run_region_tests() + run_flat_character_tests();
}
