// Reaching components: all of them through a query, and one at a time by handle.
#include "../peers/peers.h"
#include "../row.h"
#include "../stage.h"

#include <diorama/lookup.h>

#include <stdlib.h>
#include <string.h>

// Entity i has the tags that are the low bits of i. Returns the entities, to be freed.
static dio_entity *start_movers(stage *game, uint32_t count, uint32_t tag_count) {
    dio_text tags = {0};
    for (uint32_t tag = 0; tag < TAG_COUNT; tag++)
        dio_text_format(&tags, "---\ncomponent: {name: tag%u}\n", tag);
    put_file(game, "ecs/tags.yml", tags.bytes);
    dio_text_free(&tags);
    start_game(game);
    const dio_component *places = component_named(game, "place"), *speeds = component_named(game, "velocity");
    const dio_component *marks[TAG_COUNT];
    for (uint32_t tag = 0; tag < TAG_COUNT; tag++)
        marks[tag] = component_named(game, dio_arena_format(&game->arena, "tag%u", tag));
    dio_entity *entities = dio_allocate(count * sizeof *entities);
    for (uint32_t i = 0; i < count; i++) {
        entities[i] = dio_create(game->world, dio_game_root(game->game));
        for (uint32_t tag = 0; tag < tag_count; tag++)
            if (i >> tag & 1)
                dio_add(game->world, entities[i], marks[tag]);
        dio_add(game->world, entities[i], places);
        *(velocity *)dio_add(game->world, entities[i], speeds) = velocity_at(i);
    }
    return entities;
}

static void iterate_with_tags(trial *self, uint32_t tag_count) {
    stage game = open_stage();
    free(start_movers(&game, self->size, tag_count));
    dio_term terms[] = {{component_named(&game, "place"), DIO_WRITE, false},
                        {component_named(&game, "velocity"), DIO_READ, false}};
    dio_query *query = dio_query_create(game.world, terms, DIO_COUNT(terms));
    while (next_round(self)) {
        start_clock(self);
        for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);)
            move_all(batch.columns[0], batch.columns[1], batch.count);
        stop_clock(self);
        self->checksum = 0;
        for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);)
            self->checksum += places_sum(batch.columns[0], batch.count);
    }
    close_stage(&game);
}

static void iterate(trial *self) {
    iterate_with_tags(self, 0);
}

static void iterate_tables(trial *self) {
    iterate_with_tags(self, TAG_COUNT);
}

// Zeroed, and with the same kind of pages that the engine's arrays get: huge ones.
static void *floor_array(size_t size) {
    return memset(dio_allocate_aligned(64, size), 0, size);
}

static velocity *make_velocities(uint32_t count) {
    velocity *speeds = floor_array(count * sizeof *speeds);
    for (uint32_t i = 0; i < count; i++)
        speeds[i] = velocity_at(i);
    return speeds;
}

static void iterate_floor(trial *self) {
    place *places = floor_array(self->size * sizeof *places);
    velocity *speeds = make_velocities(self->size);
    while (next_round(self)) {
        start_clock(self);
        move_all(places, speeds, self->size);
        stop_clock(self);
        self->checksum = places_sum(places, self->size);
    }
    free(places);
    free(speeds);
}

typedef int64_t summer(const dio_world *world, const dio_component *speeds, const dio_entity *handles, size_t count);

static int64_t sum_by_lookup(const dio_world *world, const dio_component *speeds, const dio_entity *handles,
                             size_t count) {
    int64_t sum = 0;
    dio_lookup lookup = dio_lookup_of(world, speeds);
    for (const dio_entity *at = handles, *end = at + count; at < end; at++)
        sum += (int64_t)((const velocity *)dio_look_up(lookup, *at))->x;
    return sum;
}

static int64_t sum_by_calls(const dio_world *world, const dio_component *speeds, const dio_entity *handles,
                            size_t count) {
    int64_t sum = 0;
    for (const dio_entity *at = handles, *end = at + count; at < end; at++)
        sum += (int64_t)((const velocity *)dio_get(world, *at, speeds))->x;
    return sum;
}

static int64_t sum_in_batches(const dio_world *world, const dio_component *speeds, const dio_entity *handles,
                              size_t count) {
    int64_t sum = 0;
    for (size_t done = 0; done < count; done += BATCH_SIZE) {
        const void *found[BATCH_SIZE];
        dio_get_many(world, handles + done, batch_after(done, count), speeds, found);
        sum += speeds_in_batch(found, batch_after(done, count));
    }
    return sum;
}

static void look_up(trial *self, summer *sum_of) {
    stage game = open_stage();
    dio_entity *entities = start_movers(&game, self->size, 0), *handles = dio_allocate(self->size * sizeof *handles);
    uint32_t *order = shuffled(self->size);
    for (uint32_t i = 0; i < self->size; i++)
        handles[i] = entities[order[i]];
    const dio_component *speeds = component_named(&game, "velocity");
    while (next_round(self)) {
        start_clock(self);
        int64_t sum = sum_of(game.world, speeds, handles, self->size);
        stop_clock(self);
        self->checksum = (double)sum;
    }
    free(order);
    free(handles);
    free(entities);
    close_stage(&game);
}

static void get(trial *self) {
    look_up(self, sum_by_lookup);
}

static void get_by_calls(trial *self) {
    look_up(self, sum_by_calls);
}

static void get_many(trial *self) {
    look_up(self, sum_in_batches);
}

// A handle that survives moves needs one step between it and the value.
static void get_floor(trial *self) {
    velocity *speeds = make_velocities(self->size);
    uint32_t *order = shuffled(self->size), *rows = dio_allocate(self->size * sizeof *rows);
    for (uint32_t i = 0; i < self->size; i++)
        rows[i] = i;
    while (next_round(self)) {
        int64_t sum = 0;
        start_clock(self);
        for (uint32_t i = 0; i < self->size; i++)
            sum += (int64_t)speeds[rows[order[i]]].x;
        stop_clock(self);
        self->checksum = (double)sum;
    }
    free(rows);
    free(order);
    free(speeds);
}

static double speeds_sum(const trial *played) {
    double sum = 0;
    for (uint32_t i = 0; i < played->size; i++)
        sum += velocity_at(i).x;
    return sum;
}

const row iterate_row = {
    .name = "iterate",
    .size = 1000000,
    .expected = distance_moved,
    .contestants = {{"diorama", iterate}, FLECS(iterate), ENTT(iterate), {"floor", iterate_floor}},
    .goals = {{WITHIN, 1.1, "floor"}},
};

const row iterate_tables_row = {
    .name = "iterate-tables",
    .size = 1000000,
    .expected = distance_moved,
    .contestants = {{"diorama", iterate_tables}, FLECS(iterate_tables), ENTT(iterate_tables), {"floor", iterate_floor}},
    .goals = {{WITHIN, 1.1, "floor"}},
};

const row get_row = {
    .name = "get",
    .size = 1000000,
    .expected = speeds_sum,
    .contestants = {{"diorama", get}, FLECS(get), ENTT(get), {"floor", get_floor}, {"dio_get", get_by_calls}},
    .goals = {{FASTER, 3, "flecs"}, {FASTER, 1, "entt"}},
};

const row get_many_row = {
    .name = "get-many",
    .size = 1000000,
    .expected = speeds_sum,
    .contestants = {{"diorama", get_many}, FLECS(get_many), ENTT(get_many), {"floor", get_floor}},
    .goals = {{FASTER, 3, "flecs"}, {FASTER, 1, "entt"}},
};
