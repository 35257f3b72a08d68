// flecs at its fastest: cached queries, ecs_get_mut, IsA prefabs, bulk creation, and Parent storage for trees.
#pragma once

#include "../peers.h"

#include <flecs.h>

typedef struct peer {
    ecs_world_t *world;
    ecs_entity_t transform, health, tint, velocity, bounds, place, burning, matrix;
} peer;

#define SET(self, entity, component, value)                                                                            \
    ecs_set_id((self)->world, entity, (self)->component, sizeof(value), &(value))
#define GET(self, entity, component, type) ((type *)ecs_get_mut_id((self)->world, entity, (self)->component))

// Declares the components in the world.
peer open_peer(ecs_world_t *world);
double peer_sum(const peer *self);
