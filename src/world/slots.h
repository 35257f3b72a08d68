// Giving out slots and taking them back, and handles that are reserved ahead of their entities.
#pragma once

#include "storage.h"

bool grow_slots(dio_world *world, uint32_t extra);

// Makes room for that many more entities. Returns false if they would pass the limit.
static inline bool reserve_slots(dio_world *world, uint32_t extra) {
    bool has_room = extra <= world->free_count + (world->slot_capacity - world->slot_count);
    return (has_room && extra <= DIO_MAX_ENTITIES - world->entity_count) || grow_slots(world, extra);
}

// Room must have been reserved. The caller writes the slot's record.
static inline dio_entity take_slot(dio_world *world) {
    uint32_t slot = world->first_free;
    if (!slot)
        return FIRST_GENERATION | world->slot_count++;
    world->first_free = record_row(world->records[slot]);
    world->free_count--;
    return entity_at(world, slot);
}

// A slot that has used up its generations is never used again, so that an old handle stays dead for ever.
static inline void free_slot(dio_world *world, dio_entity entity) {
    dio_entity successor = entity + ((dio_entity)1 << 32);
    world->records[slot_of(entity)] = make_record(successor, 0, world->first_free);
    if (successor >> 32 < LAST_GENERATION) {
        world->first_free = slot_of(entity);
        world->free_count++;
    }
}

// A handle that reads as null until an entity is placed in it. Null at the limit.
dio_entity reserve_entity(dio_world *world, uint64_t origin);
// Gives an empty world the handles of another, each dormant, and the same generations to come.
void inherit_slots(dio_world *world, const dio_world *old);
// Gives up a dormant handle for good.
void abandon_entity(dio_world *world, dio_entity entity);
