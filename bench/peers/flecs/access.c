// Iterating, and getting by handle.
#include "peer.h"

#include <stdlib.h>

static ecs_entity_t *make_movers(const peer *self, uint32_t count, uint32_t tag_count) {
    ecs_entity_t *entities = dio_allocate(count * sizeof *entities), tags[TAG_COUNT];
    for (uint32_t tag = 0; tag < tag_count; tag++)
        tags[tag] = ecs_new_low_id(self->world);
    for (uint32_t i = 0; i < count; i++) {
        entities[i] = ecs_new(self->world);
        for (uint32_t tag = 0; tag < tag_count; tag++)
            if (i >> tag & 1)
                ecs_add_id(self->world, entities[i], tags[tag]);
        velocity speed = velocity_at(i);
        SET(self, entities[i], place, (place){0});
        SET(self, entities[i], velocity, speed);
    }
    return entities;
}

static void iterate_with_tags(trial *self, uint32_t tag_count) {
    peer ecs = open_peer(ecs_mini());
    free(make_movers(&ecs, self->size, tag_count));
    ecs_query_t *query = ecs_query(ecs.world, {.terms = {{.id = ecs.place}, {.id = ecs.velocity, .inout = EcsIn}},
                                               .cache_kind = EcsQueryCacheAll});
    while (next_round(self)) {
        start_clock(self);
        for (ecs_iter_t it = ecs_query_iter(ecs.world, query); ecs_query_next(&it);)
            move_all(ecs_field(&it, place, 0), ecs_field(&it, velocity, 1), (size_t)it.count);
        stop_clock(self);
        self->checksum = 0;
        for (ecs_iter_t it = ecs_query_iter(ecs.world, query); ecs_query_next(&it);)
            self->checksum += places_sum(ecs_field(&it, place, 0), (size_t)it.count);
    }
    ecs_fini(ecs.world);
}

void play_flecs_iterate(trial *self) {
    iterate_with_tags(self, 0);
}

void play_flecs_iterate_tables(trial *self) {
    iterate_with_tags(self, TAG_COUNT);
}

static int64_t sum_singly(const peer *self, const ecs_entity_t *handles, size_t count) {
    int64_t sum = 0;
    for (const ecs_entity_t *at = handles, *end = at + count; at < end; at++)
        sum += (int64_t)GET(self, *at, velocity, velocity)->x;
    return sum;
}

// It has no call for many, but its records can be found first, and then the values.
static int64_t sum_in_batches(const peer *self, const ecs_entity_t *handles, size_t count) {
    int64_t sum = 0;
    for (size_t done = 0; done < count; done += BATCH_SIZE) {
        const void *found[BATCH_SIZE];
        uint32_t size = batch_after(done, count);
        for (uint32_t i = 0; i < size; i++)
            __builtin_prefetch(ecs_record_find(self->world, handles[done + i]));
        for (uint32_t i = 0; i < size; i++)
            __builtin_prefetch(found[i] = GET(self, handles[done + i], velocity, velocity));
        sum += speeds_in_batch(found, size);
    }
    return sum;
}

static void look_up(trial *self, bool in_batches) {
    peer ecs = open_peer(ecs_mini());
    ecs_entity_t *made = make_movers(&ecs, self->size, 0), *handles = dio_allocate(self->size * sizeof *handles);
    uint32_t *order = shuffled(self->size);
    for (uint32_t i = 0; i < self->size; i++)
        handles[i] = made[order[i]];
    free(order);
    free(made);
    while (next_round(self)) {
        start_clock(self);
        int64_t sum = (in_batches ? sum_in_batches : sum_singly)(&ecs, handles, self->size);
        stop_clock(self);
        self->checksum = (double)sum;
    }
    free(handles);
    ecs_fini(ecs.world);
}

void play_flecs_get(trial *self) {
    look_up(self, false);
}

void play_flecs_get_many(trial *self) {
    look_up(self, true);
}
