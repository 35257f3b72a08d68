// Finding and growing tables. A table lasts as long as its world, so others may keep pointers to it.
#include "tables.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 8 };

void review_table(const dio_world *world, table *changed) {
    changed->needs_care = false;
    for (uint32_t i = 0; i < changed->column_count; i++) {
        const dio_component *component = changed->columns[i].component;
        changed->needs_care |= component->value.type->handle_count || world->stores[component->index].observers.count;
    }
}

static void widen_cells(dio_world *world, size_t old_width) {
    size_t width = world->tables.capacity;
    char **cells = dio_allocate(world->component_count * width * sizeof *cells);
    for (size_t i = 0; old_width && i < world->component_count; i++)
        memcpy(cells + i * width, world->cells + i * old_width, old_width * sizeof *cells);
    free(world->cells);
    world->cells = cells;
}

static table *create_table(dio_world *world, const dio_component *const *components, uint32_t count) {
    table *made = dio_allocate(sizeof *made + count * sizeof *made->columns);
    made->index = world->tables.count;
    made->column_count = count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t alignment = components[i]->value.type->alignment;
        uint32_t offset = (made->image_size + alignment - 1) / alignment * alignment;
        made->columns[i] = (column){.size = components[i]->size, .image_offset = offset, .component = components[i]};
        made->image_size = offset + components[i]->size;
        made->has_transform |= components[i] == world->transform;
    }
    review_table(world, made);

    size_t old_capacity = world->tables.capacity;
    DIO_PUSH(&world->tables, made);
    if (world->tables.capacity != old_capacity)
        widen_cells(world, old_capacity);
    for (uint32_t i = 0; i < world->queries.count; i++)
        query_consider(world->queries.items[i], made);
    return made;
}

table *find_table(dio_world *world, const dio_component *const *components, uint32_t count) {
    const void *key = count ? (const void *)components : "";
    dio_slot *known = &dio_dictionary_insert(&world->tables_by_components, key, count * sizeof *components)->value;
    if (!known->pointer && world->tables.count < MOST_TABLES)
        known->pointer = create_table(world, components, count);
    return known->pointer;
}

table *find_neighbour(dio_world *world, table *from, const dio_component *component) {
    const dio_component **components = dio_allocate((from->column_count + 1) * sizeof *components);
    uint32_t count = 0, at = 0;
    for (; at < from->column_count && from->columns[at].component->index < component->index; at++)
        components[count++] = from->columns[at].component;
    if (at < from->column_count && from->columns[at].component == component)
        at++;
    else
        components[count++] = component;
    for (; at < from->column_count; at++)
        components[count++] = from->columns[at].component;
    if (!from->neighbours)
        from->neighbours = dio_allocate(world->component_count * sizeof *from->neighbours);
    from->neighbours[component->index] = find_table(world, components, count);
    free(components);
    return from->neighbours[component->index];
}

// An odd number of lines, so that the same row of two columns does not compete for one set of the cache.
static size_t column_bytes(size_t capacity, size_t size) {
    return ((capacity * size + COPY_CHUNK + CACHE_LINE - 1) / CACHE_LINE | 1) * CACHE_LINE;
}

// The entities and all the columns lie in one block, each from the start of a cache line.
void grow_table(dio_world *world, table *full, uint32_t extra) {
    size_t count = full->count, doubled = full->capacity ? 2 * (size_t)full->capacity : FIRST_CAPACITY;
    size_t capacity = count + extra > doubled ? count + extra : doubled;
    size_t used = column_bytes(capacity, sizeof *full->entities), total = used;
    for (const column *at = full->columns; at < full->columns + full->column_count; at++)
        total += column_bytes(capacity, at->size);
    // A huge page makes the unused end of each column resident, which only a large table can afford.
    bool wastes_little = capacity > doubled || total / (full->column_count + 1) >= DIO_LARGE_BLOCK;
    pooled_block taken = take_block(&world->table_pages, total, wastes_little);
    char *block = taken.bytes;
    if (count)
        memcpy(block, full->entities, count * sizeof *full->entities);
    for (column *at = full->columns; at < full->columns + full->column_count; at++) {
        if (count)
            memcpy(block + used, at->data, count * at->size);
        at->data = cells_of(world, at->component)[full->index] = block + used;
        used += column_bytes(capacity, at->size);
    }
    release_block(&world->table_pages, full->block);
    full->block = taken;
    full->entities = (dio_entity *)block;
    full->capacity = (uint32_t)capacity;
}

static void destroy_table(dio_world *world, table *doomed) {
    for (const column *at = doomed->columns; at < doomed->columns + doomed->column_count; at++) {
        for (size_t row = 0; at->component->value.type->handle_count && row < doomed->count; row++)
            dio_value_release(at->component->value.type, at->data + row * at->size);
    }
    release_block(&world->table_pages, doomed->block);
    free(doomed->neighbours);
    free(doomed);
}

void destroy_tables(dio_world *world) {
    for (uint32_t i = 0; i < world->tables.count; i++)
        destroy_table(world, world->tables.items[i]);
    free(world->tables.items);
    free(world->cells);
    dio_dictionary_free(&world->tables_by_components);
}
