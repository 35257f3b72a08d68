// Finding and growing tables, and writing their rows.
#pragma once

#include "storage.h"

// Rows are appended in chunks of this many bytes, so columns and row images have that much room to spare.
enum { COPY_CHUNK = 16 };

// A processor fetches ahead of loads by itself, but stores to many arrays at once stall unless it is told to.
enum { WRITE_AHEAD = 4 * CACHE_LINE };

// The table of exactly these components, which are in the schema's order. Null past MOST_TABLES.
table *find_table(dio_world *world, const dio_component *const *components, uint32_t count);
table *find_neighbour(dio_world *world, table *from, const dio_component *component);
void grow_table(dio_world *world, table *full, uint32_t extra);
void review_table(const dio_world *world, table *changed);
void destroy_tables(dio_world *world);

// Adds a new table to the query if it matches.
void query_consider(dio_query *query, table *candidate);

// Faster than copy_value, for the last row of a column: it may read and write up to COPY_CHUNK bytes past the value.
static inline void append_value(char *to, const char *from, size_t size) {
    memcpy(to, from, COPY_CHUNK);
    for (size_t done = COPY_CHUNK; done < size; done += COPY_CHUNK)
        memcpy(to + done, from + done, COPY_CHUNK);
}

// It is no fault if that is past the end of the array.
static inline void prepare_to_append(const void *end) {
    prefetch_to_write((const char *)end + WRITE_AHEAD);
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
