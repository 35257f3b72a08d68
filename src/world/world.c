// Making and ending a world, and checking its invariants.
#include "hierarchy.h"
#include "slots.h"
#include "tables.h"

#include <stdlib.h>

dio_world *dio_world_create(const dio_schema *schema) {
    dio_world *world = dio_allocate(sizeof *world);
    world->schema = schema;
    world->component_count = dio_schema_component_count(schema);
    world->stores = dio_allocate(world->component_count * sizeof *world->stores);
    world->transform = dio_schema_component(schema, "std.transform");
    grow_slots(world, 1);
    world->records[0] = world->origins[0] = 0;
    world->links[0] = (links){0};
    world->slot_count = 1;
    // Table 0 holds nothing, and the table of no components comes after it.
    find_table(world, NULL, 0);
    dio_dictionary_free(&world->tables_by_components);
    find_table(world, NULL, 0);
    return world;
}

static void destroy_store(component_store *values, const dio_component *component) {
    while (values->observers.count)
        dio_observer_destroy(values->observers.items[0]);
    for (size_t i = 0; component && i < values->entities.count; i++)
        dio_value_release(component->value.type, sparse_value_at(values, i));
    free(values->observers.items);
    free(values->positions);
    free(values->entities.items);
    free(values->data);
    free(values->defaults);
}

void empty_world(dio_world *world) {
    while (world->queries.count)
        dio_query_destroy(world->queries.items[0]);
    for (uint32_t i = 0; i < world->component_count; i++)
        destroy_store(&world->stores[i], dio_schema_component_at(world->schema, i));
    destroy_tables(world);
    workers_destroy(world->crew);
    dio_table_free(&world->owners);
    free(world->queries.items);
    destroy_store(&world->parent_changes, NULL);
    free(world->stores);
    free(world->records);
    free(world->links);
    free(world->origins);
    free(world->block_origins);
    free(world->flags);
    free(world->moved);
    free(world->matrices);
    *world = (dio_world){0};
}

void dio_world_destroy(dio_world *world) {
    if (world)
        empty_world(world);
    free(world);
}

const dio_schema *dio_world_schema(const dio_world *world) {
    return world->schema;
}

uint32_t dio_world_entity_count(const dio_world *world) {
    return world->entity_count;
}

static const char *verify_tables(const dio_world *world) {
    uint32_t rows = 0;
    for (uint32_t i = 0; i < world->tables.count; i++) {
        const table *stored = world->tables.items[i];
        for (uint32_t row = 0; row < stored->count; row++, rows++)
            if (world->records[slot_of(stored->entities[row])] != make_record(stored->entities[row], i, row))
                return "a row's entity does not point back at the row";
    }
    for (uint32_t i = 0; i < world->component_count; i++) {
        const component_store *values = &world->stores[i];
        for (uint32_t at = 0; at < values->entities.count; at++) {
            dio_entity entity = values->entities.items[at];
            if (!is_alive(world, entity) || values->positions[slot_of(entity)] != at + 1)
                return "a sparse component does not belong to a live entity";
        }
    }
    return rows == world->entity_count ? NULL : "the rows do not add up to the count of entities";
}

static const char *verify_children(const dio_world *world, uint32_t parent) {
    uint32_t first = world->links[parent].first_child, last = 0, count = 0;
    for (uint32_t child = first; child; last = child, child = world->links[child].next_sibling) {
        if (!record_table(world->records[child]) || world->links[child].parent != parent ||
            ++count > world->entity_count)
            return "a child is dead, or names another parent";
        if (last && world->links[child].previous_sibling != last)
            return "siblings are not linked both ways";
    }
    return first && world->links[first].previous_sibling != last ? "the first child does not name the last" : NULL;
}

static const char *verify_tree(const dio_world *world) {
    uint32_t reached = 0, owned_apart = 0;
    const char *fault = verify_children(world, 0);
    for (uint32_t slot = 0; !fault && (slot = next_slot(world->links, 0, slot)); reached++) {
        fault = verify_children(world, slot);
        if (!(world->flags[slot] & SLOT_HAS_OWNER))
            continue;
        owned_apart++;
        if (!dio_table_find(&world->owners, slot) || !dio_is_ancestor(world, entity_at(world, owner_slot(world, slot)),
                                                                      entity_at(world, world->links[slot].parent)))
            return "a separate owner is not above the parent";
    }
    if (!fault && (reached != world->entity_count || owned_apart != world->owners.count))
        return "an entity, or an owner, is not in the tree";
    return fault;
}

static const char *verify_free_slots(const dio_world *world) {
    uint32_t count = 0;
    for (uint32_t slot = world->first_free; slot; slot = record_row(world->records[slot]))
        if (record_table(world->records[slot]) || world->flags[slot] || ++count > world->free_count)
            return "a slot on the free list is in use";
    return count == world->free_count ? NULL : "the free list has lost a slot";
}

const char *dio_world_verify(const dio_world *world) {
    const char *fault = verify_tables(world);
    if (!fault)
        fault = verify_free_slots(world);
    return fault ? fault : verify_tree(world);
}
