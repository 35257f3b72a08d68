// What the components mean.
#pragma once

#include "physics.h"

// Turns names into bits. Returns false if there are too many names in the game.
bool read_layers(physics *self, dio_list names, uint64_t *bits);
bool read_mask(physics *self, dio_list names, uint64_t *bits);
// For a query, whose names take up no layers.
uint64_t mask_of(const physics *self, const char *const *names, uint32_t count);
collider collider_of(dio_body_kind kind, const void *value);
// The name of a field whose number is not finite or is out of its range, or null.
const char *unsound_field(const dio_field *field, const void *value);
// Keeps two bodies that a joint holds from colliding, until end_exemptions.
void exempt_pair(physics *self, const body *one, const body *other);
void end_exemptions(physics *self);
bool can_collide(const physics *self, const body *one, const body *other);
bool is_one_way(const piece *part);
// Whether a contact with this normal is on the side that a one-way piece holds.
bool is_from_above(const piece *platform, vec normal);
vec gravity_at(const physics *self, const body *of);
double time_scale_of(const physics *self, dio_entity entity);
