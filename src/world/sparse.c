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
        values->data = dio_reallocate(values->data, (size_t)values->entities.capacity * component->size + COPY_CHUNK);
    }
    if (!values->defaults) {
        values->defaults = dio_allocate(component->size + COPY_CHUNK);
        copy_value(values->defaults, component->value.defaults, component->size);
    }
}

void review_store(dio_world *world, const dio_component *component) {
    component_store *values = &world->stores[component->index];
    const dio_type *type = component->value.type;
    values->is_plain = component->sparse && !values->observers.count && !type->handle_count && !type->has_entities &&
                       !component->dependency_count;
}

void *sparse_insert(dio_world *world, dio_entity entity, const dio_component *component) {
    component_store *values = &world->stores[component->index];
    if (!sparse_has_room(values, slot_of(entity)))
        make_room(world, values, component);
    return sparse_append(world, values, entity, component->size);
}

bool sparse_remove(dio_world *world, uint32_t slot, const dio_component *component) {
    char *value = sparse_value(world, slot, component);
    if (!value)
        return false;
    drop_value(world, entity_at(world, slot), component, value);
    sparse_erase(&world->stores[component->index], slot, component->size);
    return true;
}
