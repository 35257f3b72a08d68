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

// Rows are appended in chunks of this many bytes, so columns and row images have that much room to spare.
enum { COPY_CHUNK = 16 };

// A processor fetches ahead of loads by itself, but stores to many arrays at once stall unless it is told to.
enum { WRITE_AHEAD = 4 * CACHE_LINE };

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

// slots.c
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

// Faster than copy_value, for the last row of a column: it may read and write up to COPY_CHUNK bytes past the value.
static inline void append_value(char *to, const char *from, size_t size) {
    memcpy(to, from, COPY_CHUNK);
    for (size_t done = COPY_CHUNK; done < size; done += COPY_CHUNK)
        memcpy(to + done, from + done, COPY_CHUNK);
}

// It is no fault if that is past the end of the array.
static inline void prepare_to_append(const void *end) {
    __builtin_prefetch((const char *)end + WRITE_AHEAD, 1);
}

// Fills the hole with the last row. The values that were there must be released, or have moved elsewhere.
static inline void table_remove_row(dio_world *world, table *from, uint32_t row) {
    uint32_t last = --from->count;
    if (row == last)
        return;
    for (const column *at = from->columns, *end = at + from->column_count; at < end; at++)
        copy_value(at->data + (size_t)row * at->size, at->data + (size_t)last * at->size, at->size);
    dio_entity moved = from->entities[row] = from->entities[last];
    world->records[slot_of(moved)] = make_record(moved, from->index, row);
}

static inline void link_last(links *all, uint32_t slot, uint32_t parent) {
    uint32_t first = all[parent].first_child, last = first ? all[first].previous_sibling : slot;
    all[slot].parent = parent;
    all[slot].next_sibling = 0;
    all[slot].previous_sibling = last;
    if (first)
        all[last].next_sibling = all[first].previous_sibling = slot;
    else
        all[parent].first_child = slot;
}

static inline void unlink_slot(links *all, uint32_t slot) {
    links own = all[slot];
    uint32_t first = all[own.parent].first_child;
    if (first == slot)
        all[own.parent].first_child = own.next_sibling;
    else
        all[own.previous_sibling].next_sibling = own.next_sibling;
    all[own.next_sibling ? own.next_sibling : first].previous_sibling = own.previous_sibling;
}

// The slot after `slot` in a walk of the tree under `root`, parents first; 0 at the end.
static inline uint32_t next_slot(const links *all, uint32_t root, uint32_t slot) {
    if (all[slot].first_child)
        return all[slot].first_child;
    while (slot && slot != root && !all[slot].next_sibling)
        slot = all[slot].parent;
    return slot == root ? 0 : all[slot].next_sibling;
}

// world.c
// Frees all but the struct itself, which may be zero.
void empty_world(dio_world *world);

// slots.c
bool grow_slots(dio_world *world, uint32_t extra);

// Makes room for that many more entities. Returns false if they would pass the limit.
static inline bool reserve_slots(dio_world *world, uint32_t extra) {
    bool has_room = extra <= world->free_count + (world->slot_capacity - world->slot_count);
    return (has_room && extra <= DIO_MAX_ENTITIES - world->entity_count) || grow_slots(world, extra);
}

// Room must have been reserved. The caller writes the slot's record.
static inline dio_entity take_slot(dio_world *world) {
    uint32_t slot = world->first_free;
    if (!slot)
        return FIRST_GENERATION | world->slot_count++;
    world->first_free = record_row(world->records[slot]);
    world->free_count--;
    return entity_at(world, slot);
}

// A slot that has used up its generations is never used again, so that an old handle stays dead for ever.
static inline void free_slot(dio_world *world, dio_entity entity) {
    dio_entity successor = entity + ((dio_entity)1 << 32);
    world->records[slot_of(entity)] = make_record(successor, 0, world->first_free);
    if (successor >> 32 < LAST_GENERATION) {
        world->first_free = slot_of(entity);
        world->free_count++;
    }
}

