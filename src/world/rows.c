// Making entities. This is the hot path of spawning: it parses nothing, looks nothing up and allocates only to grow.
#include "rows.h"

#include <stdlib.h>

// Many rows are made this many at a time. Memory takes writes to all the arrays side by side about twice as fast as
// to one after another. Any column's block is a whole number of chunks.
enum { BLOCK_ROWS = COPY_CHUNK };

// A slot's links, in their order.
typedef uint32_t link_lanes __attribute__((vector_size(sizeof(links))));

bool row_image_create(dio_world *world, dio_arena *arena, const row_part *parts, uint32_t count, row_image *image) {
    const dio_component *few[32] = {0},
                        **stored = count <= DIO_COUNT(few) ? few : dio_arena_allocate(arena, count * sizeof *stored);
    uint32_t stored_count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!parts[i].component->sparse)
            stored[stored_count++] = parts[i].component;
    table *target = find_table(world, stored, stored_count);
    if (!target)
        return false;
    char *bytes = dio_arena_allocate(arena, target->image_size + COPY_CHUNK);
    row_part *kept = dio_arena_copy(arena, parts, count * sizeof *parts);
    const column *next = target->columns;
    for (uint32_t i = 0; i < count; i++) {
        const dio_component *component = parts[i].component;
        kept[i].value = component->sparse ? dio_arena_allocate(arena, component->size) : bytes + next++->image_offset;
        copy_value(kept[i].value, parts[i].value, component->size);
    }
    *image = (row_image){target, bytes, kept, count, stored_count < count};
    return true;
}

void capture_row(dio_world *world, dio_entity entity, dio_arena *arena, row_image *image) {
    DIO_ARRAY(row_part) parts = {0};
    for (const dio_component *at = NULL; (at = dio_next_component(world, entity, at));) {
        row_part part = {at, (void *)dio_get(world, entity, at)};
        value_retain(at->value.type, part.value, 1);
        DIO_PUSH(&parts, part);
    }
    row_image_create(world, arena, parts.items, parts.count, image);
    free(parts.items);
}

void row_image_release(const row_image *image) {
    for (uint32_t i = 0; i < image->part_count; i++)
        dio_value_release(image->parts[i].component->value.type, image->parts[i].value);
}

const void *row_image_find(const row_image *image, const dio_component *component) {
    for (uint32_t i = 0; i < image->part_count; i++)
        if (image->parts[i].component == component)
            return image->parts[i].value;
    return NULL;
}

// All that copying the bytes leaves undone: handles, sparse components and observers.
static void finish_rows(dio_world *world, const row_image *image, const dio_entity *entities, uint32_t count) {
    for (const row_part *part = image->parts; part < image->parts + image->part_count; part++) {
        const dio_component *component = part->component;
        const component_store *watched = &world->stores[component->index];
        value_retain(component->value.type, part->value, count);
        for (uint32_t i = 0; component->sparse && i < count; i++)
            copy_value(sparse_insert(world, entities[i], component), part->value, component->size);
        for (uint32_t i = 0; watched->observers.count && i < count; i++)
            record_change(watched, DIO_ADDED, entities[i], NULL);
    }
}

static inline void fill_slot(dio_world *world, const table *into, size_t row, dio_entity entity, uint32_t parent,
                             uint64_t origin) {
    size_t slot = slot_of(entity);
    prepare_to_append(&into->entities[row]);
    prepare_to_append(&world->origins[slot]);
    prepare_to_append(&world->links[slot]);
    into->entities[row] = entity;
    world->records[slot] = make_record(entity, into->index, (uint32_t)row);
    set_origin(world, slot_of(entity), origin);
    world->links[slot].first_child = 0;
    link_last(world->links, slot_of(entity), parent);
}

static inline __attribute__((always_inline)) void fill_row(dio_world *world, const row_image *image, dio_entity entity,
                                                           uint32_t parent, uint64_t origin) {
    table *into = image->table;
    if (into->count == into->capacity)
        grow_table(world, into, 1);
    size_t row = into->count++;
    fill_slot(world, into, row, entity, parent, origin);
    const char *bytes = image->bytes;
    for (const column *at = into->columns, *end = at + into->column_count; at < end; at++) {
        char *place = at->data + row * at->size;
        prepare_to_append(place);
        append_value(place, bytes + at->image_offset, at->size);
    }
    if (into->needs_care || image->has_sparse)
        finish_rows(world, image, &into->entities[row], 1);
}

dio_entity place_row(dio_world *world, const row_image *image, dio_entity parent, uint64_t origin,
                     dio_entity reserved) {
    dio_entity entity = reserved ? reserved : take_slot(world);
    if (reserved)
        world->flags[slot_of(entity)] = 0;
    fill_row(world, image, entity, slot_of(parent), origin);
    world->entity_count++;
    if (image->table->has_transform)
        mark_moved(world, slot_of(entity));
    return entity;
}

void place_tree(dio_world *world, const tree_node *nodes, uint32_t count, dio_entity parent, uint64_t origin,
                dio_entity *made) {
    for (uint32_t i = 0; i < count; i++) {
        made[i] = take_slot(world);
        fill_row(world, nodes[i].image, made[i], slot_of(i ? made[nodes[i].parent] : parent), origin + i);
    }
    world->entity_count += count;
    mark_moved(world, slot_of(made[0]));
}

// As append_value, and fetches the place of the block after next.
static inline void append_block(char *to, const char *from, size_t size) {
    size_t done = 0;
    for (; done + CACHE_LINE <= size; done += CACHE_LINE) {
        __builtin_prefetch(to + done + 2 * size, 1);
        memcpy(to + done, from + done, CACHE_LINE);
    }
    for (; done < size; done += COPY_CHUNK)
        memcpy(to + done, from + done, COPY_CHUNK);
}

