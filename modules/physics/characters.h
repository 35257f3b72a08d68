// The character controller.
#pragma once

#include "physics.h"

void move_character(physics *self, body *of);
