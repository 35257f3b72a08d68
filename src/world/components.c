// Reaching, adding and removing one entity's components.
#include "hierarchy.h"
#include "observers.h"
#include "sparse.h"
#include "tables.h"

#include <diorama/lookup.h>

// Out of line, like the others of its kind here, so that the short way has no registers to save.
__attribute__((noinline)) static void *find_sparse(const dio_world *world, uint32_t slot,
                                                   const dio_component *component) {
    return component->sparse ? sparse_value(world, slot, component) : NULL;
}

// Each instruction counts: the fewer there are, the more lookups the processor has waiting on memory at once.
static inline void *find_value(const dio_world *world, dio_entity entity, const dio_component *component) {
    if (__builtin_expect(!component || slot_of(entity) >= world->slot_count, false))
        return NULL;
    char *const *cells = cells_of(world, component);
    uint64_t record = world->records[slot_of(entity)], table_index = table_if_current(record, entity);
    if (__builtin_expect(table_index >= MOST_TABLES, false))
        return NULL;
    char *data = cells[table_index];
    if (__builtin_expect(!data, false))
        return find_sparse(world, slot_of(entity), component);
    return data + (size_t)record_row(record) * component->size;
}

const void *dio_get(const dio_world *world, dio_entity entity, const dio_component *component) {
    return find_value(world, entity, component);
}

dio_lookup dio_lookup_of(const dio_world *world, const dio_component *component) {
    if (!component || component->sparse)
        return (dio_lookup){.world = world, .component = component};
    return (dio_lookup){.world = world,
                        .component = component,
                        .records = world->records,
                        .columns = cells_of(world, component),
                        .slot_count = world->slot_count,
                        .table_count = world->tables.count,
                        .size = component->size};
}

void dio_get_many(const dio_world *world, const dio_entity *entities, uint32_t count, const dio_component *component,
                  const void **values) {
    dio_lookup lookup = dio_lookup_of(world, component);
    for (uint32_t i = 0; i < count; i++)
        prefetch(&world->records[slot_of(entities[i]) < world->slot_count ? slot_of(entities[i]) : 0]);
    for (uint32_t i = 0; i < count; i++)
        prefetch(values[i] = dio_look_up(lookup, entities[i]));
}

static inline void note_change(dio_world *world, dio_entity entity, const dio_component *component,
                               dio_change_kind kind) {
    if (component == world->transform)
        mark_moved(world, slot_of(entity));
    notify(world, component, kind, entity, NULL);
}

void *dio_edit(dio_world *world, dio_entity entity, const dio_component *component) {
    void *value = find_value(world, entity, component);
    if (value)
        note_change(world, entity, component, DIO_CHANGED);
    return value;
}

static inline table *neighbour_of(dio_world *world, table *from, const dio_component *component) {
    table *known = from->neighbours ? from->neighbours[component->index] : NULL;
    return known ? known : find_neighbour(world, from, component);
}

// The two tables differ by one component, whose value is the caller's to fill in or to release.
static void move_row(dio_world *world, dio_entity entity, table *from, table *to) {
    if (to->count == to->capacity)
        grow_table(world, to, 1);
    size_t old_row = record_row(world->records[slot_of(entity)]), new_row = to->count++, last = --from->count;
    dio_entity filler = from->entities[old_row] = from->entities[last];
    to->entities[new_row] = entity;
    world->records[slot_of(filler)] = make_record(filler, from->index, (uint32_t)old_row);
    world->records[slot_of(entity)] = make_record(entity, to->index, (uint32_t)new_row);
    if (from->transforms_written)
        mark_moved(world, slot_of(entity));
    const column *target = to->columns, *targets_end = target + to->column_count;
    bool grows = to->column_count > from->column_count;
    for (const column *source = from->columns, *end = source + from->column_count; source < end; source++) {
        size_t size = source->size;
        char *data = source->data;
        if (grows && target->component != source->component)
            target++;
        if (target < targets_end && target->component == source->component) {
            char *place = target++->data + new_row * size;
            prepare_to_append(place);
            append_value(place, data + old_row * size, size);
        }
        if (old_row != last)
            copy_value(data + old_row * size, data + last * size, size);
    }
}

// Returns room for the component, which the entity does not have yet.
static inline void *make_room(dio_world *world, dio_entity entity, const dio_component *component) {
    if (component->sparse)
        return sparse_insert(world, entity, component);
    table *from = table_at(world, slot_of(entity)), *to = neighbour_of(world, from, component);
    if (!to)
        return NULL;
    move_row(world, entity, from, to);
    return table_value(world, slot_of(entity), component);
}

