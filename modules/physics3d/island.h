// Bodies that hold or touch each other, as ODE has them for one substep. ODE aborts on numbers that are out of
// proportion, so it only sees places from one of these bodies, and masses as shares of the heaviest.
#pragma once

#include "../physics/joints.h"
#include "ode.h"

// The share of an overlap, or of a joint's error, that a substep takes out.
#define MENDING 0.2

typedef struct island {
    const ode *library;
    vec origin;
    double heaviest;
    dBodyID *ids;                 // by a body's index
    DIO_ARRAY(dBodyID) immovable; // the ends of joints
} island;

// Unturned, so that its own axes are the world's.
dBodyID add_ode_body(const island *group, vec center, vec velocity, vec spin);
// At `point`, the first body moves along the normal at least at this speed, as seen from the second.
dContact plain_contact(const island *group, vec point, vec normal, double speed);

// joints.c

// How far its forces act from the centres of its two bodies, at most.
double lever_of(const tie *link);
// Null if it holds nothing.
dJointID add_ode_joint(island *group, const tie *link);
