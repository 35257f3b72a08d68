// The world matrices of a forest.
#include "peer.h"

#include <stdlib.h>

enum { DEEPEST = 2 };

// The record's flag spares a leaf any look into a hash map.
static ecs_entities_t children_of(const peer *self, ecs_entity_t parent) {
    bool has_any = ecs_record_find(self->world, parent)->row & EcsEntityIsTarget;
    return has_any ? ecs_get_ordered_children(self->world, parent) : (ecs_entities_t){0};
}

static void update_below(const peer *self, ecs_entity_t node, const dio_matrix *above) {
    dio_matrix *matrix = GET(self, node, matrix, dio_matrix);
    place_matrix(matrix, above, GET(self, node, transform, dio_transform));
    ecs_entities_t children = children_of(self, node);
    for (int32_t i = 0; i < children.count; i++)
        update_below(self, children.ids[i], matrix);
}

static void pose(const peer *self, const ecs_entity_t *nodes, uint32_t index, uint32_t round) {
    *GET(self, nodes[index], transform, dio_transform) = pose_at(index, round);
}

// Built node by node and not from a prefab, which leaves one table for each depth. Returns the nodes, parents first.
static ecs_entity_t *pose_forest(const peer *self, uint32_t size) {
    ecs_entity_t *nodes = dio_allocate(size * sizeof *nodes);
    for (uint32_t i = 0; i < size; i++) {
        uint32_t root = i - i % TREE_SIZE;
        nodes[i] = i == root ? ecs_new(self->world)
                             : ecs_new_w_parent(self->world, nodes[root + tree_parents[i - root]], NULL);
        SET(self, nodes[i], transform, unit_transform);
        SET(self, nodes[i], health, unit_health);
        SET(self, nodes[i], tint, unit_tint);
        SET(self, nodes[i], matrix, identity_matrix);
        pose(self, nodes, i, 0);
    }
    for (uint32_t root = 0; root < size; root += TREE_SIZE)
        update_below(self, nodes[root], &identity_matrix);
    return nodes;
}

static double matrices_sum(const peer *self, const ecs_entity_t *nodes, uint32_t size) {
    double sum = 0;
    for (uint32_t i = 0; i < size; i++)
        sum += matrix_sum(GET(self, nodes[i], matrix, dio_matrix));
    return sum;
}

static void update_depth(const peer *self, ecs_query_t *query, uint64_t depth) {
    ecs_iter_t it = ecs_query_iter(self->world, query);
    ecs_iter_set_group(&it, depth);
    while (ecs_query_next(&it)) {
        const dio_transform *transforms = ecs_field(&it, dio_transform, 0);
        dio_matrix *matrices = ecs_field(&it, dio_matrix, 1);
        const EcsParent *parents = ecs_field(&it, EcsParent, 2);
        const dio_matrix *above = &identity_matrix;
        for (int i = 0; i < it.count; i++) {
            // Siblings lie side by side, and share one lookup.
            if (parents && (!i || parents[i].value != parents[i - 1].value))
                above = GET(self, parents[i].value, matrix, dio_matrix);
            place_matrix(&matrices[i], above, &transforms[i]);
        }
    }
}

void play_flecs_transform_all(trial *self) {
    peer ecs = open_peer(ecs_mini());
    ecs_entity_t *nodes = pose_forest(&ecs, self->size);
    ecs_query_t *query =
        ecs_query(ecs.world, {.terms = {{.id = ecs.transform, .inout = EcsIn},
                                        {.id = ecs.matrix},
                                        {.id = ecs_id(EcsParent), .inout = EcsIn, .oper = EcsOptional}},
                              .group_by = EcsParentDepth,
                              .cache_kind = EcsQueryCacheAuto});
    while (next_round(self)) {
        for (uint32_t i = 0; i < self->size; i++)
            pose(&ecs, nodes, i, self->round);
        start_clock(self);
        for (uint64_t depth = 0; depth <= DEEPEST; depth++)
            update_depth(&ecs, query, depth);
        stop_clock(self);
        self->checksum = matrices_sum(&ecs, nodes, self->size);
    }
    free(nodes);
    ecs_fini(ecs.world);
}

// Its own change detection goes by tables, so this walks down from a list of what was changed.
void play_flecs_transform_few(trial *self) {
    peer ecs = open_peer(ecs_mini());
    ecs_entity_t *nodes = pose_forest(&ecs, self->size);
    uint32_t *order = shuffled(self->size);
    while (next_round(self)) {
        const uint32_t *few = few_of(self, order);
        start_clock(self);
        for (uint32_t i = 0; i < self->size / FEW_IN; i++)
            pose(&ecs, nodes, few[i], self->round);
        for (uint32_t i = 0; i < self->size / FEW_IN; i++) {
            const EcsParent *parent = ecs_get_mut(ecs.world, nodes[few[i]], EcsParent);
            update_below(&ecs, nodes[few[i]], parent ? GET(&ecs, parent->value, matrix, dio_matrix) : &identity_matrix);
        }
        stop_clock(self);
        self->checksum = matrices_sum(&ecs, nodes, self->size);
    }
    free(order);
    free(nodes);
    ecs_fini(ecs.world);
}
