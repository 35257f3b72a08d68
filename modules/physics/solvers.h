// What physics2d and physics3d provide. Each takes its own bodies through a substep of acceleration, contacts and
// joints, and changes their velocities but not their places.
#pragma once

#include "physics.h"

// Below this speed nothing bounces, so that things come to rest.
#define SLOWEST_BOUNCE 0.5
// Iteration ends when the speeds at the contacts are this near to what they should be.
#define SPEED_TOLERANCE 1e-5

void solve_flat(physics *self);
void solve_deep(physics *self);
void close_ode(physics *self);
