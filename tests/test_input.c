#include "fixture.h"

#include <diorama/events.h>
#include <diorama/input.h>

#include <math.h>
#include <string.h>
#include <unistd.h>

static const char *const settings = "game:\n"
                                    "  name: ../Odd/Name\n"
                                    "  scenes: [{source: main.yml}]\n"
                                    "  input:\n"
                                    "    jump: {type: button, default: [key.space, pad.a, pad.right-trigger]}\n"
                                    "    move: {type: axis, default: [[key.a, key.d], pad.left-x]}\n"
                                    "    aim: {type: stick, dead-zone: 0.5, default: [pad.right-stick,"
                                    " [key.left, key.right, key.down, key.up]]}\n"
                                    "    point: {type: touch, default: [touch, mouse.left]}\n"
                                    "    zoom: {type: axis, default: mouse.wheel}\n"
                                    "    accept: {type: button, context: menu, default: key.space}\n";

static void start_with_actions(fixture *test) {
    put(test, "game.yml", settings);
    put(test, "main.yml",
        "scene: {e: {tally: {}, health: {hp: 0}, triggers: {action: [increase: {tally.n: 1}],"
        " user-input: [increase: {health.hp: 1}]}}}");
    start(test);
}

static void feed(fixture *test, const char *control, float value) {
    assert_true(dio_input(test->game, control, value, &test->diagnostics));
}

static dio_action after(fixture *test, const char *control, float value, const char *action) {
    feed(test, control, value);
    step(test, 1);
    return *dio_find_action(test->game, action, &test->diagnostics);
}

static void a_button_is_held_by_any_of_its_controls(void **state) {
    fixture *test = *state;
    start_with_actions(test);
    assert_true(after(test, "key.space", 1, "jump").just_pressed);
    assert_false(after(test, "pad.a", 1, "jump").just_pressed);
    assert_true(after(test, "key.space", 0, "jump").pressed);
    assert_true(after(test, "pad.a", 0, "jump").just_released);
    assert_property(test, "main/e", "tally.n", "2");
    assert_property(test, "main/e", "health.hp", "4");
    assert_false(after(test, "pad.right-trigger", 0.4F, "jump").pressed);
    assert_true(after(test, "pad.right-trigger", 0.6F, "jump").pressed);
}

static void a_tap_between_two_ticks_is_not_lost(void **state) {
    fixture *test = *state;
    start_with_actions(test);
    feed(test, "KEY.Space", 1);
    dio_action jump = after(test, "key.space", 0, "jump");
    assert_true(jump.just_pressed && jump.just_released && !jump.pressed);
    assert_property(test, "main/e", "tally.n", "2");
}

static void axes_and_sticks_have_dead_zones(void **state) {
    fixture *test = *state;
    start_with_actions(test);
    assert_true(after(test, "key.a", 1, "move").value.x == -1);
    assert_true(after(test, "key.d", 1, "move").value.x == 0);
    assert_true(after(test, "pad.left-x", 0.1F, "move").value.x == 0);
    assert_true(after(test, "pad.left-x", 0.75F, "move").value.x == 0.75F);
    assert_false(after(test, "pad.right-x", 0.4F, "aim").pressed);
    assert_true(after(test, "pad.right-y", -0.4F, "aim").value.y == -0.4F);
    feed(test, "key.up", 1);
    dio_vec2 diagonal = after(test, "key.left", 1, "aim").value;
    assert_float_equal(diagonal.x, -sqrtf(0.5F), 0.001);
    assert_float_equal(diagonal.y, sqrtf(0.5F), 0.001);
}

static void a_touch_has_a_place_and_a_wheel_returns(void **state) {
    fixture *test = *state;
    start_with_actions(test);
    assert_false(after(test, "touch.x", 0.5F, "point").pressed);
    assert_true(after(test, "touch.down", 1, "point").value.x == 0.5F);
    dio_action ended = after(test, "touch.down", 0, "point");
    assert_true(ended.just_released && ended.value.x == 0.5F);
    feed(test, "mouse.wheel", 1);
    assert_true(after(test, "mouse.wheel", 2, "zoom").value.x == 3);
    assert_true(after(test, "key.q", 1, "zoom").value.x == 0);
}

