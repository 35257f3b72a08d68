// The tree of parents, and the owners beside it.
#pragma once

#include "storage.h"

static inline void link_last(links *all, uint32_t slot, uint32_t parent) {
    uint32_t first = all[parent].first_child, last = first ? all[first].previous_sibling : slot;
    all[slot].parent = parent;
    all[slot].next_sibling = 0;
    all[slot].previous_sibling = last;
    if (first)
        all[last].next_sibling = all[first].previous_sibling = slot;
    else
        all[parent].first_child = slot;
}

static inline void unlink_slot(links *all, uint32_t slot) {
    links own = all[slot];
    uint32_t first = all[own.parent].first_child;
    if (first == slot)
        all[own.parent].first_child = own.next_sibling;
    else
        all[own.previous_sibling].next_sibling = own.next_sibling;
    all[own.next_sibling ? own.next_sibling : first].previous_sibling = own.previous_sibling;
}

// The slot after `slot` in a walk of the tree under `root`, parents first; 0 at the end.
static inline uint32_t next_slot(const links *all, uint32_t root, uint32_t slot) {
    if (all[slot].first_child)
        return all[slot].first_child;
    while (slot && slot != root && !all[slot].next_sibling)
        slot = all[slot].parent;
    return slot == root ? 0 : all[slot].next_sibling;
}

// What the symbol `self`, `parent` or `owner` means for an entity. Any other value is returned as it is.
dio_entity find_relative(const dio_world *world, dio_entity self, dio_entity value);
// The same for each entity within a value. Declared defaults hold these symbols, and so whatever is made from them.
void resolve_relatives(const dio_world *world, dio_entity self, const dio_type *type, void *value);
uint32_t owner_slot(const dio_world *world, uint32_t slot);
// Moves the slot under a new parent with the given owner, keeping its place in the world. It checks nothing.
void move_slot(dio_world *world, uint32_t slot, uint32_t parent, uint32_t owner);
// Makes it the parent's last child, and the parent its owner, with its transform as it is. It checks nothing.
void link_entity(dio_world *world, dio_entity entity, dio_entity parent);

typedef bool slot_filter(void *context, dio_entity entity);
// As dio_destroy, but the entities that `keep` picks leave their handles dormant.
void put_away(dio_world *world, dio_entity root, slot_filter *keep, void *context);

// Rewrites the transform of an entity that is about to get a new parent, so that it stays where it is.
void keep_place(dio_world *world, uint32_t slot, uint32_t new_parent);
