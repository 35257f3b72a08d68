// The validator for `check`.
#pragma once

#include "physics.h"

void check_subject(void *state, const dio_subject *subject, dio_diagnostics *diagnostics);
