// For going through a map as large as a scene's, whose keys and values lie far apart and outside the cache.
#pragma once

#include "../base/dictionary.h"
#include "../base/prefetch.h"

#include <diorama/document.h>

enum { ENTRIES_AHEAD = 8 };

// Call it at each entry, if their keys are going into the dictionary.
static inline void prefetch_keys(const dio_dictionary *dictionary, const dio_entry *entries, uint32_t at,
                                 uint32_t count) {
    if (at + 2 * ENTRIES_AHEAD >= count)
        return;
    prefetch(entries[at + 2 * ENTRIES_AHEAD].key.text);
    const dio_node *sooner = &entries[at + ENTRIES_AHEAD].key;
    if (sooner->kind == DIO_NODE_SCALAR)
        prefetch_word(dictionary, sooner->text, sooner->count);
}

// Likewise, if the keys of their values are going to be read.
static inline void prefetch_values(const dio_entry *entries, uint32_t at, uint32_t count) {
    enum { FIRST_FEW = 4 };
    if (at + 2 * ENTRIES_AHEAD >= count)
        return;
    const dio_node *later = &entries[at + 2 * ENTRIES_AHEAD].value, *sooner = &entries[at + ENTRIES_AHEAD].value;
    for (uint32_t i = 0; later->kind == DIO_NODE_MAP && i < later->count && i < FIRST_FEW; i++)
        prefetch(&later->entries[i].key.text);
    for (uint32_t i = 0; sooner->kind == DIO_NODE_MAP && i < sooner->count && i < FIRST_FEW; i++)
        prefetch(sooner->entries[i].key.text);
}

// All that is in a map, given the map before it. A reader puts the nodes of the one straight after those of the other,
// and the entries of each last.
static inline void prefetch_contents(const dio_node *before, const dio_node *map) {
    enum { MOST_BYTES = 2048 };
    if (before->kind != DIO_NODE_MAP || map->kind != DIO_NODE_MAP || !before->count || !map->count)
        return;
    size_t size = (uintptr_t)(map->entries + map->count) - (uintptr_t)(before->entries + before->count);
    if (size > MOST_BYTES)
        return;
    prefetch_bytes(before->entries + before->count, size);
    // The characters take about a quarter of the room of their nodes.
    prefetch_bytes(map->entries->key.text, size / 4);
}
