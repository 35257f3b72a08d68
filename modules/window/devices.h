// SDL's events as the game's controls.
#pragma once

#include <diorama/input.h>

#include <SDL.h>

enum { FINGER_COUNT = 2, PAD_CONTROLS = SDL_CONTROLLER_AXIS_MAX + SDL_CONTROLLER_BUTTON_MAX };

typedef struct pad {
    SDL_GameController *controller;
    SDL_JoystickID id;
    float values[PAD_CONTROLS]; // axes, then buttons
} pad;

typedef struct finger {
    SDL_TouchID screen;
    SDL_FingerID id;
    bool down;
} finger;

typedef struct devices {
    dio_game *game;
    SDL_Window *window;
    DIO_ARRAY(pad) pads;
    finger fingers[FINGER_COUNT];
    bool captured; // the mouse
} devices;

void devices_open(devices *self, dio_game *game, SDL_Window *window);
// Accepts devices that are still zeroed.
void devices_close(devices *self);
// Captures the mouse, or lets it go, as the game asks.
void devices_follow_game(devices *self);
void devices_handle(devices *self, const SDL_Event *event);

// keys.c
// The control for a place on the keyboard, or null.
const char *key_control(SDL_Scancode key);
