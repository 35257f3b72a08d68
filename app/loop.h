// The loop that plays a game: input, the ticks that are due, a frame.
#pragma once

#include "timings.h"

#include <diorama/audio.h>

typedef struct game_loop {
    dio_game *game;
    const dio_display_functions *library; // null if nothing is drawn
    dio_display *display;
    const dio_speakers_functions *sound;
    dio_speakers *speakers; // null if nothing is heard
    bool has_window;
    bool real_time;      // else each tick follows the last at once
    bool lockstep;       // the variable and render timelines run once a tick even in a window, so that play can repeat
    bool is_replay;      // it stops where the recording does
    uint64_t ticks_left; // after which it stops
    float refresh_rate;  // as the last frame gave it
    timings timings;
} game_loop;

// Returns when the ticks are used up, the window is closed, the game quits, or SIGINT or SIGTERM arrives.
void play(game_loop *self);
// Reloads the game if its files have been edited, and shows in the window what is wrong with them.
void follow_edits(game_loop *self);
// Draws the world, and shows it if there is a window.
void draw_frame(game_loop *self);
