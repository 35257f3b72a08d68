// Making entities. This is the hot path of spawning: it parses nothing, looks nothing up and allocates only to grow.
#include "rows.h"

#include <stdlib.h>

// Many rows are made this many at a time. Memory takes writes to all the arrays side by side about twice as fast as
// to one after another. Any column's block is a whole number of chunks.
enum { BLOCK_ROWS = COPY_CHUNK };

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

static inline __attribute__((always_inline)) void fill_row(dio_world *world, const row_image *image, dio_entity entity,
                                                           uint32_t parent, uint64_t origin) {
    table *into = image->table;
    if (into->count == into->capacity)
        grow_table(world, into, 1);
    size_t slot = slot_of(entity), row = into->count++;
    prepare_to_append(&into->entities[row]);
    prepare_to_append(&world->origins[slot]);
    prepare_to_append(&world->links[slot]);
    into->entities[row] = entity;
    world->records[slot] = make_record(entity, into->index, (uint32_t)row);
    world->origins[slot] = origin;
    world->links[slot].first_child = 0;
    link_last(world->links, slot_of(entity), parent);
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
    for (size_t done = 0; done < BLOCK_ROWS * item_size; done += CACHE_LINE)
        __builtin_prefetch((const char *)start + done + 2 * item_size * BLOCK_ROWS, 1);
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

// Links the entities to each other as they are made, and the whole run to the parent at the end. It takes slots as
// take_slot does, with the free list held in registers.
static void fill_slots(dio_world *world, table *into, uint32_t count, uint32_t parent, uint64_t origin,
                       uint64_t origin_step) {
    links *all = world->links;
    uint64_t *records = world->records, *origins = world->origins;
    dio_entity *entities = into->entities;
    uint32_t eldest = all[parent].first_child, previous = eldest ? all[eldest].previous_sibling : 0;
    uint32_t *link = eldest ? &all[previous].next_sibling : &all[parent].first_child;
    uint32_t next_free = world->first_free, next_new = world->slot_count;
    uint32_t first = next_free ? next_free : next_new;
    prepare_block(&entities[into->count], sizeof *entities);
    prepare_block(&records[first], sizeof *records);
    prepare_block(&origins[first], sizeof *origins);
    prepare_block(&all[first], sizeof *all);
    uint64_t place = make_record(0, into->index, into->count);
    for (dio_entity *at = entities + into->count, *end = at + count; at < end; at++, place++, origin += origin_step) {
        uint32_t slot = *link = next_free ? next_free : next_new++;
        uint64_t vacant = next_free ? records[slot] : make_record(FIRST_GENERATION, 0, 0);
        next_free = record_row(vacant);
        uint64_t generation = vacant >> GENERATION_SHIFT;
        *at = generation << 32 | slot;
        records[slot] = generation << GENERATION_SHIFT | place;
        origins[slot] = origin;
        all[slot] = (links){.parent = parent, .previous_sibling = previous};
        link = &all[slot].next_sibling;
        previous = slot;
    }
    all[all[parent].first_child].previous_sibling = previous;
    world->free_count -= count - (next_new - world->slot_count);
    world->first_free = next_free;
    world->slot_count = next_new;
}

const dio_entity *place_rows(dio_world *world, const row_image *image, uint32_t count, dio_entity parent,
                             uint64_t origin, uint64_t origin_step) {
    table *into = image->table;
    if (count > into->capacity - into->count)
        grow_table(world, into, count);
    const dio_entity *entities = into->entities + into->count;
    for (uint32_t first_row = into->count, done = 0; done < count; done += BLOCK_ROWS) {
        uint32_t block = count - done < BLOCK_ROWS ? count - done : BLOCK_ROWS;
        fill_slots(world, into, block, slot_of(parent), origin + done * origin_step, origin_step);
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
