// The bodies, kept up to date with their components.
#pragma once

#include "physics.h"

body *mark_stale(physics *self, dio_entity entity, bool region);
// Brings every body up to date with its components and its transform.
void refresh_bodies(physics *self);
// The same for one entity that has a body, at a cost that does not grow with the others.
body *refresh_one_body(physics *self, dio_entity entity);
// Reloading and changing scenes renumber entities, and nothing observes that.
void sort_bodies(physics *self);
// Drops the changes that physics has just made itself.
void ignore_changes(physics *self);
void free_bodies(physics *self);
// The start of a dynamic or a kinematic body's component.
const moving_body *moving_of(const physics *self, const body *of);
moving_body *edit_moving(physics *self, const body *of);
// A body in 2D leaves alone what is out of its plane.
void store_velocity(physics *self, const body *of, vec velocity);
void store_spin(physics *self, const body *of, vec turns);
