// The arrays that have an element for each slot, and handles that are reserved ahead of their entities.
#include "slots.h"

#include <stdlib.h>

// As dio_reallocate, of which only `used` bytes are kept.
static void *grow_array(void *array, size_t used, size_t size) {
    if (size < DIO_LARGE_BLOCK)
        return dio_reallocate(array, size);
    void *grown = dio_allocate_aligned(CACHE_LINE, size);
    if (used)
        memcpy(grown, array, used);
    free(array);
    return grown;
}

static void *grow_zeroed(void *memory, size_t old_size, size_t new_size) {
    char *grown = dio_reallocate(memory, new_size);
    memset(grown + old_size, 0, new_size - old_size);
    return grown;
}

bool grow_slots(dio_world *world, uint32_t extra) {
    uint64_t needed = (uint64_t)world->slot_count + extra - (extra < world->free_count ? extra : world->free_count);
    if (extra > DIO_MAX_ENTITIES - world->entity_count || needed > MOST_SLOTS)
        return false;
    size_t old = world->slot_capacity, capacity = old + old / 2 > needed ? old + old / 2 : needed;
    capacity = capacity > MOST_SLOTS ? MOST_SLOTS : (capacity + 63) / 64 * 64;
    world->records =
        grow_array(world->records, world->slot_count * sizeof *world->records, capacity * sizeof *world->records);
    world->links = grow_array(world->links, world->slot_count * sizeof *world->links, capacity * sizeof *world->links);
    world->origins =
        grow_array(world->origins, world->slot_count * sizeof *world->origins, capacity * sizeof *world->origins);
    world->block_origins = grow_zeroed(world->block_origins, old / BLOCK_SLOTS * sizeof *world->block_origins,
                                       capacity / BLOCK_SLOTS * sizeof *world->block_origins);
    world->flags = grow_zeroed(world->flags, old, capacity);
    world->moved = grow_zeroed(world->moved, old / 8, capacity / 8);
    world->slot_capacity = (uint32_t)capacity;
    return true;
}

void split_block_origin(dio_world *world, uint32_t block) {
    for (uint32_t slot = block * BLOCK_SLOTS; slot < (block + 1) * BLOCK_SLOTS; slot++)
        world->origins[slot] = slot_origin(world, slot);
    world->block_origins[block] = 0;
}

dio_entity reserve_entity(dio_world *world, uint64_t origin) {
    if (!reserve_slots(world, 1))
        return 0;
    dio_entity entity = take_slot(world);
    world->records[slot_of(entity)] = make_record(entity, 0, 0);
    set_origin(world, slot_of(entity), origin);
    world->flags[slot_of(entity)] = SLOT_DORMANT;
    return entity;
}

void inherit_slots(dio_world *world, const dio_world *old) {
    for (uint32_t slot = 1; slot < old->slot_count; slot++, world->slot_count++) {
        reserve_slots(world, 1);
        bool used = is_in_use(old, slot);
        world->records[slot] = used ? make_record(entity_at(old, slot), 0, 0) : old->records[slot];
        world->flags[slot] = used ? SLOT_DORMANT : 0;
        set_origin(world, slot, 0);
    }
    world->first_free = old->first_free;
    world->free_count = old->free_count;
    world->spawn_count = old->spawn_count;
}

void abandon_entity(dio_world *world, dio_entity entity) {
    if (entity && is_current(world, entity) && !is_alive(world, entity)) {
        world->flags[slot_of(entity)] = 0;
        free_slot(world, entity);
    }
}

bool dio_alive(const dio_world *world, dio_entity entity) {
    return is_alive(world, entity);
}
