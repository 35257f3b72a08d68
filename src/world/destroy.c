// Destroying an entity with what it owns.
#include "hierarchy.h"
#include "observers.h"
#include "slots.h"
#include "sparse.h"
#include "tables.h"

#include <stdlib.h>

static void drop_row_values(dio_world *world, const table *from, uint32_t row) {
    for (const column *at = from->columns; at < from->columns + from->column_count; at++)
        drop_value(world, from->entities[row], at->component, at->data + (size_t)row * at->size);
}

// Returns whether the slot is to stay reserved.
static bool drop_extras(dio_world *world, uint32_t slot) {
    uint8_t flags = world->flags[slot];
    if (flags & SLOT_HAS_OWNER)
        dio_table_remove(&world->owners, slot);
    for (uint32_t i = 0; flags & SLOT_HAS_SPARSE && i < world->component_count; i++)
        if (world->stores[i].entities.count)
            sparse_remove(world, slot, dio_schema_component_at(world->schema, i));
    world->flags[slot] = flags & SLOT_DORMANT;
    return flags & SLOT_DORMANT;
}

static inline void release_slot(dio_world *world, uint32_t slot) {
    dio_entity entity = entity_at(world, slot);
    table *from = table_at(world, slot);
    uint32_t row = record_row(world->records[slot]);
    if (from->needs_care)
        drop_row_values(world, from, row);
    table_remove_row(world, from, row);
    world->entity_count--;
    if (world->flags[slot] && drop_extras(world, slot))
        world->records[slot] = make_record(entity, 0, 0);
    else
        free_slot(world, entity);
}

// Goes from the last descendant back to the root, the reverse of how a tree is made. Slots are reused last first, so
// the next tree gets them in order, and a tree that is last in its tables leaves no holes to fill.
static void release_tree(dio_world *world, uint32_t root) {
    links *all = world->links;
    unlink_slot(all, root);
    for (uint32_t slot = root;;) {
        while (all[slot].first_child)
            slot = all[all[slot].first_child].previous_sibling;
        release_slot(world, slot);
        if (slot == root)
            return;
        uint32_t parent = all[slot].parent;
        if (all[parent].first_child == slot) {
            all[parent].first_child = 0;
            slot = parent;
        } else {
            slot = all[slot].previous_sibling;
        }
    }
}

static bool is_doomed(const dio_world *world, uint32_t slot) {
    return world->flags[slot] & SLOT_DOOMED;
}

// The general case, in which an entity below the root may be owned from above it, and may in turn be the parent of
// something that dies.
static void release_owned(dio_world *world, uint32_t root, slot_filter *keep, void *context) {
    DIO_ARRAY(uint32_t) borders = {0}; // where the doomed part of the tree starts or ends, from the top down
    for (uint32_t slot = root; slot; slot = next_slot(world->links, root, slot)) {
        if (slot == root || is_doomed(world, owner_slot(world, slot)))
            world->flags[slot] |= SLOT_DOOMED | (keep && keep(context, entity_at(world, slot)) ? SLOT_DORMANT : 0);
        if (is_doomed(world, slot) != is_doomed(world, world->links[slot].parent))
            DIO_PUSH(&borders, slot);
    }
    for (uint32_t i = 0; i < borders.count; i++) {
        uint32_t slot = borders.items[i], refuge = slot;
        if (is_doomed(world, slot))
            continue;
        do
            refuge = world->links[refuge].parent;
        while (is_doomed(world, refuge));
        move_slot(world, slot, refuge, owner_slot(world, slot));
    }
    for (uint32_t i = 0; i < borders.count; i++)
        if (is_doomed(world, borders.items[i]))
            release_tree(world, borders.items[i]);
    free(borders.items);
}

static bool has_separate_owners(const dio_world *world, uint32_t root) {
    for (uint32_t slot = root; world->owners.count && (slot = next_slot(world->links, root, slot));)
        if (world->flags[slot] & SLOT_HAS_OWNER)
            return true;
    return false;
}

void dio_destroy(dio_world *world, dio_entity entity) {
    if (!is_alive(world, entity))
        return;
    if (has_separate_owners(world, slot_of(entity)))
        release_owned(world, slot_of(entity), NULL, NULL);
    else
        release_tree(world, slot_of(entity));
}

void put_away(dio_world *world, dio_entity root, slot_filter *keep, void *context) {
    if (is_alive(world, root))
        release_owned(world, slot_of(root), keep, context);
}
