// How a dynamic body answers forces.
#pragma once

#include "physics.h"

// Sweeps follow no turn, so one substep has only so much of it.
#define FASTEST_SPIN (TURN / 8 / SUBSTEP_SECONDS)

void set_moving(body *of, vec center, vec velocity, vec spin);
// Sets its centre and its inertia.
void weigh_body(body *of);
// By how much an angular impulse changes the spin of a mass of 1.
vec spin_from(const body *of, vec angular_impulse);
// Reads what the solver needs of a dynamic body.
void load_dynamic(physics *self, body *of);
// Adds a substep's gravity and damping.
void accelerate_body(body *of);
