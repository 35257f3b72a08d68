// Making entities of five components, and putting a sixth on and off them.
#include "../peers/peers.h"
#include "../row.h"
#include "../stage.h"

#include <diorama/systems.h>

#include <stdlib.h>
#include <string.h>

enum { IMPORT_LEVELS = 10 };

static void spawn_from(trial *self, stage *game, const char *blueprint, bool in_bulk) {
    dio_factory *factory = factory_named(game, blueprint);
    while (next_round(self)) {
        dio_entity owner = dio_create(game->world, dio_current_scene(game->game));
        start_clock(self);
        if (in_bulk)
            require(game, dio_spawn_many(factory, owner, self->size, NULL, &game->diagnostics));
        else
            for (uint32_t left = self->size; left; left--)
                dio_spawn(factory, owner);
        stop_clock(self);
        self->checksum = world_sum(game);
        dio_destroy(game->world, owner);
    }
    close_stage(game);
}

static void spawn(trial *self) {
    stage game = start_stage();
    spawn_from(self, &game, "unit", false);
}

static void spawn_bulk(trial *self) {
    stage game = start_stage();
    spawn_from(self, &game, "unit", true);
}

static void spawn_bulk_on_one_thread(trial *self) {
    stage game = start_stage();
    dio_set_threads(game.game, 1);
    spawn_from(self, &game, "unit", true);
}

// Each level patches the one below it, and the last arrives at the values of `unit`.
static void spawn_imports(trial *self) {
    stage game = open_stage();
    put_file(&game, "level0.yml", "import: unit");
    for (int level = 1; level <= IMPORT_LEVELS; level++)
        put_file(&game, dio_arena_format(&game.arena, "level%d.yml", level),
                 dio_arena_format(&game.arena, "{import: level%d, +health: {points: %d}}", level - 1,
                                  unit_health.points - IMPORT_LEVELS + level));
    start_game(&game);
    spawn_from(self, &game, dio_arena_format(&game.arena, "level%d", IMPORT_LEVELS), false);
}

typedef struct unit_arrays {
    dio_transform *transforms;
    health *lives;
    tint *colors;
    velocity *speeds;
    bounds *boxes;
} unit_arrays;

static void fill_units(unit_arrays units, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        units.transforms[i] = unit_transform;
        units.lives[i] = unit_health;
        units.colors[i] = unit_tint;
        units.speeds[i] = unit_velocity;
        units.boxes[i] = unit_bounds;
    }
}

static void spawn_floor(trial *self) {
    size_t count = self->size,
           bytes = count * (sizeof(dio_transform) + sizeof(health) + sizeof(tint) + sizeof(velocity) + sizeof(bounds));
    unit_arrays units = {.transforms = dio_allocate_aligned(64, bytes)};
    units.lives = (health *)(units.transforms + count);
    units.colors = (tint *)(units.lives + count);
    units.speeds = (velocity *)(units.colors + count);
    units.boxes = (bounds *)(units.speeds + count);
    while (next_round(self)) {
        start_clock(self);
        fill_units(units, self->size);
        stop_clock(self);
        self->checksum = 0;
        for (size_t i = 0; i < count; i++)
            self->checksum += node_sum(&units.transforms[i], &units.lives[i], &units.colors[i]) +
                              extras_sum(&units.speeds[i], &units.boxes[i]);
        memset(units.transforms, 0, bytes);
    }
    free(units.transforms);
}

static double units_sum(const trial *played) {
    return played->size *
           (node_sum(&unit_transform, &unit_health, &unit_tint) + extras_sum(&unit_velocity, &unit_bounds));
}

static double heat_of(const stage *game, const dio_entity *entities, uint32_t count, const dio_component *fire) {
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        const burning *value = dio_get(game->world, entities[i], fire);
        sum += value ? value->heat : 0;
    }
    return sum;
}

