// Keeping the world matrices of a forest up to date.
#include "../peers/peers.h"
#include "../row.h"
#include "../stage.h"

#include <stdlib.h>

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
