#include "workbench.h"

#include <stdlib.h>

static working_part *find_part(const workbench *bench, const dio_component *component) {
    for (uint32_t i = 0; i < bench->parts.count; i++)
        if (bench->parts.items[i]->stored.component == component)
            return bench->parts.items[i];
    return NULL;
}

static working_part *add_part(workbench *bench, const dio_component *component, const void *value) {
    working_part *part = dio_arena_allocate(&bench->arena, sizeof *part + component->size);
    *part = (working_part){{component, part + 1}, value != NULL};
    if (value) {
        copy_value(part->stored.value, value, component->size);
        value_retain(component->value.type, value, 1);
    }
    DIO_PUSH(&bench->parts, part);
    return part;
}

working_part *bench_part(workbench *bench, const dio_component *component) {
    working_part *part = find_part(bench, component);
    return part ? part
                : add_part(bench, component,
                           bench->is_whole ? NULL : dio_get(bench->library->world, bench->entity, component));
}

void *bench_add(workbench *bench, const dio_component *component, const void *value) {
    return add_part(bench, component, value)->stored.value;
}

void bench_resolve(workbench *bench) {
    for (uint32_t i = 0; i < bench->parts.count; i++) {
        const row_part *part = &bench->parts.items[i]->stored;
        if (bench->parts.items[i]->present && part->component->value.type->has_entities)
            resolve_live(bench->library, bench->entity, part->component->value.type, part->value, DIO_NOWHERE, NULL);
    }
}

part_list bench_freeze(const workbench *bench, dio_arena *arena) {
    row_part *parts = dio_arena_allocate(arena, bench->parts.count * sizeof *parts);
    uint32_t count = 0;
    for (uint32_t i = 0; i < bench->parts.count; i++) {
        row_part part = bench->parts.items[i]->stored;
        if (!bench->parts.items[i]->present)
            continue;
        value_retain(part.component->value.type, part.value, 1);
        insert_part(parts, count++,
                    (row_part){part.component, dio_arena_copy(arena, part.value, part.component->size)});
    }
    return (part_list){parts, count};
}

void release_parts(part_list parts) {
    row_image_release(&(row_image){.parts = parts.items, .part_count = parts.count});
}

void bench_commit(workbench *bench) {
    dio_world *world = bench->library->world;
    bench_resolve(bench);
    for (uint32_t i = 0; i < bench->parts.count; i++) {
        const row_part *part = &bench->parts.items[i]->stored;
        const void *live = dio_get(world, bench->entity, part->component);
        // An equal value with other handles is a new one: a thread that the next state starts again, say.
        if (bench->parts.items[i]->present && (!live || memcmp(live, part->value, part->component->size) != 0))
            dio_set(world, bench->entity, part->component, part->value);
    }
    // Last, since adding a component brings back its dependencies.
    for (uint32_t i = 0; i < bench->parts.count; i++)
        if (!bench->parts.items[i]->present)
            dio_remove(world, bench->entity, bench->parts.items[i]->stored.component);
    bench_discard(bench);
}

static void remove_others(const workbench *bench) {
    dio_world *world = bench->library->world;
    for (const dio_component *at = NULL; (at = dio_next_component(world, bench->entity, at));) {
        const working_part *part = find_part(bench, at);
        if (!part || !part->present)
            dio_remove(world, bench->entity, at);
    }
}

void bench_replace(workbench *bench) {
    dio_world *world = bench->library->world;
    uint32_t slot = slot_of(bench->entity), in_table = 0;
    for (uint32_t i = 0; i < bench->parts.count; i++) {
        const row_part *part = &bench->parts.items[i]->stored;
        const dio_type *type = part->component->value.type;
        if (!bench->parts.items[i]->present)
            continue;
        in_table += !part->component->sparse;
        void *live = (part->component->sparse ? sparse_value : table_value)(world, slot, part->component);
        if (live && same_bytes(live, part->value, type->size))
            continue;
        if (live && !type->handle_count)
            copy_value(dio_edit(world, bench->entity, part->component), part->value, type->size);
        else if (!live || !dio_value_equal(type, live, part->value))
            dio_set(world, bench->entity, part->component, part->value);
        else
            dio_value_assign(type, live, part->value);
    }
    if (table_at(world, slot)->column_count != in_table || world->flags[slot] & SLOT_HAS_SPARSE)
        remove_others(bench);
}

void bench_reuse(workbench *bench, dio_entity entity) {
    for (uint32_t i = 0; i < bench->parts.count; i++) {
        const row_part *part = &bench->parts.items[i]->stored;
        if (part->component->value.type->handle_count)
            dio_value_release(part->component->value.type, part->value);
    }
    bench->parts.count = 0;
    bench->entity = entity;
    dio_arena_clear(&bench->arena);
}

void bench_discard(workbench *bench) {
    bench_reuse(bench, bench->entity);
    free(bench->parts.items);
    dio_arena_free(&bench->arena);
    *bench = (workbench){.library = bench->library, .entity = bench->entity, .is_whole = bench->is_whole};
}
