// Solving contacts by iteration, from the impulses that they last had. ODE can only begin from none, so under it a
// tower sways, a heap never comes to rest, and what lies still costs as much as what falls.
#pragma once

#include "../physics/contacts.h"

// Empties the problem.
void begin_iteration(physics *self);
// Each body that is solved comes before its contacts.
void add_iterated_body(physics *self, body *of);
// `speeds` are the least that the two part at, at each point.
void add_iterated_contact(physics *self, manifold *meeting, const double *speeds);
// Leaves the impulses in the manifolds. Returns whether they satisfy the contacts, or very nearly.
bool iterate(physics *self, int most_rounds);
// Gives the bodies the velocities that came of it.
void accept_iteration(physics *self);