// A handle that reads as null until an entity is placed in it. Null at the limit.
dio_entity reserve_entity(dio_world *world, uint64_t origin);
// Gives an empty world the handles of another, each dormant, and the same generations to come.
void inherit_slots(dio_world *world, const dio_world *old);
// Gives up a dormant handle for good.
void abandon_entity(dio_world *world, dio_entity entity);

// tables.c
// The table of exactly these components, which are in the schema's order. Null past MOST_TABLES.
table *find_table(dio_world *world, const dio_component *const *components, uint32_t count);
table *find_neighbour(dio_world *world, table *from, const dio_component *component);
void grow_table(dio_world *world, table *full, uint32_t extra);
void review_table(const dio_world *world, table *changed);
void destroy_tables(dio_world *world);

// sparse.c
void review_store(dio_world *world, const dio_component *component);
// Returns room for the value, which the caller fills.
DIO_NEVER_NULL void *sparse_insert(dio_world *world, dio_entity entity, const dio_component *component);
bool sparse_remove(dio_world *world, uint32_t slot, const dio_component *component);

// The two may be one.
static inline void copy_words(char *to, const char *from, size_t size) {
    memmove(to, from, sizeof(uint64_t));
    for (size_t done = sizeof(uint64_t); __builtin_expect(done < size, false); done += sizeof(uint64_t))
        memmove(to + done, from + done, sizeof(uint64_t));
}

// As sparse_insert, where there is room.
static inline void *sparse_append(dio_world *world, component_store *values, dio_entity entity) {
    uint32_t index = values->entities.count++;
    values->entities.items[index] = entity;
    values->positions[slot_of(entity)] = index + 1;
    char *value = sparse_value_at(values, index);
    world->flags[slot_of(entity)] |= SLOT_HAS_SPARSE;
    return value;
}

// Fills the hole with the last value. The one that was there must have been released.
static inline void sparse_erase(component_store *values, uint32_t slot) {
    uint32_t position = values->positions[slot], last = --values->entities.count;
    dio_entity moved = values->entities.items[position - 1] = values->entities.items[last];
    values->positions[slot_of(moved)] = position;
    values->positions[slot] = 0;
    copy_words(sparse_value_at(values, position - 1), sparse_value_at(values, last), values->stride);
}

// observers.c
void record_change(const component_store *watched, dio_change_kind kind, dio_entity entity, const void *old_value);

static inline void notify(const dio_world *world, const dio_component *component, dio_change_kind kind,
                          dio_entity entity, const void *old_value) {
    if (world->stores[component->index].observers.count)
        record_change(&world->stores[component->index], kind, entity, old_value);
}

// Tells the observers that a component is going, and releases its value.
static inline void drop_value(dio_world *world, dio_entity entity, const dio_component *component, void *value) {
    notify(world, component, DIO_REMOVED, entity, value);
    if (component->value.type->handle_count)
        dio_value_release(component->value.type, value);
}

// queries.c
void query_consider(dio_query *query, table *candidate);

// hierarchy.c
// What the symbol `self`, `parent` or `owner` means for an entity. Any other value is returned as it is.
dio_entity find_relative(const dio_world *world, dio_entity self, dio_entity value);
uint32_t owner_slot(const dio_world *world, uint32_t slot);
// Moves the slot under a new parent with the given owner, keeping its place in the world. It checks nothing.
void move_slot(dio_world *world, uint32_t slot, uint32_t parent, uint32_t owner);
// Makes it the parent's last child, and the parent its owner, with its transform as it is. It checks nothing.
void link_entity(dio_world *world, dio_entity entity, dio_entity parent);

// destroy.c
typedef bool slot_filter(void *context, dio_entity entity);
// As dio_destroy, but the entities that `keep` picks leave their handles dormant.
void put_away(dio_world *world, dio_entity root, slot_filter *keep, void *context);

// placement.c
// Rewrites the transform of an entity that is about to get a new parent, so that it stays where it is.
void keep_place(dio_world *world, uint32_t slot, uint32_t new_parent);
