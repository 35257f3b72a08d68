// What bodies have touched in this tick.
#pragma once

#include "physics.h"

// Unless the two have touched already in this tick.
void add_mutual_touch(body *one, body *other, separation where, double speed);
void report_contacts(physics *self);
