// Reading a map whose keys may be in any spelling.
#pragma once

#include <diorama/document.h>

// Null if the key is absent, or `map` is null or not a map.
static inline const dio_node *value_under(const dio_node *map, const char *key) {
    const dio_entry *entry = dio_node_find_key(map, key);
    return entry ? &entry->value : NULL;
}
