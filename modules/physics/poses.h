// The way back from where a body is to its transform.
#pragma once

#include "physics.h"

// Writes a place and a further turn in the world to the transform.
void write_pose(physics *self, const body *of, vec position, vec turn);
// Of the dynamic bodies that have moved.
void store_poses(physics *self);
