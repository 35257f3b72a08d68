// Fast bodies.
#pragma once

#include "physics.h"

// Shortens the movers' travel so that none passes through another.
void limit_travel(physics *self);
