// The loop that plays a game: input, the ticks that are due, a frame.
#pragma once

#include "timings.h"

#include <diorama/audio.h>

// Somebody who looks on, as the editor does.
typedef struct loop_visitor {
    bool (*visit)(void *state); // before each frame's ticks; returns false to hold them back
    void (*note_tick)(void *state, double seconds);
    void (*note_draw)(void *state, double seconds);
} loop_visitor;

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
    const loop_visitor *visitor; // or null
    void *visitor_state;
} game_loop;

// These two load their libraries from beside the program.
const dio_display_functions *load_display_library(dio_arena *arena, dio_diagnostics *diagnostics);
void open_speakers(game_loop *loop, dio_arena *arena);
// From the first on, the second says whether SIGINT or SIGTERM has arrived.
void catch_signals(void);
bool is_interrupted(void);
// Sleeps until the moment, and returns how many ticks are due then. `due` is the moment of the next.
int wait_for_ticks(double moment, double *due);

// Lets the editor connect, if the game has `telemetry.dev_mode` and lies in a folder, and the editor is installed.
void open_host(game_loop *loop, const dio_game_desc *desc);
void close_host(game_loop *loop);

// Returns how many seconds it took.
double run_tick(game_loop *self);
// Returns when the ticks are used up, the window is closed, the game quits, or SIGINT or SIGTERM arrives.
void play(game_loop *self);
// Reloads the game if its files have been edited, and shows in the window what is wrong with them.
void follow_edits(game_loop *self);
// Draws the world, and shows it if there is a window.
void draw_frame(game_loop *self);
