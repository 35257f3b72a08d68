#include "devices.h"

#include <diorama/query.h>

#include <math.h>
#include <stdlib.h>

enum { FIRST_PAD_BUTTON = SDL_CONTROLLER_AXIS_MAX };

// In SDL's order. The paddles and such that come after have no controls.
static const char *const pad_controls[PAD_CONTROLS] = {"pad.left-x",
                                                       "pad.left-y",
                                                       "pad.right-x",
                                                       "pad.right-y",
                                                       "pad.left-trigger",
                                                       "pad.right-trigger",
                                                       "pad.a",
                                                       "pad.b",
                                                       "pad.x",
                                                       "pad.y",
                                                       "pad.back",
                                                       "pad.guide",
                                                       "pad.start",
                                                       "pad.left-stick",
                                                       "pad.right-stick",
                                                       "pad.left-shoulder",
                                                       "pad.right-shoulder",
                                                       "pad.up",
                                                       "pad.down",
                                                       "pad.left",
                                                       "pad.right"};

static const char *const mouse_buttons[] = {[SDL_BUTTON_LEFT] = "mouse.left",
                                            [SDL_BUTTON_MIDDLE] = "mouse.middle",
                                            [SDL_BUTTON_RIGHT] = "mouse.right",
                                            [SDL_BUTTON_X1] = "mouse.back",
                                            [SDL_BUTTON_X2] = "mouse.forward"};

static const struct {
    const char *x, *y, *down;
} finger_controls[FINGER_COUNT] = {{"touch.x", "touch.y", "touch.down"}, {"touch2.x", "touch2.y", "touch2.down"}};

static void report(const devices *self, const char *control, float value) {
    dio_diagnostics diagnostics = {0};
    if (control && !dio_input(self->game, control, value, &diagnostics))
        dio_log_diagnostics(self->game, &diagnostics);
}

// The pointer is in the middle of its pixel.
static void move_mouse(const devices *self, int x, int y) {
    if (self->captured)
        return;
    int width = 1, height = 1;
    SDL_GetWindowSize(self->window, &width, &height);
    report(self, "mouse.x", (float)(2 * x + 1) / (float)width - 1);
    report(self, "mouse.y", 1 - (float)(2 * y + 1) / (float)height);
}

static void slide_mouse(const devices *self, const SDL_MouseMotionEvent *event) {
    move_mouse(self, event->x, event->y);
    if (self->captured && event->xrel)
        report(self, "mouse.move-x", (float)event->xrel);
    if (self->captured && event->yrel)
        report(self, "mouse.move-y", (float)-event->yrel);
}

static void press_mouse(const devices *self, const SDL_MouseButtonEvent *event) {
    move_mouse(self, event->x, event->y);
    if (event->button < DIO_COUNT(mouse_buttons))
        report(self, mouse_buttons[event->button], (float)(event->state == SDL_PRESSED));
}

static void turn_wheel(const devices *self, const SDL_MouseWheelEvent *event) {
    if (event->x)
        report(self, "mouse.wheel-x", (float)event->x);
    if (event->y)
        report(self, "mouse.wheel-y", (float)event->y);
}

// A finger keeps its controls until it is lifted, and one that finds none free is passed over.
static void touch(devices *self, const SDL_TouchFingerEvent *event) {
    for (int i = 0; i < FINGER_COUNT; i++) {
        finger *held = &self->fingers[i];
        bool same = held->down && held->screen == event->touchId && held->id == event->fingerId;
        if (!same && (held->down || event->type != SDL_FINGERDOWN))
            continue;
        *held = (finger){event->touchId, event->fingerId, event->type != SDL_FINGERUP};
        report(self, finger_controls[i].x, 2 * event->x - 1);
        report(self, finger_controls[i].y, 1 - 2 * event->y);
        report(self, finger_controls[i].down, held->down);
        return;
    }
}

