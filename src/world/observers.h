// Telling observers of changes.
#pragma once

#include "storage.h"

void record_change(const component_store *watched, dio_change_kind kind, dio_entity entity, const void *old_value);

static inline void notify(const dio_world *world, const dio_component *component, dio_change_kind kind,
                          dio_entity entity, const void *old_value) {
    if (world->stores[component->index].observers.count)
        record_change(&world->stores[component->index], kind, entity, old_value);
}

// Tells the observers that a component is going, and releases its value.
static inline void drop_value(dio_world *world, dio_entity entity, const dio_component *component, void *value) {
    notify(world, component, DIO_REMOVED, entity, value);
    if (component->value.type->handle_count)
        dio_value_release(component->value.type, value);
}
