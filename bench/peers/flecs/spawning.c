// Making, changing and destroying entities.
#include "peer.h"

#include <stdlib.h>

static ecs_entity_t fill_node_prefab(const peer *self, ecs_entity_t prefab) {
    ecs_add_id(self->world, prefab, EcsPrefab);
    SET(self, prefab, transform, unit_transform);
    SET(self, prefab, health, unit_health);
    SET(self, prefab, tint, unit_tint);
    return prefab;
}

static ecs_id_t unit_prefab(const peer *self) {
    ecs_entity_t prefab = fill_node_prefab(self, ecs_new(self->world));
    SET(self, prefab, velocity, unit_velocity);
    SET(self, prefab, bounds, unit_bounds);
    return ecs_isa(prefab);
}

static void delete_all(const peer *self, const ecs_entity_t *entities, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        ecs_delete(self->world, entities[i]);
}

// One by one from the end, which keeps the table's memory and leaves the ids in order.
static void empty_table(const peer *self, const ecs_table_t *table) {
    for (int32_t left = ecs_table_count(table); left; left--)
        ecs_delete(self->world, ecs_table_entities(table)[left - 1]);
}

static void spawn_units(trial *self, bool in_bulk) {
    peer ecs = open_peer(ecs_mini());
    ecs_id_t unit = unit_prefab(&ecs);
    ecs_table_t *table = ecs_table_add_id(ecs.world, NULL, unit);
    while (next_round(self)) {
        start_clock(self);
        if (in_bulk)
            ecs_bulk_new_w_id(ecs.world, unit, (int32_t)self->size);
        else
            for (uint32_t left = self->size; left; left--)
                ecs_new_w_table(ecs.world, table);
        stop_clock(self);
        self->checksum = peer_sum(&ecs);
        empty_table(&ecs, table);
    }
    ecs_fini(ecs.world);
}

void play_flecs_spawn(trial *self) {
    spawn_units(self, false);
}

void play_flecs_spawn_bulk(trial *self) {
    spawn_units(self, true);
}

// The table's columns are in the order of their declaration. One is filled after another.
static inline void fill_units(const ecs_table_t *table, int32_t first, int32_t count) {
    for (dio_transform *at = ecs_table_get_column(table, 0, first), *end = at + count; at < end; at++)
        *at = unit_transform;
    for (health *at = ecs_table_get_column(table, 1, first), *end = at + count; at < end; at++)
        *at = unit_health;
    for (tint *at = ecs_table_get_column(table, 2, first), *end = at + count; at < end; at++)
        *at = unit_tint;
    for (velocity *at = ecs_table_get_column(table, 3, first), *end = at + count; at < end; at++)
        *at = unit_velocity;
    for (bounds *at = ecs_table_get_column(table, 4, first), *end = at + count; at < end; at++)
        *at = unit_bounds;
}

// With no prefab, as EnTT does it: the program knows the components, and writes their values itself.
static void spawn_directly(trial *self, bool in_bulk) {
    peer ecs = open_peer(ecs_mini());
    ecs_id_t ids[] = {ecs.transform, ecs.health, ecs.tint, ecs.velocity, ecs.bounds};
    ecs_table_t *table = ecs_table_find(ecs.world, ids, DIO_COUNT(ids));
    int32_t count = (int32_t)self->size;
    while (next_round(self)) {
        start_clock(self);
        if (in_bulk) {
            ecs_bulk_init(ecs.world, &(ecs_bulk_desc_t){.count = count, .table = table});
            fill_units(table, 0, count);
        } else {
            for (int32_t row = 0; row < count; row++) {
                ecs_new_w_table(ecs.world, table);
                fill_units(table, row, 1);
            }
        }
        stop_clock(self);
        self->checksum = peer_sum(&ecs);
        empty_table(&ecs, table);
    }
    ecs_fini(ecs.world);
}

void play_flecs_spawn_directly(trial *self) {
    spawn_directly(self, false);
}

void play_flecs_spawn_bulk_directly(trial *self) {
    spawn_directly(self, true);
}

static void toggle(trial *self, bool sparse) {
    peer ecs = open_peer(ecs_mini());
    if (sparse)
        ecs_add_id(ecs.world, ecs.burning, EcsDontFragment);
    uint32_t count = self->size;
    ecs_entity_t *entities = dio_allocate(count * sizeof *entities);
    ecs_id_t unit = unit_prefab(&ecs);
    for (uint32_t i = 0; i < count; i++)
        ecs_remove_id(ecs.world, entities[i] = ecs_new_w_id(ecs.world, unit), unit);
    while (next_round(self)) {
        bool is_new;
        start_clock(self);
        for (uint32_t i = 0; i < count; i++)
            *(burning *)ecs_emplace_id(ecs.world, entities[i], ecs.burning, sizeof(burning), &is_new) = fresh_burning;
        stop_clock(self);
        self->checksum = 0;
        for (uint32_t i = 0; i < count; i++)
            self->checksum += GET(&ecs, entities[i], burning, burning)->heat;
        start_clock(self);
        for (uint32_t i = 0; i < count; i++)
            ecs_remove_id(ecs.world, entities[i], ecs.burning);
        stop_clock(self);
        self->checksum += peer_sum(&ecs) - ecs_count_id(ecs.world, ecs.burning);
    }
    free(entities);
    ecs_fini(ecs.world);
}

void play_flecs_add_remove(trial *self) {
    toggle(self, false);
}

void play_flecs_add_remove_sparse(trial *self) {
    toggle(self, true);
}

static ecs_id_t tree_prefab(const peer *self, bool with_matrices) {
    ecs_entity_t nodes[TREE_SIZE];
    for (uint32_t i = 0; i < TREE_SIZE; i++) {
        nodes[i] = fill_node_prefab(self, i ? ecs_new_w_parent(self->world, nodes[tree_parents[i]], NULL)
                                            : ecs_new(self->world));
        if (with_matrices)
            SET(self, nodes[i], matrix, identity_matrix);
    }
    return ecs_isa(nodes[0]);
}

static void plant_and_fell(trial *self, bool times_felling) {
    peer ecs = open_peer(ecs_mini());
    ecs_id_t tree = tree_prefab(&ecs, false);
    uint32_t count = self->size / TREE_SIZE;
    ecs_entity_t *roots = dio_allocate(count * sizeof *roots);
    trial untimed = {0}, *planting = times_felling ? &untimed : self, *felling = times_felling ? self : &untimed;
    while (next_round(self)) {
        start_clock(planting);
        for (uint32_t i = 0; i < count; i++)
            roots[i] = ecs_new_w_id(ecs.world, tree);
        stop_clock(planting);
        self->checksum = peer_sum(&ecs);
        start_clock(felling);
        delete_all(&ecs, roots, count);
        stop_clock(felling);
        self->checksum -= peer_sum(&ecs);
    }
    free(roots);
    ecs_fini(ecs.world);
}

void play_flecs_spawn_tree(trial *self) {
    plant_and_fell(self, false);
}

void play_flecs_destroy_tree(trial *self) {
    plant_and_fell(self, true);
}

void play_flecs_memory(trial *self) {
    while (next_round(self)) {
        peer ecs = open_peer(ecs_mini());
        ecs_id_t tree = tree_prefab(&ecs, true);
        start_weighing(self);
        for (uint32_t i = 0; i < self->size / TREE_SIZE; i++)
            ecs_new_w_id(ecs.world, tree);
        stop_weighing(self);
        self->cost -= (double)self->size * NODE_BYTES;
        self->checksum = peer_sum(&ecs);
        ecs_fini(ecs.world);
    }
}
