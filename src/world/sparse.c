// Sparse components lie outside the tables, packed together, so adding or removing one moves nothing else.
#include "storage.h"

static void make_room(const dio_world *world, component_store *values, const dio_component *component) {
    if (values->position_capacity < world->slot_capacity) {
        values->positions = dio_reallocate(values->positions, world->slot_capacity * sizeof *values->positions);
        memset(values->positions + values->position_capacity, 0,
               (world->slot_capacity - values->position_capacity) * sizeof *values->positions);
        values->position_capacity = world->slot_capacity;
    }
    if (values->entities.count == values->entities.capacity) {
        DIO_RESERVE(&values->entities, values->entities.count + 1);
        values->data = dio_reallocate(values->data, (size_t)values->entities.capacity * component->size);
    }
}

void *sparse_insert(dio_world *world, dio_entity entity, const dio_component *component) {
    component_store *values = &world->stores[component->index];
    uint32_t slot = slot_of(entity), index = values->entities.count;
    if (slot >= values->position_capacity || index == values->entities.capacity)
        make_room(world, values, component);
    values->entities.items[index] = entity;
    values->positions[slot] = values->entities.count = index + 1;
    world->flags[slot] |= SLOT_HAS_SPARSE;
    return values->data + (size_t)index * component->size;
}

bool sparse_remove(dio_world *world, uint32_t slot, const dio_component *component) {
    char *value = sparse_value(world, slot, component);
    if (!value)
        return false;
    component_store *values = &world->stores[component->index];
    uint32_t position = values->positions[slot], last = --values->entities.count;
    drop_value(world, values->entities.items[position - 1], component, value);
    if (position - 1 != last) {
        dio_entity moved = values->entities.items[position - 1] = values->entities.items[last];
        copy_value(value, values->data + (size_t)last * component->size, component->size);
        values->positions[slot_of(moved)] = position;
    }
    values->positions[slot] = 0;
    return true;
}
