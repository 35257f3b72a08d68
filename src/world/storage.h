// How a world is stored. Entities with the same components share a table, with one array for each component. All else
// about an entity lies in arrays indexed by its slot, so that changing a parent moves nothing.
//
// Invariants, which dio_world_verify checks:
// - A live slot's record names a table row, and that row names the entity.
// - A slot in table 0 is not alive. It is free, or dormant: reserved, with its generation, for an entity to come.
// - Slot 0 is no entity. It is the parent of the roots, so that linking has no special case.
// - `owners` has an entry exactly for the slots marked SLOT_HAS_OWNER, and it is an ancestor above the parent.
#pragma once

#include "../base/bytes.h"
#include "../base/page_pool.h"
#include "../base/prefetch.h"
#include "../base/workers.h"
#include "../schema/block.h"

#include <diorama/query.h>
#include <diorama/transform.h>

// A record is generation, table and row in one word, so that finding a component costs one cache miss before its own.
// Programs have this layout compiled in, through diorama/lookup.h, which says what to do if it must change.
enum { ROW_BITS = 24, TABLE_BITS = 20, GENERATION_SHIFT = ROW_BITS + TABLE_BITS };
enum {
    MOST_SLOTS = 1 << ROW_BITS,
    MOST_TABLES = 1 << TABLE_BITS,
    LAST_GENERATION = (1 << (64 - GENERATION_SHIFT)) - 1
};

// The high half of the first handle that a slot gives out.
#define FIRST_GENERATION ((dio_entity)1 << 32)

// An origin says what made an entity: a factory's node in the low bits, and above them the number of the spawn, which
// is zero for an authored entity. Node 0 is the empty blueprint.
enum { NODE_BITS = 26, MOST_NODES = 1 << NODE_BITS };

// A bulk spawn takes slots in aligned blocks of this many where it can. Its speed is that of writing to memory, so it
// writes one origin for the block: the spawn's number goes up by one from slot to slot.
enum { BLOCK_SLOTS = 16 };

enum slot_flags {
    SLOT_HAS_OWNER = 1,  // its owner is not its parent
    SLOT_HAS_SPARSE = 2, // it has, or has had, a sparse component
    SLOT_DORMANT = 4,    // it is dormant, or will be when its entity goes
    SLOT_DOOMED = 8,     // only while a tree is being destroyed
};

typedef struct links {
    uint32_t parent, first_child, next_sibling;
    uint32_t previous_sibling; // the first child's is the last child
} links;

typedef struct column {
    char *data;
    uint32_t size;
    uint32_t image_offset; // where a row image holds this component
    const dio_component *component;
} column;

typedef struct table {
    uint32_t count, capacity;
    uint32_t index, column_count;
    uint32_t image_size;
    bool needs_care; // a component has handles or observers, so its bytes cannot simply come and go
    bool has_transform;
    bool transforms_written; // all count as moved: since the last update they were handed out for writing, or most were
                             // made
    dio_entity *entities;
    struct table **neighbours; // by component: the table with that one more, or one fewer
    pooled_block block;        // that holds the entities and the columns
    column columns[];          // in the schema's order
} table;

// What the world keeps for each component: its observers, and its values if it is sparse.
typedef struct component_store {
    uint32_t *positions; // by slot: its index in `entities` plus one, or zero
    uint32_t position_capacity;
    // The same where the component has no observers, handles, entities or dependencies, so that its bytes can simply
    // come and go. Otherwise zero.
    uint32_t plain_capacity;
    DIO_ARRAY(dio_entity) entities;
    char *data, *defaults;
    size_t stride; // the size in whole words, at least one, so that a copy has no odd end to branch on
    DIO_ARRAY(dio_observer *) observers;
} component_store;

struct dio_world {
    uint64_t *records;
    char **cells; // by component, for as many tables as `tables` has room for: the column's data, or null
    uint32_t slot_count, component_count;
    links *links;
    uint64_t *origins;       // read and written through slot_origin and set_origin
    uint64_t *block_origins; // of each block's first slot, or zero if its slots have their own
    uint64_t spawn_count;
    uint8_t *flags;
    uint32_t slot_capacity, entity_count;
    uint32_t first_free, free_count; // free slots are chained through their records' rows
    DIO_ARRAY(table *) tables;
    dio_dictionary tables_by_components;
    page_pool table_pages;
    component_store *stores;
    component_store parent_changes; // of which only the observers are used
    dio_table owners;
    DIO_ARRAY(dio_query *) queries;
    const dio_schema *schema;
    workers *crew; // null where all is done on one thread