static pad *find_pad(const devices *self, SDL_JoystickID id) {
    for (uint32_t i = 0; i < self->pads.count; i++)
        if (self->pads.items[i].id == id)
            return &self->pads.items[i];
    return NULL;
}

// All pads work the same controls. The one that is pushed furthest counts, so an idle one cannot cancel another.
static void move_pad(const devices *self, pad *moved, int control, float value) {
    if (!moved || control >= PAD_CONTROLS || moved->values[control] == value)
        return;
    moved->values[control] = value;
    for (uint32_t i = 0; i < self->pads.count; i++)
        if (fabsf(self->pads.items[i].values[control]) > fabsf(value))
            value = self->pads.items[i].values[control];
    report(self, pad_controls[control], value);
}

static void move_pad_axis(const devices *self, const SDL_ControllerAxisEvent *event) {
    bool points_down = event->axis == SDL_CONTROLLER_AXIS_LEFTY || event->axis == SDL_CONTROLLER_AXIS_RIGHTY;
    move_pad(self, find_pad(self, event->which), event->axis,
             (float)(points_down ? -event->value : event->value) / SDL_JOYSTICK_AXIS_MAX);
}

static void plug_pad(devices *self, int index) {
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
    SDL_GameController *controller = find_pad(self, id) ? NULL : SDL_GameControllerOpen(index);
    if (controller)
        DIO_PUSH(&self->pads, (pad){.controller = controller, .id = id});
}

static void unplug_pad(devices *self, pad *gone) {
    if (!gone)
        return;
    for (int control = 0; control < PAD_CONTROLS; control++)
        move_pad(self, gone, control, 0);
    SDL_GameControllerClose(gone->controller);
    *gone = self->pads.items[--self->pads.count];
}

void devices_open(devices *self, dio_game *game, SDL_Window *window) {
    *self = (devices){.game = game, .window = window};
    // The pads that are there already arrive as if they had just been plugged in.
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        dio_log(game, DIO_LOG_WARN, "gamepads will not work: %s", SDL_GetError());
}

void devices_close(devices *self) {
    for (uint32_t i = 0; i < self->pads.count; i++)
        SDL_GameControllerClose(self->pads.items[i].controller);
    free(self->pads.items);
}

// A held pointer reads as the middle of the window, so that a click picks what the camera faces.
void devices_follow_game(devices *self) {
    const dio_component *capture = dio_schema_component(dio_game_schema(self->game), "std.mouse-capture");
    bool wanted = dio_count(dio_game_world(self->game), capture) > 0;
    if (wanted == self->captured)
        return;
    self->captured = wanted;
    if (SDL_SetRelativeMouseMode(wanted ? SDL_TRUE : SDL_FALSE) != 0)
        dio_log(self->game, DIO_LOG_WARN, "cannot capture the mouse: %s", SDL_GetError());
    if (wanted) {
        report(self, "mouse.x", 0);
        report(self, "mouse.y", 0);
    } else {
        int x = 0, y = 0;
        SDL_GetMouseState(&x, &y);
        move_mouse(self, x, y);
    }
}

void devices_handle(devices *self, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (!event->key.repeat)
            report(self, key_control(event->key.keysym.scancode), (float)(event->type == SDL_KEYDOWN));
        break;
    case SDL_MOUSEMOTION: slide_mouse(self, &event->motion); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: press_mouse(self, &event->button); break;
    case SDL_MOUSEWHEEL: turn_wheel(self, &event->wheel); break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: touch(self, &event->tfinger); break;
    case SDL_CONTROLLERDEVICEADDED: plug_pad(self, event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: unplug_pad(self, find_pad(self, event->cdevice.which)); break;
    case SDL_CONTROLLERAXISMOTION: move_pad_axis(self, &event->caxis); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        move_pad(self, find_pad(self, event->cbutton.which), FIRST_PAD_BUTTON + event->cbutton.button,
                 (float)(event->cbutton.state == SDL_PRESSED));
        break;
    default: break;
    }
}
