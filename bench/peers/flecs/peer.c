// What all of flecs's rows share.
#include "peer.h"

#define DECLARE(world, type) declare(world, #type, sizeof(type), _Alignof(type))

static ecs_entity_t declare(ecs_world_t *world, const char *name, ecs_size_t size, ecs_size_t alignment) {
    return ecs_component(world,
                         {.entity = ecs_entity(world, {.name = name, .use_low_id = true}), .type = {size, alignment}});
}

peer open_peer(ecs_world_t *world) {
    peer self = {world, .transform = DECLARE(world, dio_transform)};
    self.health = DECLARE(world, health);
    self.tint = DECLARE(world, tint);
    self.velocity = DECLARE(world, velocity);
    self.bounds = DECLARE(world, bounds);
    self.place = DECLARE(world, place);
    self.burning = DECLARE(world, burning);
    self.matrix = DECLARE(world, dio_matrix);
    return self;
}

double peer_sum(const peer *self) {
    double sum = 0;
    for (ecs_iter_t it = ecs_each_id(self->world, self->transform); ecs_each_next(&it);) {
        if (ecs_table_has_id(self->world, it.table, EcsPrefab))
            continue;
        const dio_transform *transforms = ecs_table_get_id(self->world, it.table, self->transform, 0);
        const health *lives = ecs_table_get_id(self->world, it.table, self->health, 0);
        const tint *colors = ecs_table_get_id(self->world, it.table, self->tint, 0);
        const velocity *speeds = ecs_table_get_id(self->world, it.table, self->velocity, 0);
        const bounds *boxes = ecs_table_get_id(self->world, it.table, self->bounds, 0);
        for (int i = 0; i < it.count; i++)
            sum += node_sum(&transforms[i], &lives[i], &colors[i]) + (speeds ? extras_sum(&speeds[i], &boxes[i]) : 0);
    }
    return sum;
}
