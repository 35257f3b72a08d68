#pragma once

#include <diorama/document.h>

// How many nodes `items` leads to. A map's entries are its keys and values in turn.
static inline uint32_t inner_count(const dio_node *node) {
    return node->kind == DIO_NODE_MAP ? node->count * 2 : node->kind == DIO_NODE_LIST ? node->count : 0;
}
