// Row images: an entity's components as bytes, with their table already found. Making an entity from one only copies.
#pragma once

#include "storage.h"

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

// Moves the values into a new image in the arena. They are in the schema's order. Returns false past MOST_TABLES.
bool row_image_create(dio_world *world, dio_arena *arena, const row_part *parts, uint32_t count, row_image *image);
// An image of a live entity, whose values are copied.
void capture_row(dio_world *world, dio_entity entity, dio_arena *arena, row_image *image);
void row_image_release(const row_image *image);
const void *row_image_find(const row_image *image, const dio_component *component);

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
