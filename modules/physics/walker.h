// A character in the course of one tick: its body, and the ways in which that can move among the others. It keeps a
// small gap from all that it meets, which is why no seam or corner can catch it.
#pragma once

#include "physics.h"

typedef struct walker {
    physics *self;
    body *body;
    character state;
    vec up; // zero without gravity
    vec velocity;
    vec shift;          // from where its pieces are
    double seconds;     // of its own time
    const body *passed; // what it does not collide with for now
    body *ground;
    vec ground_normal;
} walker;

typedef struct obstacle {
    piece *piece; // null if the way was clear
    separation at;
    vec rest; // of the travel
} obstacle;

// Moves as far as it can.
obstacle advance_walker(walker *who, vec travel);
// Moves as far as it can, and then along what it meets. `meet` may be null; if it returns false, the slide ends.
// Returns whether it ended wedged.
bool slide(walker *who, vec travel, bool (*meet)(walker *who, const obstacle *met));
// Steps out of whatever has moved into it, or it was put in.
void step_clear(walker *who);
// Whether it could stand there, and if so the slope that it would stand on.
bool is_ground(const walker *who, const obstacle *met, vec *normal);
