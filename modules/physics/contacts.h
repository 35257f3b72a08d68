// Where dynamic bodies meet others in a substep.
#pragma once

#include "physics.h"

// Where two pieces meet. The first is a dynamic body's.
typedef struct manifold {
    piece *one, *other;
    vec normal; // out of the other
    double friction, bounce;
    double speed; // at which they near each other
    int count;
    struct meeting_point {
        vec point; // on the other
        double gap;
        uint32_t feature;
        vec impulse; // that a solver ended with, and may begin the next substep with: along the normal, then across it
    } points[MOST_PLACES];
} manifold;

// The directions of an impulse's three numbers in 3D. They follow from the normal as a component keeps it.
affine surface_axes(vec normal);
void find_contacts(physics *self);
// Keeps what the solver made of them among the bodies' touches.
void keep_contacts(physics *self);
void add_touch(body *to, body *other, body_contact contact, double speed);
bool was_touching(const body *one, dio_entity other);