    const dio_component *transform;
    uint64_t *moved; // a bit for each slot whose matrix, and those below it, are out of date
    bool any_moved;
    uint64_t transform_version; // how many updates there have been
    dio_matrix *matrices;       // by slot; kept for entities with a transform or with children
    uint32_t matrix_count;
};

static inline uint32_t slot_of(dio_entity entity) {
    return (uint32_t)entity;
}

static inline uint32_t record_row(uint64_t record) {
    return record & (MOST_SLOTS - 1);
}

static inline uint32_t record_table(uint64_t record) {
    return record >> ROW_BITS & (MOST_TABLES - 1);
}

static inline uint64_t make_record(dio_entity entity, uint32_t table_index, uint32_t row) {
    return entity >> 32 << GENERATION_SHIFT | (uint64_t)table_index << ROW_BITS | row;
}

// Slot 0 has generation 0, so its handle is null.
static inline dio_entity entity_at(const dio_world *world, uint32_t slot) {
    return world->records[slot] >> GENERATION_SHIFT << 32 | slot;
}

// Whether the handle is of its slot's present generation: alive or dormant.
static inline bool is_current(const dio_world *world, dio_entity entity) {
    return slot_of(entity) < world->slot_count && world->records[slot_of(entity)] >> GENERATION_SHIFT == entity >> 32;
}

// The index of the entity's table, or MOST_TABLES or more if the record is of another generation.
static inline uint64_t table_if_current(uint64_t record, dio_entity entity) {
    return record >> ROW_BITS ^ entity >> 32 << TABLE_BITS;
}

static inline bool is_alive(const dio_world *world, dio_entity entity) {
    return slot_of(entity) < world->slot_count &&
           table_if_current(world->records[slot_of(entity)], entity) - 1 < MOST_TABLES - 1;
}

// Whether the slot has an entity, alive or dormant.
static inline bool is_in_use(const dio_world *world, uint32_t slot) {
    return record_table(world->records[slot]) || world->flags[slot] & SLOT_DORMANT;
}

static inline uint64_t slot_origin(const dio_world *world, uint32_t slot) {
    uint64_t first = world->block_origins[slot / BLOCK_SLOTS];
    return first ? first + ((uint64_t)(slot % BLOCK_SLOTS) << NODE_BITS) : world->origins[slot];
}

void split_block_origin(dio_world *world, uint32_t block);

static inline void set_origin(dio_world *world, uint32_t slot, uint64_t origin) {
    if (__builtin_expect(world->block_origins[slot / BLOCK_SLOTS] != 0, false))
        split_block_origin(world, slot / BLOCK_SLOTS);
    world->origins[slot] = origin;
}

static inline table *table_at(const dio_world *world, uint32_t slot) {
    return world->tables.items[record_table(world->records[slot])];
}

static inline char **cells_of(const dio_world *world, const dio_component *component) {
    return world->cells + (size_t)component->index * world->tables.capacity;
}

// A component that is stored in tables, or null.
static inline void *table_value(const dio_world *world, uint32_t slot, const dio_component *component) {
    uint64_t record = world->records[slot];
    char *data = cells_of(world, component)[record_table(record)];
    return data ? data + (size_t)record_row(record) * component->size : NULL;
}

static inline char *sparse_value_at(const component_store *values, size_t index) {
    return values->data + index * values->stride;
}

static inline void *sparse_value(const dio_world *world, uint32_t slot, const dio_component *component) {
    const component_store *values = &world->stores[component->index];
    uint32_t position = slot < values->position_capacity ? values->positions[slot] : 0;
    return position ? sparse_value_at(values, position - 1) : NULL;
}

static inline void mark_moved(dio_world *world, uint32_t slot) {
    world->moved[slot / 64] |= (uint64_t)1 << slot % 64;
    world->any_moved = true;
}

// Frees all but the struct itself, which may be zero.
void empty_world(dio_world *world);
