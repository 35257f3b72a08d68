// The joints that hold in a tick.
#pragma once

#include "physics.h"

// A joint in the course of one tick.
typedef struct tie {
    body *owner, *other; // the other end is null where it is no body
    affine fixed;        // and then this is its placement
    uint32_t index;      // among the owner's joints
    joint settings;
    double pace;  // the time scale that it works at
    double force; // with which it held, in real time
    struct flat_tie *flat;
} tie;

void gather_joints(physics *self);
void store_joints(physics *self);
// Of the other end, as it is now.
const affine *far_placement(const tie *link);
