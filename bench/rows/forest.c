// A forest of small trees: making it, destroying it, and what it weighs.
#include "../peers/peers.h"
#include "../row.h"
#include "../stage.h"

#include <stdlib.h>

static void plant(stage *game, dio_factory *tree, dio_entity *roots, uint32_t size) {
    dio_entity scene = dio_current_scene(game->game);
    for (uint32_t i = 0; i < size / TREE_SIZE; i++)
        roots[i] = dio_spawn(tree, scene);
}

static void fell(stage *game, const dio_entity *roots, uint32_t size) {
    for (uint32_t i = 0; i < size / TREE_SIZE; i++)
        dio_destroy(game->world, roots[i]);
}

// Plants and fells the forest each round, and times one of the two.
static void plant_and_fell(trial *self, bool times_felling) {
    stage game = start_stage();
    dio_factory *tree = factory_named(&game, "tree");
    dio_entity *roots = dio_allocate(self->size / TREE_SIZE * sizeof *roots);
    trial untimed = {0};
    while (next_round(self)) {
        start_clock(times_felling ? &untimed : self);
        plant(&game, tree, roots, self->size);
        stop_clock(times_felling ? &untimed : self);
        self->checksum = world_sum(&game);
        start_clock(times_felling ? self : &untimed);
        fell(&game, roots, self->size);
        stop_clock(times_felling ? self : &untimed);
        self->checksum -= world_sum(&game);
    }
    free(roots);
    close_stage(&game);
}

static void spawn_tree(trial *self) {
    plant_and_fell(self, false);
}

static void destroy_tree(trial *self) {
    plant_and_fell(self, true);
}

// The floor's nodes: packed arrays with an index each way, and a parent for each.
typedef struct packed_nodes {
    dio_transform *transforms;
    health *lives;
    tint *colors;
    uint32_t *parents, *rows, *holders;
    uint32_t count;
} packed_nodes;

static packed_nodes plant_packed(packed_nodes nodes, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) {
        nodes.transforms[i] = unit_transform;
        nodes.lives[i] = unit_health;
        nodes.colors[i] = unit_tint;
        nodes.parents[i] = i - i % TREE_SIZE + tree_parents[i % TREE_SIZE];
        nodes.rows[i] = nodes.holders[i] = i;
        __asm__ volatile("" ::: "memory"); // or gcc splits the loop into a pass for each float, which is far slower
    }
    nodes.count = size;
    return nodes;
}

static packed_nodes fell_packed(packed_nodes nodes, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) {
        uint32_t hole = nodes.rows[i], last = --nodes.count;
        nodes.transforms[hole] = nodes.transforms[last];
        nodes.lives[hole] = nodes.lives[last];
        nodes.colors[hole] = nodes.colors[last];
        nodes.rows[nodes.holders[hole] = nodes.holders[last]] = hole;
    }
    return nodes;
}

static void plant_and_fell_floor(trial *self, bool times_felling) {
    size_t size = self->size;
    uint32_t *indices = dio_allocate(3 * size * sizeof *indices);
    packed_nodes nodes = {dio_allocate(size * sizeof(dio_transform)),
                          dio_allocate(size * sizeof(health)),
                          dio_allocate(size * sizeof(tint)),
                          indices,
                          indices + size,
                          indices + 2 * size,
                          0};
    trial untimed = {0};
    while (next_round(self)) {
        start_clock(times_felling ? &untimed : self);
        nodes = plant_packed(nodes, self->size);
        stop_clock(times_felling ? &untimed : self);
        self->checksum = 0;
        for (uint32_t i = 0; i < nodes.count; i++)
            self->checksum += node_sum(&nodes.transforms[i], &nodes.lives[i], &nodes.colors[i]);
        start_clock(times_felling ? self : &untimed);
        nodes = fell_packed(nodes, self->size);
        stop_clock(times_felling ? self : &untimed);
        self->checksum -= nodes.count;
    }
    free(nodes.transforms);
    free(nodes.lives);
    free(nodes.colors);
    free(indices);
}

static void spawn_tree_floor(trial *self) {
    plant_and_fell_floor(self, false);
}

static void destroy_tree_floor(trial *self) {
    plant_and_fell_floor(self, true);
}

static double nodes_sum(const trial *played) {
    return played->size * node_sum(&unit_transform, &unit_health, &unit_tint);
}

static void memory(trial *self) {
    stage game = open_stage();
    while (next_round(self)) {
        start_game(&game);
        dio_factory *tree = factory_named(&game, "tree");
        start_weighing(self);
        for (uint32_t i = 0; i < self->size / TREE_SIZE; i++)
            dio_spawn(tree, 0);
        dio_update_transforms(game.world);
        stop_weighing(self);
        self->cost -= (double)self->size * NODE_BYTES;
        self->checksum = world_sum(&game);
        end_game(&game);
    }
    close_stage(&game);
}

const row spawn_tree_row = {
    .name = "spawn-tree",
    .size = 160000,
    .expected = nodes_sum,
    .contestants = {{"diorama", spawn_tree}, FLECS(spawn_tree), ENTT(spawn_tree), {"floor", spawn_tree_floor}},
    .goals = {{FASTER, 15, "flecs"}, {FASTER, 1.5, "entt"}},
};

const row destroy_tree_row = {
    .name = "destroy-tree",
    .size = 160000,
    .expected = nodes_sum,
    .contestants = {{"diorama", destroy_tree}, FLECS(destroy_tree), ENTT(destroy_tree), {"floor", destroy_tree_floor}},
    .goals = {{FASTER, 8, "flecs"}, {FASTER, 2, "entt"}},
};

const row memory_row = {
    .name = "memory",
    .size = 160000,
    .weighs = true,
    .expected = nodes_sum,
    .contestants = {{"diorama", memory}, FLECS(memory), ENTT(memory)},
    .goals = {{AT_MOST, 48, NULL}},
};
