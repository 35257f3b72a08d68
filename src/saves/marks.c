#include "../base/mixing.h"
#include "snapshot.h"

// Saves hold what it gives, so it must never change.
static uint64_t hash_node(const dio_node *node) {
    uint64_t hash = node->kind == DIO_NODE_NULL ? DIO_NODE_MAP : node->kind;
    for (uint32_t i = 0; i < node->count; i++) {
        if (node->kind == DIO_NODE_SCALAR)
            hash = (hash ^ (uint8_t)node->text[i]) * 0x100000001B3U;
        else if (node->kind == DIO_NODE_LIST)
            hash = mix_bits(hash + hash_node(&node->items[i]));
        else if (node->kind == DIO_NODE_MAP && strcmp(node->entries[i].key.text, "comment") != 0)
            hash += mix_bits(hash_node(&node->entries[i].key) + 3 * hash_node(&node->entries[i].value));
    }
    return mix_bits(hash);
}

uint32_t mark_of(const recipe_child *label) {
    return label->written ? (uint32_t)(hash_node(label->written) >> 33) : 0;
}