static inline void *add_with_defaults(dio_world *world, dio_entity entity, const dio_component *component) {
    const dio_type *type = component->value.type;
    char *value = make_room(world, entity, component);
    if (!value)
        return NULL;
    copy_value(value, component->value.defaults, component->size);
    value_retain(type, value, 1);
    if (type->has_entities)
        resolve_relatives(world, entity, type, value);
    note_change(world, entity, component, DIO_ADDED);
    return value;
}

static void add_dependencies(dio_world *world, dio_entity entity, const dio_component *component) {
    for (uint32_t i = 0; i < component->dependency_count; i++)
        if (!find_value(world, entity, component->dependencies[i]))
            add_with_defaults(world, entity, component->dependencies[i]);
}

__attribute__((noinline)) static void *add_with_care(dio_world *world, dio_entity entity,
                                                     const dio_component *component) {
    if (find_value(world, entity, component))
        return dio_edit(world, entity, component);
    if (component->dependency_count)
        add_dependencies(world, entity, component);
    return add_with_defaults(world, entity, component);
}

void *dio_add(dio_world *world, dio_entity entity, const dio_component *component) {
    if (__builtin_expect(!component || !is_alive(world, entity), false))
        return NULL;
    component_store *values = &world->stores[component->index];
    bool is_quick = slot_of(entity) < values->plain_capacity && !values->positions[slot_of(entity)] &&
                    values->entities.count < values->entities.capacity;
    if (__builtin_expect(!is_quick, false))
        return add_with_care(world, entity, component);
    char *value = sparse_append(world, values, entity);
    copy_words(value, values->defaults, values->stride);
    return value;
}

static void assign_or_add(dio_world *world, dio_entity entity, const dio_component *component, const void *value) {
    void *existing = dio_edit(world, entity, component);
    if (existing) {
        dio_value_assign(component->value.type, existing, value);
        return;
    }
    if (!component)
        return;
    // Adding moves rows, and `value` may be in one of them.
    uint64_t small[32];
    dio_arena large = {0};
    void *copy = component->size <= sizeof small ? small : dio_arena_allocate(&large, component->size);
    dio_value_copy(component->value.type, copy, value);
    void *added = dio_add(world, entity, component);
    if (added)
        dio_value_assign(component->value.type, added, copy);
    dio_value_release(component->value.type, copy);
    dio_arena_free(&large);
}

void dio_set(dio_world *world, dio_entity entity, const dio_component *component, const void *value) {
    assign_or_add(world, entity, component, value);
    if (component && value == component->value.defaults && find_value(world, entity, component))
        resolve_relatives(world, entity, component->value.type, find_value(world, entity, component));
}

__attribute__((noinline)) static bool remove_with_care(dio_world *world, dio_entity entity,
                                                       const dio_component *component) {
    if (!is_alive(world, entity))
        return false;
    uint32_t slot = slot_of(entity);
    if (component->sparse)
        return sparse_remove(world, slot, component);
    void *value = table_value(world, slot, component);
    table *from = table_at(world, slot), *to = value ? neighbour_of(world, from, component) : NULL;
    if (!to)
        return false;
    drop_value(world, entity, component, value);
    move_row(world, entity, from, to);
    if (component == world->transform)
        mark_moved(world, slot);
    return true;
}

bool dio_remove(dio_world *world, dio_entity entity, const dio_component *component) {
    if (__builtin_expect(!component, false))
        return false;
    component_store *values = &world->stores[component->index];
    if (__builtin_expect(slot_of(entity) >= values->plain_capacity, false))
        return remove_with_care(world, entity, component);
    // Only the living are listed, by their whole handles.
    uint32_t position = values->positions[slot_of(entity)];
    if (__builtin_expect(!position || values->entities.items[position - 1] != entity, false))
        return false;
    sparse_erase(values, slot_of(entity));
    return true;
}

const dio_component *dio_next_component(const dio_world *world, dio_entity entity, const dio_component *previous) {
    if (!is_alive(world, entity))
        return NULL;
    uint32_t slot = slot_of(entity), first = previous ? previous->index + 1 : 0;
    const table *stored = table_at(world, slot);
    const dio_component *next = NULL;
    for (uint32_t i = stored->column_count; i && stored->columns[i - 1].component->index >= first; i--)
        next = stored->columns[i - 1].component;
    if (!(world->flags[slot] & SLOT_HAS_SPARSE))
        return next;
    for (uint32_t i = first; i < (next ? next->index : world->component_count); i++)
        if (slot < world->stores[i].position_capacity && world->stores[i].positions[slot])
            return dio_schema_component_at(world->schema, i);
    return next;
}
