// Casts and overlaps, as the service has them.
#pragma once

#include "physics.h"

bool cast_probe(void *state, const dio_probe *probe, dio_vec3 to, dio_hits *hits, dio_diagnostics *diagnostics);
bool find_overlaps(void *state, const dio_probe *probe, dio_hits *hits, dio_diagnostics *diagnostics);

// Reports that "the SUBJECT FAULT", and returns false.
bool refuse_argument(dio_diagnostics *diagnostics, const char *subject, const char *fault);
// Reports a point that is too far away, or not a number.
bool check_point(vec point, const char *name, dio_diagnostics *diagnostics);
