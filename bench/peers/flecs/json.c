// Loading and saving, in its own JSON.
#include "peer.h"

#include <stdio.h>
#include <stdlib.h>

static peer open_with_reflection(void) {
    peer self = open_peer(ecs_init());
    ecs_entity_t real = ecs_id(ecs_f32_t), whole = ecs_id(ecs_i32_t);
    ecs_struct(self.world, {.entity = self.transform,
                            .members = {{"position", real, 3}, {"rotation", real, 3}, {"scale", real, 3}}});
    ecs_struct(self.world, {.entity = self.health, .members = {{"points", whole}, {"most", whole}}});
    ecs_struct(self.world,
               {.entity = self.tint, .members = {{"red", real}, {"green", real}, {"blue", real}, {"alpha", real}}});
    return self;
}

// Its entities are named, as a scene's are.
static peer open_scene(uint32_t size) {
    peer source = open_with_reflection();
    for (uint32_t i = 0; i < size; i++) {
        char name[16];
        snprintf(name, sizeof name, "e%u", i);
        ecs_entity_t entity = ecs_entity(source.world, {.name = name});
        dio_transform transform = loaded_transform(i);
        health life = loaded_health(i);
        SET(&source, entity, transform, transform);
        SET(&source, entity, health, life);
        SET(&source, entity, tint, unit_tint);
    }
    return source;
}

// It reads what it wrote itself.
void play_flecs_load(trial *self) {
    peer source = open_scene(self->size);
    char *text = ecs_world_to_json(source.world, NULL);
    ecs_fini(source.world);
    while (next_round(self)) {
        peer ecs = open_with_reflection();
        start_clock(self);
        ecs_world_from_json(ecs.world, text, NULL);
        stop_clock(self);
        self->checksum = peer_sum(&ecs);
        ecs_fini(ecs.world);
    }
    free(text);
}

static void play_with_all(const peer *self) {
    for (ecs_iter_t it = ecs_each_id(self->world, self->transform); ecs_each_next(&it);) {
        dio_transform *transforms = ecs_table_get_id(self->world, it.table, self->transform, 0);
        health *lives = ecs_table_get_id(self->world, it.table, self->health, 0);
        for (int i = 0; i < it.count; i++)
            play_with(&transforms[i], &lives[i]);
    }
}

void play_flecs_save(trial *self) {
    peer ecs = open_scene(self->size);
    while (next_round(self)) {
        play_with_all(&ecs);
        start_clock(self);
        char *text = ecs_world_to_json(ecs.world, NULL);
        stop_clock(self);
        // It reads faster into an empty world than over the old one.
        ecs_fini(ecs.world);
        ecs = open_with_reflection();
        start_clock(self);
        ecs_world_from_json(ecs.world, text, NULL);
        stop_clock(self);
        self->checksum = peer_sum(&ecs);
        free(text);
    }
    ecs_fini(ecs.world);
}
