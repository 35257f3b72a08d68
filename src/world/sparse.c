// Sparse components lie outside the tables, packed together, so adding or removing one moves nothing else.
#include "sparse.h"
#include "observers.h"

void review_store(dio_world *world, const dio_component *component) {
    component_store *values = &world->stores[component->index];
    const dio_type *type = component->value.type;
    bool is_plain =
        !values->observers.count && !type->handle_count && !type->has_entities && !component->dependency_count;
    values->plain_capacity = is_plain ? values->position_capacity : 0;
}

static void make_room(dio_world *world, component_store *values, const dio_component *component) {
    if (!values->defaults) {
        size_t word = sizeof(uint64_t);
        values->stride = component->size ? (component->size + word - 1) / word * word : word;
        values->defaults = dio_allocate(values->stride);
        copy_value(values->defaults, component->value.defaults, component->size);
    }
    if (values->position_capacity < world->slot_capacity) {
        values->positions = dio_reallocate(values->positions, world->slot_capacity * sizeof *values->positions);
        memset(values->positions + values->position_capacity, 0,
               (world->slot_capacity - values->position_capacity) * sizeof *values->positions);
        values->position_capacity = world->slot_capacity;
        review_store(world, component);
    }
    if (values->entities.count == values->entities.capacity) {
        DIO_RESERVE(&values->entities, values->entities.count + 1);
        values->data = dio_reallocate(values->data, values->entities.capacity * values->stride);
    }
}

void *sparse_insert(dio_world *world, dio_entity entity, const dio_component *component) {
    component_store *values = &world->stores[component->index];
    if (slot_of(entity) >= values->position_capacity || values->entities.count == values->entities.capacity)
        make_room(world, values, component);
    return sparse_append(world, values, entity);
}

bool sparse_remove(dio_world *world, uint32_t slot, const dio_component *component) {
    char *value = sparse_value(world, slot, component);
    if (!value)
        return false;
    drop_value(world, entity_at(world, slot), component, value);
    sparse_erase(&world->stores[component->index], slot);
    return true;
}
