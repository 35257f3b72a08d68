// Adding and removing the values of sparse components.
#pragma once

#include "storage.h"

void review_store(dio_world *world, const dio_component *component);
// Returns room for the value, which the caller fills.
DIO_NEVER_NULL void *sparse_insert(dio_world *world, dio_entity entity, const dio_component *component);
bool sparse_remove(dio_world *world, uint32_t slot, const dio_component *component);

// The two may be one.
static inline void copy_words(char *to, const char *from, size_t size) {
    memmove(to, from, sizeof(uint64_t));
    for (size_t done = sizeof(uint64_t); __builtin_expect(done < size, false); done += sizeof(uint64_t))
        memmove(to + done, from + done, sizeof(uint64_t));
}

// As sparse_insert, where there is room.
static inline void *sparse_append(dio_world *world, component_store *values, dio_entity entity) {
    uint32_t index = values->entities.count++;
    values->entities.items[index] = entity;
    values->positions[slot_of(entity)] = index + 1;
    char *value = sparse_value_at(values, index);
    world->flags[slot_of(entity)] |= SLOT_HAS_SPARSE;
    return value;
}

// Fills the hole with the last value. The one that was there must have been released.
static inline void sparse_erase(component_store *values, uint32_t slot) {
    uint32_t position = values->positions[slot], last = --values->entities.count;
    dio_entity moved = values->entities.items[position - 1] = values->entities.items[last];
    values->positions[slot_of(moved)] = position;
    values->positions[slot] = 0;
    copy_words(sparse_value_at(values, position - 1), sparse_value_at(values, last), values->stride);
}
