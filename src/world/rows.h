// Row images: an entity's components as bytes, with their table already found. Making an entity from one only copies.
#pragma once

#include "hierarchy.h"
#include "tables.h"

typedef struct row_part {
    const dio_component *component;
    void *value;
} row_part;

typedef struct row_image {
    table *table;
    const char *bytes;
    const row_part *parts; // every component, sparse ones too, in the schema's order
    uint32_t part_count;
    bool has_sparse;
} row_image;

// One entity of a tree that is made as a whole. Parents come before their children.
typedef struct tree_node {
    const row_image *image;
    uint32_t parent; // an index into the tree; the root's is not used
} tree_node;

// Adds one to `count` parts, keeping them in the schema's order.
static inline void insert_part(row_part *parts, uint32_t count, row_part added) {
    for (; count && parts[count - 1].component->index > added.component->index; count--)
        parts[count] = parts[count - 1];
    parts[count] = added;
}

static inline const void *value_among(const row_part *parts, uint32_t count, const dio_component *component) {
    for (uint32_t i = 0; i < count; i++)
        if (parts[i].component == component)
            return parts[i].value;
    return NULL;
}

static inline const void *row_image_find(const row_image *image, const dio_component *component) {
    return value_among(image->parts, image->part_count, component);
}

// Moves the values into a new image in the arena. They are in the schema's order. Returns false past MOST_TABLES.
bool row_image_create(dio_world *world, dio_arena *arena, const row_part *parts, uint32_t count, row_image *image);
// An image of a live entity, whose values are copied.
void capture_row(dio_world *world, dio_entity entity, dio_arena *arena, row_image *image);
void row_image_release(const row_image *image);

// Gives a row of the table to a new entity, as the parent's last child.
static inline void fill_slot(dio_world *world, const table *into, size_t row, dio_entity entity, uint32_t parent,
                             uint64_t origin) {
    size_t slot = slot_of(entity);
    prepare_to_append(&into->entities[row]);
    prepare_to_append(&world->origins[slot]);
    prepare_to_append(&world->links[slot]);
    into->entities[row] = entity;
    world->records[slot] = make_record(entity, into->index, (uint32_t)row);
    set_origin(world, slot_of(entity), origin);
    world->links[slot].first_child = 0;
    link_last(world->links, slot_of(entity), parent);
}

// All that copying an image's bytes leaves undone: handles, sparse components and observers.
void finish_rows(dio_world *world, const row_image *image, const dio_entity *entities, uint32_t count);

// In each of these, the slots must have been reserved and the parent be alive or null. A node's origin is `origin`
// plus its index.
// Makes one entity, in a dormant handle if `reserved` is one.
dio_entity place_row(dio_world *world, const row_image *image, dio_entity parent, uint64_t origin, dio_entity reserved);
// Makes a tree, and leaves the entity of each node in `made`.
void place_tree(dio_world *world, const tree_node *nodes, uint32_t count, dio_entity parent, uint64_t origin,
                dio_entity *made);
// Makes many entities of one image, each a spawn of its own from `origin` on. Returns them: the last rows of its table.
const dio_entity *place_rows(dio_world *world, const row_image *image, uint32_t count, dio_entity parent,
                             uint64_t origin);
