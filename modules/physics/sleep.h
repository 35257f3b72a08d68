// Bodies that lie still.
#pragma once

#include "physics.h"

void find_sleepers(physics *self);
void wake_body(physics *self, body *of);
// Wakes all that what is awake may touch in this substep.
void wake_neighbours(physics *self);
// Counts how long each body has lain still.
void store_rests(physics *self);
