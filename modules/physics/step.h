// One tick of physics.
#pragma once

#include "physics.h"

void step_bodies(physics *self);
