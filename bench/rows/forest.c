// A forest of small trees: making it, destroying it, keeping its matrices, and what it weighs.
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

static double nodes_sum(const trial *played) {
    return played->size * node_sum(&unit_transform, &unit_health, &unit_tint);
}

// Returns the nodes, parents first, to be freed.
static dio_entity *pose_forest(stage *game, uint32_t size) {
    dio_factory *tree = factory_named(game, "tree");
    const dio_component *transform = component_named(game, "transform");
    dio_entity *nodes = dio_allocate(size * sizeof *nodes);
    for (uint32_t i = 0; i < size;)
        for (dio_entity root = dio_spawn(tree, 0), at = root; at; at = dio_next_in_tree(game->world, root, at), i++)
            *(dio_transform *)dio_edit(game->world, nodes[i] = at, transform) = pose_at(i, 0);
    dio_update_transforms(game->world);
    return nodes;
}

static double matrices_sum(const stage *game, const dio_entity *nodes, uint32_t size) {
    double sum = 0;
    for (uint32_t i = 0; i < size; i++)
        sum += matrix_sum(dio_world_matrix(game->world, nodes[i]));
    return sum;
}

static void transform_all(trial *self) {
    stage game = start_stage();
    dio_entity *nodes = pose_forest(&game, self->size);
    dio_query *query =
        dio_query_create(game.world, &(dio_term){component_named(&game, "transform"), DIO_WRITE, false}, 1);
    while (next_round(self)) {
        uint32_t index = 0;
        for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);)
            for (uint32_t i = 0; i < batch.count; i++)
                ((dio_transform *)batch.columns[0])[i] = pose_at(index++, self->round);
        start_clock(self);
        dio_update_transforms(game.world);
        stop_clock(self);
        self->checksum = matrices_sum(&game, nodes, self->size);
    }
    free(nodes);
    close_stage(&game);
}

static void transform_few(trial *self) {
    stage game = start_stage();
    dio_entity *nodes = pose_forest(&game, self->size);
    uint32_t *order = shuffled(self->size);
    const dio_component *transform = component_named(&game, "transform");
    while (next_round(self)) {
        const uint32_t *few = few_of(self, order);
        start_clock(self);
        for (uint32_t i = 0; i < self->size / FEW_IN; i++)
            *(dio_transform *)dio_edit(game.world, nodes[few[i]], transform) = pose_at(few[i], self->round);
        dio_update_transforms(game.world);
        stop_clock(self);
        self->checksum = matrices_sum(&game, nodes, self->size);
    }
    free(order);
    free(nodes);
    close_stage(&game);
}

// The floor's forest: arrays in which each tree is a run, parents first.
typedef struct plain_forest {
    dio_transform *transforms;
    dio_matrix *matrices;
    uint32_t size;
} plain_forest;

// A node's descendants are those after it for as long as their parents are not before it.
static void update_below(plain_forest forest, uint32_t top) {
    uint32_t root = top - top % TREE_SIZE, node = top;
    do {
        const dio_matrix *above = node == root ? &identity_matrix : &forest.matrices[root + tree_parents[node - root]];
        place_matrix(&forest.matrices[node], above, &forest.transforms[node]);
    } while (++node < root + TREE_SIZE && root + tree_parents[node - root] >= top);
}

static void update_all(plain_forest forest) {
    for (uint32_t root = 0; root < forest.size; root += TREE_SIZE)
        update_below(forest, root);
}

static void pose_all(plain_forest forest, uint32_t round) {
    for (uint32_t i = 0; i < forest.size; i++)
        forest.transforms[i] = pose_at(i, round);
}

static plain_forest make_plain_forest(uint32_t size, uint32_t round) {
    plain_forest forest = {dio_allocate(size * sizeof(dio_transform)),
                           dio_allocate_aligned(sizeof(dio_matrix), size * sizeof(dio_matrix)), size};
    pose_all(forest, round);
    update_all(forest);
    return forest;
}

static double plain_sum(plain_forest forest) {
    double sum = 0;
    for (uint32_t i = 0; i < forest.size; i++)
        sum += matrix_sum(&forest.matrices[i]);
    return sum;
}

static void free_plain_forest(plain_forest forest) {
    free(forest.transforms);
    free(forest.matrices);
}

static void transform_all_floor(trial *self) {
    plain_forest forest = make_plain_forest(self->size, 0);
    while (next_round(self)) {
        pose_all(forest, self->round);
        start_clock(self);
        update_all(forest);
        stop_clock(self);
        self->checksum = plain_sum(forest);
    }
    free_plain_forest(forest);
}

static void transform_few_floor(trial *self) {
    plain_forest forest = make_plain_forest(self->size, 0);
    uint32_t *order = shuffled(self->size);
    while (next_round(self)) {
        const uint32_t *few = few_of(self, order);
        start_clock(self);
        for (uint32_t i = 0; i < self->size / FEW_IN; i++)
            forest.transforms[few[i]] = pose_at(few[i], self->round);
        for (uint32_t i = 0; i < self->size / FEW_IN; i++)
            update_below(forest, few[i]);
        stop_clock(self);
        self->checksum = plain_sum(forest);
    }
    free(order);
    free_plain_forest(forest);
}

static double all_posed_sum(const trial *played) {
    plain_forest forest = make_plain_forest(played->size, played->round);
    double sum = plain_sum(forest);
    free_plain_forest(forest);
    return sum;
}

static double few_posed_sum(const trial *played) {
    plain_forest forest = make_plain_forest(played->size, 0);
    uint32_t *order = shuffled(played->size);
    for (trial past = {.size = played->size, .round = 1}; past.round <= played->round; past.round++)
        for (const uint32_t *at = few_of(&past, order), *end = at + past.size / FEW_IN; at < end; at++)
            forest.transforms[*at] = pose_at(*at, past.round);
    update_all(forest);
    double sum = plain_sum(forest);
    free(order);
    free_plain_forest(forest);
    return sum;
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
    .contestants = {{"diorama", spawn_tree}, FLECS(spawn_tree), ENTT(spawn_tree)},
    .goals = {{FASTER, 15, "flecs"}, {FASTER, 1.5, "entt"}},
};

const row destroy_tree_row = {
    .name = "destroy-tree",
    .size = 160000,
    .expected = nodes_sum,
    .contestants = {{"diorama", destroy_tree}, FLECS(destroy_tree), ENTT(destroy_tree)},
    .goals = {{FASTER, 8, "flecs"}, {FASTER, 2, "entt"}},
};

const row transform_all_row = {
    .name = "transform-all",
    .size = 160000,
    .expected = all_posed_sum,
    .contestants = {{"diorama", transform_all},
                    FLECS(transform_all),
                    ENTT(transform_all),
                    {"floor", transform_all_floor}},
    .goals = {{FASTER, 2, "flecs"}, {FASTER, 2, "entt"}},
};

const row transform_few_row = {
    .name = "transform-few",
    .size = 160000,
    .expected = few_posed_sum,
    .contestants = {{"diorama", transform_few},
                    FLECS(transform_few),
                    ENTT(transform_few),
                    {"floor", transform_few_floor}},
    .goals = {{FASTER, 10, "flecs"}, {FASTER, 2, "entt"}},
};

const row memory_row = {
    .name = "memory",
    .size = 160000,
    .weighs = true,
    .expected = nodes_sum,
    .contestants = {{"diorama", memory}, FLECS(memory), ENTT(memory)},
    .goals = {{AT_MOST, 48, NULL}},
};
