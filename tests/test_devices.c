// Devices that a test machine lacks, as SDL would report them.
#include "fixture.h"

#include "../modules/window/devices.h"

typedef struct rig {
    fixture *test;
    devices devices;
} rig;

// The game has an axis for each control, under the control's name.
static int open_rig(void **state) {
    if (fixture_set_up(state) != 0)
        return -1;
    fixture *test = *state;
    dio_text settings = {0};
    dio_text_add(&settings, "game:\n  input:\n");
    for (uint32_t i = 0; dio_control_at(i); i++)
        dio_text_format(&settings, "    %s: {type: axis, default: %s}\n", dio_control_at(i), dio_control_at(i));
    put(test, "game.yml", settings.bytes);
    dio_text_free(&settings);
    start(test);
    rig *self = *state = dio_arena_allocate(&test->arena, sizeof *self);
    self->test = test;
    devices_open(&self->devices, test->game, NULL);
    return 0;
}

static int close_rig(void **state) {
    rig *self = *state;
    devices_close(&self->devices);
    SDL_Quit();
    *state = self->test;
    return fixture_tear_down(state);
}

static void tick(rig *self) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        devices_handle(&self->devices, &event);
    step(self->test, 1);
}

#define assert_control(self, name, expected)                                                                           \
    assert_float_equal(dio_find_action((self)->test->game, name, &(self)->test->diagnostics)->value.x, expected, 0.01)

static void every_key_can_be_pressed(void **state) {
    rig *self = *state;
    for (int key = 0; key < SDL_NUM_SCANCODES; key++)
        devices_handle(&self->devices,
                       &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = (SDL_Scancode)key}});
    tick(self);
    for (uint32_t i = 0; dio_control_at(i); i++)
        assert_control(self, dio_control_at(i), dio_starts_with(dio_control_at(i), "key."));
    assert_int_equal(self->test->log.length, 0);
}

static void finger_event(rig *self, Uint32 type, SDL_FingerID id, float x, float y) {
    devices_handle(&self->devices, &(SDL_Event){.tfinger = {.type = type, .fingerId = id, .x = x, .y = y}});
    tick(self);
}

static void two_fingers_keep_their_controls(void **state) {
    rig *self = *state;
    finger_event(self, SDL_FINGERDOWN, 7, 0.25F, 0.25F);
    finger_event(self, SDL_FINGERDOWN, 8, 1, 1);
    finger_event(self, SDL_FINGERDOWN, 9, 0, 0);
    assert_control(self, "touch.x", -0.5);
    assert_control(self, "touch.y", 0.5);
    assert_control(self, "touch.down", 1);
    finger_event(self, SDL_FINGERUP, 7, 0.25F, 0.25F);
    finger_event(self, SDL_FINGERMOTION, 9, 0, 0);
    finger_event(self, SDL_FINGERMOTION, 8, 0.75F, 1);
    assert_control(self, "touch.down", 0);
    assert_control(self, "touch2.down", 1);
    assert_control(self, "touch2.x", 0.5);
    assert_control(self, "touch2.y", -1);
}

static SDL_Joystick *plug_in(rig *self) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    tick(self);
    SDL_Joystick *plugged = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    assert_non_null(plugged);
    tick(self);
    return plugged;
}

static void a_pad_has_its_buttons_and_up_is_positive(void **state) {
    static const char *const buttons[][2] = {{"a", "pad.a"},
                                             {"b", "pad.b"},
                                             {"x", "pad.x"},
                                             {"y", "pad.y"},
                                             {"back", "pad.back"},
                                             {"guide", "pad.guide"},
                                             {"start", "pad.start"},
                                             {"leftstick", "pad.left-stick"},
                                             {"rightstick", "pad.right-stick"},
                                             {"leftshoulder", "pad.left-shoulder"},
                                             {"rightshoulder", "pad.right-shoulder"},
                                             {"dpup", "pad.up"},
                                             {"dpdown", "pad.down"},
                                             {"dpleft", "pad.left"},
                                             {"dpright", "pad.right"}};
    rig *self = *state;
    SDL_Joystick *plugged = plug_in(self);
    for (size_t i = 0; i < DIO_COUNT(buttons); i++) {
        assert_control(self, buttons[i][1], 0);
        SDL_JoystickSetVirtualButton(plugged, SDL_GameControllerGetButtonFromString(buttons[i][0]), SDL_PRESSED);
        tick(self);
        assert_control(self, buttons[i][1], 1);
    }
    SDL_JoystickSetVirtualButton(plugged, SDL_CONTROLLER_BUTTON_MISC1, SDL_PRESSED);
    SDL_JoystickSetVirtualAxis(plugged, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(plugged, SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX / 2);
    SDL_JoystickSetVirtualAxis(plugged, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    tick(self);
    assert_control(self, "pad.left-y", 1);
    assert_control(self, "pad.right-x", 0.5);
    assert_control(self, "pad.right-trigger", 1);
}

static void pads_share_the_controls_and_let_go_when_unplugged(void **state) {
    rig *self = *state;
    SDL_Joystick *first = plug_in(self), *second = plug_in(self);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    tick(self);
    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX / 2);
    tick(self);
    assert_control(self, "pad.left-x", -1);
    assert_control(self, "pad.a", 1);
    assert_int_equal(SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1), 0);
    tick(self);
    assert_control(self, "pad.left-x", 0.5);
    assert_control(self, "pad.a", 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_key_can_be_pressed, open_rig, close_rig),
        cmocka_unit_test_setup_teardown(two_fingers_keep_their_controls, open_rig, close_rig),
        cmocka_unit_test_setup_teardown(a_pad_has_its_buttons_and_up_is_positive, open_rig, close_rig),
        cmocka_unit_test_setup_teardown(pads_share_the_controls_and_let_go_when_unplugged, open_rig, close_rig),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
