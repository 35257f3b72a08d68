#pragma once

#include <diorama/document.h>

// How many nodes `items` leads to. A map's entries are its keys and values in turn.
static inline uint32_t inner_count(const dio_node *node) {
    return node->kind == DIO_NODE_MAP ? node->count * 2 : node->kind == DIO_NODE_LIST ? node->count : 0;
}

// A deep copy, texts too. With `keeps_places` it still depends on the files that those are in.
dio_node copy_with_inner_nodes(dio_arena *arena, const dio_node *node, bool keeps_places);
