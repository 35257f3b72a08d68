// Marks tell apart what has only a number, which shifts when another is inserted, by what was written for each.
#pragma once

#include "packing.h"
#include "workbench.h"

// Of a numbered sibling, in whatever order its keys stand.
uint32_t mark_of(const recipe_child *label);

// The keys of a layer's unnamed threads and triggers start with its name, which a later version may change.
typedef struct layer_rename {
    const struct layer_rename *next;
    const char *saved, *today;
} layer_rename;

// The key that an entry of the map has after those renames.
const char *renamed_key(const layer_rename *renames, const dio_type *type, const char *key, dio_arena *arena);

bool is_thread_map(const dio_type *type);
// Packs a key of `threads` with its sign. That of a thread with no name, such as `open#1`, gets `@MARK` after it.
void pack_thread_key(packer *out, char sign, const dio_type *type, dio_map threads, uint32_t index);

typedef struct thread_match {
    const char *key;      // that the thread has today; null if it is gone
    const char *unmarked; // the saved key without its sign and its mark; null if it has no mark
} thread_match;

// One for each entry of a patch of `threads`. With `by_order`, a thread whose steps have changed is taken for the one
// that stands in its place.
thread_match *match_threads(const dio_type *type, dio_map threads, packed patch, const layer_rename *renames,
                            bool by_order, dio_arena *arena);
