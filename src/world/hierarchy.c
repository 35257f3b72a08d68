// Parents and owners. Chains can be as long as the world is large, so nothing here recurses.
#include "hierarchy.h"
#include "observers.h"

uint32_t owner_slot(const dio_world *world, uint32_t slot) {
    const dio_slot *apart = world->flags[slot] & SLOT_HAS_OWNER ? dio_table_find(&world->owners, slot) : NULL;
    return apart ? (uint32_t)apart->number : world->links[slot].parent;
}

dio_entity dio_parent(const dio_world *world, dio_entity entity) {
    return is_alive(world, entity) ? entity_at(world, world->links[slot_of(entity)].parent) : 0;
}

dio_entity dio_owner(const dio_world *world, dio_entity entity) {
    return is_alive(world, entity) ? entity_at(world, owner_slot(world, slot_of(entity))) : 0;
}

dio_entity find_relative(const dio_world *world, dio_entity self, dio_entity value) {
    switch (symbol_of(value)) {
    case SYMBOL_SELF: return self;
    case SYMBOL_PARENT: return dio_parent(world, self);
    case SYMBOL_OWNER: return dio_owner(world, self);
    default: return value;
    }
}

typedef struct relatives {
    const dio_world *world;
    dio_entity self;
} relatives;

static dio_entity map_relative(void *context, dio_entity entity) {
    const relatives *of = context;
    return find_relative(of->world, of->self, entity);
}

void resolve_relatives(const dio_world *world, dio_entity self, const dio_type *type, void *value) {
    dio_value_map_entities(type, value, map_relative, &(relatives){world, self});
}

dio_entity dio_first_child(const dio_world *world, dio_entity entity) {
    return !entity || is_alive(world, entity) ? entity_at(world, world->links[slot_of(entity)].first_child) : 0;
}

dio_entity dio_next_sibling(const dio_world *world, dio_entity entity) {
    return is_alive(world, entity) ? entity_at(world, world->links[slot_of(entity)].next_sibling) : 0;
}

dio_entity dio_next_in_tree(const dio_world *world, dio_entity root, dio_entity previous) {
    return is_alive(world, previous) ? entity_at(world, next_slot(world->links, slot_of(root), slot_of(previous))) : 0;
}

static bool is_at_or_above(const dio_world *world, uint32_t ancestor, uint32_t slot) {
    while (slot && slot != ancestor)
        slot = world->links[slot].parent;
    return slot == ancestor;
}

bool dio_is_ancestor(const dio_world *world, dio_entity ancestor, dio_entity entity) {
    return is_alive(world, ancestor) && is_alive(world, entity) &&
           is_at_or_above(world, slot_of(ancestor), world->links[slot_of(entity)].parent);
}

static void store_owner(dio_world *world, uint32_t slot, uint32_t owner) {
    if (owner != world->links[slot].parent) {
        dio_table_insert(&world->owners, slot)->number = owner;
        world->flags[slot] |= SLOT_HAS_OWNER;
    } else if (world->flags[slot] & SLOT_HAS_OWNER) {
        dio_table_remove(&world->owners, slot);
        world->flags[slot] &= (uint8_t)~SLOT_HAS_OWNER;
    }
}

void move_slot(dio_world *world, uint32_t slot, uint32_t parent, uint32_t owner) {
    keep_place(world, slot, parent);
    unlink_slot(world->links, slot);
    link_last(world->links, slot, parent);
    store_owner(world, slot, owner);
    mark_moved(world, slot);
    record_change(&world->parent_changes, DIO_CHANGED, entity_at(world, slot), NULL);
}

void link_entity(dio_world *world, dio_entity entity, dio_entity parent) {
    uint32_t slot = slot_of(entity);
    if (world->links[slot].parent != slot_of(parent)) {
        mark_moved(world, slot);
        record_change(&world->parent_changes, DIO_CHANGED, entity, NULL);
    }
    unlink_slot(world->links, slot);
    link_last(world->links, slot, slot_of(parent));
    store_owner(world, slot, slot_of(parent));
}

// Whether everything below `root` whose owner is above `root` would still be below its owner.
static bool keeps_owners_above(const dio_world *world, uint32_t root, uint32_t new_parent) {
    for (uint32_t slot = root; world->owners.count && (slot = next_slot(world->links, root, slot));) {
        uint32_t owner = owner_slot(world, slot);
        if (world->flags[slot] & SLOT_HAS_OWNER && !is_at_or_above(world, root, owner) &&
            !is_at_or_above(world, owner, new_parent))
            return false;
    }
    return true;
}

static dio_link_result relink(dio_world *world, uint32_t slot, uint32_t parent, uint32_t owner) {
    // A leaf is nobody's ancestor, which keeps building a long chain linear.
    if (slot == parent || (world->links[slot].first_child && is_at_or_above(world, slot, parent)))
        return DIO_LINK_CYCLE;
    if (!is_at_or_above(world, owner, parent) || !keeps_owners_above(world, slot, parent))
        return DIO_LINK_LEAVES_OWNER;
    move_slot(world, slot, parent, owner);
    return DIO_LINKED;
}

dio_link_result dio_set_parent(dio_world *world, dio_entity entity, dio_entity parent) {
    if (!is_alive(world, entity) || !is_alive(world, parent))
        return DIO_LINK_DEAD;
    uint32_t slot = slot_of(entity), owner = owner_slot(world, slot);
    if (world->links[slot].parent == slot_of(parent))
        return DIO_LINKED;
    return relink(world, slot, slot_of(parent), owner ? owner : slot_of(parent));
}

dio_link_result dio_set_owner(dio_world *world, dio_entity entity, dio_entity owner) {
    if (!is_alive(world, entity) || !is_alive(world, owner))
        return DIO_LINK_DEAD;
    if (!dio_is_ancestor(world, owner, entity))
        return relink(world, slot_of(entity), slot_of(owner), slot_of(owner));
    store_owner(world, slot_of(entity), slot_of(owner));
    return DIO_LINKED;
}
