// Copies of the components that a change touches. The entity changes once, at the end, and only where the result
// differs: a component that two states both have is never detached in between.
#pragma once

#include "../blueprint/factory.h"

typedef struct working_part {
    row_part stored;
    bool present;
} working_part;

typedef struct workbench {
    library *library;
    dio_entity entity;
    bool is_whole; // it holds all that the entity is to have, and takes nothing from the live one
    DIO_ARRAY(working_part *) parts;
    dio_arena arena;
} workbench;

// Some components in the schema's order.
typedef struct part_list {
    const row_part *items;
    uint32_t count;
} part_list;

DIO_NEVER_NULL working_part *bench_part(workbench *bench, const dio_component *component);
// Adds a part that is not on a whole workbench yet, with a copy of the value, and returns that.
DIO_NEVER_NULL void *bench_add(workbench *bench, const dio_component *component, const void *value);
// Gives the symbols in the parts the meaning that they have for the entity.
void bench_resolve(workbench *bench);
// Copies of the parts that are present. Release them with release_parts.
part_list bench_freeze(const workbench *bench, dio_arena *arena);
void release_parts(part_list parts);

// Both leave the workbench empty.
void bench_commit(workbench *bench);
void bench_discard(workbench *bench);
// Gives the entity exactly the parts of a whole workbench. A value that is equal is replaced too, but unnoticed, so
// that its documents' places are in today's files.
void bench_replace(workbench *bench);
// Empties it for another entity, keeping its memory.
void bench_reuse(workbench *bench, dio_entity entity);
