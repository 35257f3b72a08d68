// Input. Devices report controls, such as `key.space`; game.yml binds those to actions; and a tick begins by turning
// what has come in into `user-input` and `action` events. All input takes this one way in.
#pragma once

#include <diorama/game.h>

DIO_BEGIN_API

// The name of each control that there is; null past the last.
const char *dio_control_at(uint32_t index);
// Says that a control has a new value, which counts from the next tick. Keys and buttons are 0 or 1; a pad's axes run
// from -1 to 1 with up positive, and its triggers from 0 to 1; `mouse.x`, `mouse.y` and a touch's place run from -1
// to 1 across the window, with up positive; the wheel counts notches, and returns to 0 by itself.
bool dio_input(dio_game *game, const char *control, float value, dio_diagnostics *diagnostics);
// In pixels: what the controls `window.width` and `window.height` say, or until they do, what config.yml says. Since
// it comes in as input, play that depends on it can be recorded.
dio_vec2 dio_window_size(const dio_game *game);
// The value that a control has in this tick, whoever takes it; zero for a name that is no control's.
float dio_control_value(const dio_game *game, const char *name);
// Holds an action at a value as if a control did, until it is given zero. Tests and recordings of intent use this.
bool dio_drive_action(dio_game *game, const char *action, dio_vec2 value, dio_diagnostics *diagnostics);

typedef enum dio_action_type { DIO_BUTTON, DIO_AXIS, DIO_STICK, DIO_TOUCH } dio_action_type;

typedef struct dio_action {
    const char *name;
    dio_action_type type;
    dio_vec2 value; // only a stick and a touch use y
    bool pressed;
    bool just_pressed, just_released; // in this tick
} dio_action;

// The action as it is in this tick; null, with an error, if the game has none of that name.
const dio_action *dio_find_action(const dio_game *game, const char *name, dio_diagnostics *diagnostics);
const dio_action *dio_action_at(const dio_game *game, uint32_t index);

// An action with a `context` works only while that is pushed. It then takes its controls away from the actions of the
// contexts under it, and from those that have none.
bool dio_push_context(dio_game *game, const char *context, dio_diagnostics *diagnostics);
// Takes the context off wherever it is. Returns whether it was there.
bool dio_pop_context(dio_game *game, const char *context);

// Bindings are written as in game.yml, and last until the action is next bound.
const dio_node *dio_action_bindings(const dio_game *game, const char *name, dio_diagnostics *diagnostics);
// Null returns to the default. The choice is stored in the user's folder, if the game has one.
bool dio_bind_action(dio_game *game, const char *name, const dio_node *chosen, dio_diagnostics *diagnostics);

DIO_END_API