static void toggle(trial *self, const char *name) {
    stage game = start_stage();
    const dio_component *fire = component_named(&game, name);
    uint32_t count = self->size;
    dio_entity *entities = dio_allocate(count * sizeof *entities);
    require(&game, dio_spawn_many(factory_named(&game, "unit"), 0, count, entities, &game.diagnostics));
    dio_world *world = game.world;
    while (next_round(self)) {
        start_clock(self);
        for (uint32_t i = 0; i < count; i++)
            dio_add(world, entities[i], fire);
        stop_clock(self);
        self->checksum = heat_of(&game, entities, count, fire);
        start_clock(self);
        for (uint32_t i = 0; i < count; i++)
            dio_remove(world, entities[i], fire);
        stop_clock(self);
        self->checksum += world_sum(&game) - dio_count(world, fire);
    }
    free(entities);
    close_stage(&game);
}

static void add_remove(trial *self) {
    toggle(self, "burning");
}

static void add_remove_sparse(trial *self) {
    toggle(self, "sparse-burning");
}

// A packed array with an index each way. It holds no other components, so it takes their sum as given.
static void add_remove_floor(trial *self) {
    uint32_t size = self->size, count = 0;
    uint32_t *positions = dio_allocate(size * sizeof *positions), *holders = dio_allocate(size * sizeof *holders);
    burning *values = dio_allocate(size * sizeof *values);
    while (next_round(self)) {
        start_clock(self);
        for (uint32_t i = 0; i < size; i++) {
            values[count] = fresh_burning;
            holders[count] = i;
            positions[i] = count++;
        }
        stop_clock(self);
        self->checksum = units_sum(self);
        for (uint32_t i = 0; i < size; i++)
            self->checksum += values[positions[i]].heat;
        start_clock(self);
        for (uint32_t i = 0; i < size; i++) {
            uint32_t hole = positions[i], moved = holders[hole] = holders[--count];
            values[hole] = values[count];
            positions[moved] = hole;
            positions[i] = UINT32_MAX;
        }
        stop_clock(self);
    }
    free(values);
    free(holders);
    free(positions);
}

static double burnt_units_sum(const trial *played) {
    return units_sum(played) + (double)played->size * fresh_burning.heat;
}

const row spawn_row = {
    .name = "spawn",
    .size = 100000,
    .expected = units_sum,
    .contestants = {{"diorama", spawn}, FLECS(spawn), ENTT(spawn), {"floor", spawn_floor}, FLECS_DIRECT(spawn)},
    .goals = {{FASTER, 8, "flecs"}, {FASTER, 2, "entt"}},
};

const row spawn_bulk_row = {
    .name = "spawn-bulk",
    .size = 100000,
    .expected = units_sum,
    .contestants = {{"diorama", spawn_bulk},
                    FLECS(spawn_bulk),
                    ENTT(spawn_bulk),
                    {"floor", spawn_floor},
                    {"one-thread", spawn_bulk_on_one_thread},
                    FLECS_DIRECT(spawn_bulk)},
    .goals = {{FASTER, 4, "flecs"}, {FASTER, 4, "entt"}},
};

const row spawn_imports_row = {
    .name = "spawn-imports",
    .size = 100000,
    .expected = units_sum,
    .contestants = {{"diorama", spawn_imports}, {"flat", spawn}},
    .goals = {{WITHIN, 1.1, "flat"}},
};

const row add_remove_row = {
    .name = "add-remove",
    .size = 100000,
    .expected = burnt_units_sum,
    .contestants = {{"diorama", add_remove}, FLECS(add_remove), ENTT(add_remove), {"floor", add_remove_floor}},
    .goals = {{FASTER, 2, "flecs"}},
};

const row add_remove_sparse_row = {
    .name = "add-remove-sparse",
    .size = 100000,
    .expected = burnt_units_sum,
    .contestants = {{"diorama", add_remove_sparse},
                    FLECS(add_remove_sparse),
                    ENTT(add_remove),
                    {"floor", add_remove_floor}},
    .goals = {{FASTER, 1, "entt"}},
};
