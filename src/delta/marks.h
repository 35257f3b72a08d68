// Marks tell apart what has only a number, which shifts when another is inserted, by what was written for each.
#pragma once

#include "packing.h"
#include "workbench.h"

// Of a numbered sibling, in whatever order its keys stand.
uint32_t mark_of(const recipe_child *label);

bool is_thread_map(const dio_type *type);
// Packs a key of `threads` with its sign. That of a thread with no name, such as `open#1`, gets `@MARK` after it.
void pack_thread_key(packer *out, char sign, const dio_type *type, dio_map threads, uint32_t index);
// For each entry of a patch of `threads`, the key that its thread has today; null if it is gone.
// With `by_order`, one whose steps have changed is taken for the one that stands in its place.
const char **match_threads(const dio_type *type, dio_map threads, packed patch, bool by_order, dio_arena *arena);