// The same fetch for an array beside the columns. Of one by slots it is a guess, which holds where they come in order.
static inline void prepare_block(const void *start, size_t item_size) {
    for (size_t done = 0; done < BLOCK_SLOTS * item_size; done += CACHE_LINE)
        __builtin_prefetch((const char *)start + done + 2 * item_size * BLOCK_SLOTS, 1);
}

// Appends `count` rows to each column: from the image if they are the first, and then from those at `pattern_row`.
static void fill_columns(const row_image *image, size_t pattern_row, size_t count) {
    const table *into = image->table;
    size_t row = into->count;
    for (const column *at = into->columns, *end = at + into->column_count; at < end; at++) {
        size_t size = at->size;
        char *place = at->data + row * size;
        if (row != pattern_row)
            append_block(place, at->data + pattern_row * size, count * size);
        else
            for (size_t i = 0; i < count; i++)
                append_value(place + i * size, image->bytes + at->image_offset, size);
    }
}

// Whether the next slots to be taken are a whole block in order, as are new ones and those that a tree has left.
static bool offer_block(dio_world *world) {
    uint32_t first = world->first_free ? world->first_free : world->slot_count;
    if (first % BLOCK_SLOTS)
        return false;
    if (!world->first_free) {
        for (uint32_t i = 1; i <= BLOCK_SLOTS; i++)
            world->records[world->slot_count++] = make_record(FIRST_GENERATION, 0, i < BLOCK_SLOTS ? first + i : 0);
        world->first_free = first;
        world->free_count = BLOCK_SLOTS;
    }
    if (first + BLOCK_SLOTS > world->slot_count)
        return false;
    const uint64_t *vacant = &world->records[first];
    uint64_t strays = 0, next = first + 1;
    for (size_t i = 0; i < BLOCK_SLOTS - 1; i++, next++)
        strays |= vacant[i] ^ next;
    return !record_row(strays);
}

// Takes that block. No slot depends on the one before it, so these loops are done in vector registers.
static void fill_block_of_slots(dio_world *world, const table *into, uint32_t row, uint32_t parent, uint64_t origin) {
    uint32_t first = world->first_free, last = first + BLOCK_SLOTS - 1;
    uint64_t *restrict records = &world->records[first];
    dio_entity *restrict entities = &into->entities[row];
    links *all = world->links;
    prepare_block(entities, sizeof *entities);
    prepare_block(records, sizeof *records);
    prepare_block(&all[first], sizeof *all);
    world->first_free = record_row(records[BLOCK_SLOTS - 1]);
    world->free_count -= BLOCK_SLOTS;
    world->block_origins[first / BLOCK_SLOTS] = origin;
    uint64_t place = make_record(0, into->index, row), slot = first;
    for (size_t i = 0; i < BLOCK_SLOTS; i++, place++, slot++) {
        uint64_t generation = records[i] >> GENERATION_SHIFT;
        entities[i] = generation << 32 | slot;
        records[i] = generation << GENERATION_SHIFT | place;
    }
    link_lanes own = {parent, 0, first + 1, first - 1};
    for (size_t i = 0; i < BLOCK_SLOTS; i++, own += (link_lanes){0, 0, 1, 1})
        memcpy(&all[first + i], &own, sizeof own);
    link_last(all, first, parent);
    all[first].next_sibling = first + 1;
    all[last].next_sibling = 0;
    all[all[parent].first_child].previous_sibling = last;
}

// Gives a slot to this row, or a block of them to the rows from it on. Returns how many.
static uint32_t fill_slots(dio_world *world, const table *into, uint32_t row, uint32_t most, uint32_t parent,
                           uint64_t origin) {
    if (most >= BLOCK_SLOTS && offer_block(world)) {
        fill_block_of_slots(world, into, row, parent, origin);
        return BLOCK_SLOTS;
    }
    fill_slot(world, into, row, take_slot(world), parent, origin);
    return 1;
}

const dio_entity *place_rows(dio_world *world, const row_image *image, uint32_t count, dio_entity parent,
                             uint64_t origin) {
    table *into = image->table;
    if (count > into->capacity - into->count)
        grow_table(world, into, count);
    const dio_entity *entities = into->entities + into->count;
    for (uint32_t first_row = into->count, done = 0, slotted = 0; done < count; done += BLOCK_ROWS) {
        uint32_t block = count - done < BLOCK_ROWS ? count - done : BLOCK_ROWS;
        while (slotted < done + block)
            slotted += fill_slots(world, into, first_row + slotted, count - slotted, slot_of(parent),
                                  origin + ((uint64_t)slotted << NODE_BITS));
        fill_columns(image, first_row, block);
        into->count += block;
    }
    world->entity_count += count;
    if (into->needs_care || image->has_sparse)
        finish_rows(world, image, entities, count);
    if (into->has_transform && count > into->count / 2)
        into->transforms_written = world->any_moved = true;
    for (uint32_t i = 0; into->has_transform && !into->transforms_written && i < count; i++)
        mark_moved(world, slot_of(entities[i]));
    return entities;
}

dio_entity dio_create(dio_world *world, dio_entity owner) {
    if ((owner && !is_alive(world, owner)) || !reserve_slots(world, 1))
        return 0;
    row_image empty = {.table = world->tables.items[1], .bytes = (const char[COPY_CHUNK]){0}};
    return place_row(world, &empty, owner, ++world->spawn_count << NODE_BITS, 0);
}
