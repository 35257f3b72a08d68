// Observers queue changes until their owner asks, so no foreign code runs while storage is half changed.
#include "observers.h"
#include "sparse.h"
#include "tables.h"

#include <stdlib.h>

struct dio_observer {
    dio_world *world;
    const dio_component *component;
    unsigned kinds;
    DIO_ARRAY(dio_change) changes;
    uint32_t taken;
    dio_arena old_values;
};

static void add_change(dio_observer *observer, dio_change_kind kind, dio_entity entity, const void *old_value) {
    if (!(observer->kinds & kind))
        return;
    const dio_change *last =
        observer->changes.count > observer->taken ? &observer->changes.items[observer->changes.count - 1] : NULL;
    if (kind == DIO_CHANGED && last && last->entity == entity && last->kind == DIO_CHANGED)
        return;
    if (old_value) {
        old_value = dio_arena_copy(&observer->old_values, old_value, observer->component->size);
        value_retain(observer->component->value.type, old_value, 1);
    }
    DIO_PUSH(&observer->changes, (dio_change){kind, entity, old_value});
}

void record_change(const component_store *watched, dio_change_kind kind, dio_entity entity, const void *old_value) {
    for (uint32_t i = 0; i < watched->observers.count; i++)
        add_change(watched->observers.items[i], kind, entity, old_value);
}

static void review_storage(dio_world *world, const dio_component *component) {
    if (component)
        review_store(world, component);
    for (uint32_t i = 0; i < world->tables.count; i++)
        review_table(world, world->tables.items[i]);
}

dio_observer *dio_observer_create(dio_world *world, const dio_component *component, unsigned kinds) {
    if (!component)
        return NULL;
    dio_observer *observer = dio_allocate(sizeof *observer);
    *observer = (dio_observer){.world = world, .component = component, .kinds = kinds};
    DIO_PUSH(&world->stores[component->index].observers, observer);
    review_storage(world, component);
    dio_query *present = dio_query_create(world, &(dio_term){.component = component}, 1);
    for (dio_batch batch = dio_query_begin(present); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++)
            add_change(observer, DIO_ADDED, batch.entities[i], NULL);
    dio_query_destroy(present);
    return observer;
}

dio_observer *dio_observer_create_for_parents(dio_world *world) {
    dio_observer *observer = dio_allocate(sizeof *observer);
    *observer = (dio_observer){.world = world, .kinds = DIO_CHANGED};
    DIO_PUSH(&world->parent_changes.observers, observer);
    return observer;
}

static void forget_changes(dio_observer *observer) {
    for (uint32_t i = 0; observer->kinds & DIO_REMOVED && i < observer->changes.count; i++)
        if (observer->changes.items[i].old_value)
            dio_value_release(observer->component->value.type, (void *)observer->changes.items[i].old_value);
    observer->changes.count = observer->taken = 0;
    dio_arena_clear(&observer->old_values);
}

void dio_observer_destroy(dio_observer *observer) {
    if (!observer)
        return;
    component_store *watched =
        observer->component ? &observer->world->stores[observer->component->index] : &observer->world->parent_changes;
    for (uint32_t i = 0; i < watched->observers.count; i++)
        if (watched->observers.items[i] == observer)
            watched->observers.items[i] = watched->observers.items[--watched->observers.count];
    review_storage(observer->world, observer->component);
    forget_changes(observer);
    dio_arena_free(&observer->old_values);
    free(observer->changes.items);
    free(observer);
}

bool dio_observer_next(dio_observer *observer, dio_change *change) {
    if (observer->taken < observer->changes.count) {
        *change = observer->changes.items[observer->taken++];
        return true;
    }
    if (observer->changes.count)
        forget_changes(observer);
    return false;
}
