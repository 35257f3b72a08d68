// Trigger regions.
#pragma once

#include "physics.h"

void report_regions(physics *self);
// The event's data as a map, without `to` if that is `other`, which `to_other` then says.
dio_node region_event_data(physics *self, const dio_event_data *event, dio_arena *arena, bool *to_other);
