// Where entities are in the world. One without a transform is where its parent is.
#pragma once

#include <diorama/components.h>
#include <diorama/world.h>

DIO_BEGIN_API

// By columns, as OpenGL takes it: the three axes, then the position.
typedef struct dio_matrix {
    float columns[4][4];
} dio_matrix;

// Brings the stored matrices up to date, parents first, and only below what has changed. A game does it each tick.
void dio_update_transforms(dio_world *world);
// The stored matrix, after an update if one is due: the way to read many. It is the identity for a dead entity.
DIO_NEVER_NULL const dio_matrix *dio_world_matrix(dio_world *world, dio_entity entity);
// A number, after an update if one is due, that stays the same for as long as no matrix changes.
uint64_t dio_transform_version(dio_world *world);

// These climb the parents instead, which is the way to read one between writes.
dio_matrix dio_current_matrix(const dio_world *world, dio_entity entity);
dio_vec3 dio_world_position(const dio_world *world, dio_entity entity);
// A position in the world as a child of the entity would have it. Returns false if a scale of zero puts it out
// of reach.
bool dio_local_position(const dio_world *world, dio_entity entity, dio_vec3 position, dio_vec3 *local);
// Adds a transform if need be. Returns false if the entity is dead, or the position is out of reach.
bool dio_set_world_position(dio_world *world, dio_entity entity, dio_vec3 position);

dio_matrix dio_transform_matrix(const dio_transform *transform);

DIO_END_API
