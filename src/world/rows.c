// Making entities. This is the hot path of spawning: it parses nothing, looks nothing up and allocates only to grow.
#include "rows.h"
#include "observers.h"
#include "slots.h"
#include "sparse.h"
#include "tables.h"

#include <stdlib.h>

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

void finish_rows(dio_world *world, const row_image *image, const dio_entity *entities, uint32_t count) {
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

dio_entity dio_create(dio_world *world, dio_entity owner) {
    if ((owner && !is_alive(world, owner)) || !reserve_slots(world, 1))
        return 0;
    row_image empty = {.table = world->tables.items[1], .bytes = (const char[COPY_CHUNK]){0}};
    return place_row(world, &empty, owner, ++world->spawn_count << NODE_BITS, 0);
}
