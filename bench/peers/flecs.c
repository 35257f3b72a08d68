// flecs at its fastest: cached queries, ecs_get_mut, IsA prefabs, bulk creation, and Parent storage for trees.
#include "peers.h"

#include <flecs.h>

#include <stdio.h>
#include <stdlib.h>

enum { DEEPEST = 2 };

typedef struct peer {
    ecs_world_t *world;
    ecs_entity_t transform, health, tint, velocity, bounds, place, burning, matrix;
} peer;

#define DECLARE(world, type) declare(world, #type, sizeof(type), _Alignof(type))
#define SET(self, entity, component, value)                                                                            \
    ecs_set_id((self)->world, entity, (self)->component, sizeof(value), &(value))
#define GET(self, entity, component, type) ((type *)ecs_get_mut_id((self)->world, entity, (self)->component))

static ecs_entity_t declare(ecs_world_t *world, const char *name, ecs_size_t size, ecs_size_t alignment) {
    return ecs_component(world,
                         {.entity = ecs_entity(world, {.name = name, .use_low_id = true}), .type = {size, alignment}});
}

static peer open_peer(ecs_world_t *world) {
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

static double world_sum(const peer *self) {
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
                ecs_new_w_id(ecs.world, unit);
        stop_clock(self);
        self->checksum = world_sum(&ecs);
        // One by one from the end, which keeps the table's memory and leaves the ids in order.
        for (int32_t left = ecs_table_count(table); left; left--)
            ecs_delete(ecs.world, ecs_table_entities(table)[left - 1]);
    }
    ecs_fini(ecs.world);
}

void play_flecs_spawn(trial *self) {
    spawn_units(self, false);
}

void play_flecs_spawn_bulk(trial *self) {
    spawn_units(self, true);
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
        self->checksum += world_sum(&ecs) - ecs_count_id(ecs.world, ecs.burning);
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
        self->checksum = world_sum(&ecs);
        start_clock(felling);
        delete_all(&ecs, roots, count);
        stop_clock(felling);
        self->checksum -= world_sum(&ecs);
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

void play_flecs_memory(trial *self) {
    while (next_round(self)) {
        peer ecs = open_peer(ecs_mini());
        ecs_id_t tree = tree_prefab(&ecs, true);
        start_weighing(self);
        for (uint32_t i = 0; i < self->size / TREE_SIZE; i++)
            ecs_new_w_id(ecs.world, tree);
        stop_weighing(self);
        self->cost -= (double)self->size * NODE_BYTES;
        self->checksum = world_sum(&ecs);
        ecs_fini(ecs.world);
    }
}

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
        self->checksum = world_sum(&ecs);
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
        self->checksum = world_sum(&ecs);
        free(text);
    }
    ecs_fini(ecs.world);
}