static void a_context_consumes_its_controls(void **state) {
    fixture *test = *state;
    start_with_actions(test);
    assert_false(after(test, "key.space", 1, "accept").pressed);
    assert_true(dio_push_context(test->game, "menu", &test->diagnostics));
    assert_false(after(test, "key.q", 1, "jump").pressed);
    // A key that was held when the menu opened must be pressed anew.
    assert_false(after(test, "key.q", 0, "accept").pressed);
    feed(test, "key.space", 0);
    assert_true(after(test, "key.space", 1, "accept").pressed);
    assert_false(after(test, "key.q", 1, "jump").pressed);
    assert_true(after(test, "key.d", 1, "move").pressed);
    assert_true(dio_pop_context(test->game, "menu"));
    assert_false(after(test, "key.q", 0, "jump").pressed);
    feed(test, "key.space", 0);
    assert_true(after(test, "key.space", 1, "jump").pressed);
    assert_false(dio_push_context(test->game, "mneu", &test->diagnostics));
    assert_fault(test, DIO_UNKNOWN_NAME, "did you mean 'menu'");
}

static void rebinding_lasts_in_the_users_folder(void **state) {
    fixture *test = *state;
    test->desc.user_folder = path_of(test, "user");
    start_with_actions(test);
    assert_false(dio_bind_action(test->game, "jump", yaml(test, "key.spaec"), &test->diagnostics));
    assert_true(dio_bind_action(test->game, "jump", yaml(test, "[key.j]"), &test->diagnostics));
    assert_contains(contents(test, "user/_._Odd_Name/input.yml"), "key.j");
    start(test);
    assert_false(after(test, "key.space", 1, "jump").pressed);
    assert_true(after(test, "key.j", 1, "jump").pressed);
    assert_true(dio_bind_action(test->game, "jump", NULL, &test->diagnostics));
    start(test);
    assert_true(after(test, "key.space", 1, "jump").pressed);
}

static void stored_bindings_that_do_not_fit_are_kept_and_passed_over(void **state) {
    fixture *test = *state;
    test->desc.user_folder = path_of(test, "user");
    put(test, "user/_._Odd_Name/input.yml", "fly: key.f\nmove: [[key.j, key.l]]\n");
    start_with_actions(test);
    assert_fault(test, DIO_BAD_USER_SETTING, "input.yml:1");
    assert_true(after(test, "key.l", 1, "move").value.x == 1);
    assert_true(dio_bind_action(test->game, "jump", yaml(test, "key.j"), &test->diagnostics));
    assert_contains(contents(test, "user/_._Odd_Name/input.yml"), "fly");
}

static void stored_bindings_that_cannot_be_read_are_left_alone(void **state) {
    fixture *test = *state;
    test->desc.user_folder = path_of(test, "user");
    const char *stored = path_of(test, "user/_._Odd_Name/input.yml");
    put(test, "user/_._Odd_Name/input.yml", "jump: key.j\n");
    // Unlike a lack of permission, its size stops any user.
    assert_int_equal(truncate(stored, DIO_MAX_FILE_BYTES + 1), 0);
    start_with_actions(test);
    assert_fault(test, DIO_BAD_USER_SETTING, "cannot read");
    assert_false(dio_bind_action(test->game, "jump", yaml(test, "key.k"), &test->diagnostics));
    assert_int_equal(truncate(stored, strlen("jump: key.j")), 0);
    assert_string_equal(contents(test, "user/_._Odd_Name/input.yml"), "jump: key.j");
}

static void wrong_controls_are_errors(void **state) {
    fixture *test = *state;
    start_with_actions(test);
    assert_false(dio_input(test->game, "key.space", NAN, &test->diagnostics));
    put(test, "game.yml", "game:\n  input:\n    a: {default: key.spaec}\n    b: {type: axis, default: [[key.a]]}");
    assert_false(check(test));
    assert_fault(test, DIO_UNKNOWN_NAME, "game.yml:3:");
    assert_fault(test, DIO_UNKNOWN_NAME, "did you mean 'key.space'");
    assert_fault(test, DIO_WRONG_TYPE, "game.yml:4:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_button_is_held_by_any_of_its_controls),
        GAME_TEST(a_tap_between_two_ticks_is_not_lost),
        GAME_TEST(axes_and_sticks_have_dead_zones),
        GAME_TEST(a_touch_has_a_place_and_a_wheel_returns),
        GAME_TEST(a_context_consumes_its_controls),
        GAME_TEST(rebinding_lasts_in_the_users_folder),
        GAME_TEST(stored_bindings_that_do_not_fit_are_kept_and_passed_over),
        GAME_TEST(stored_bindings_that_cannot_be_read_are_left_alone),
        GAME_TEST(wrong_controls_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
