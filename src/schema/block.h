// The memory behind a string, list, map, any or document.
#pragma once

#include <diorama/values.h>

#include <stdatomic.h>
#include <string.h>

typedef struct dio_block {
    _Atomic uint32_t references; // parallel systems copy values
    uint32_t count, capacity;    // of elements, or of bytes
    const dio_type *element;     // null for plain bytes
    char data[];
} dio_block;

// Adds `copies` references to each handle in the value.
static inline void value_retain(const dio_type *type, const void *value, uint32_t copies) {
    for (uint32_t i = 0; i < type->handle_count; i++) {
        dio_block *block = *(dio_block *const *)((const char *)value + type->handles[i]);
        if (block)
            atomic_fetch_add_explicit(&block->references, copies, memory_order_relaxed);
    }
}

void block_release(dio_block *block);
// Makes the block the caller's own, with room for `capacity` elements.
DIO_NEVER_NULL dio_block *block_edit(dio_block **handle, const dio_type *element, uint32_t capacity);
// Adds a key that is known to be absent, without searching for it.
DIO_NEVER_NULL void *map_append(dio_map *map, const dio_type *type, const char *key);

// Until its tree exists, a reference in a blueprint is a symbol: the number of an interned name under a generation
// that no entity has. The first three are fixed, so that a declared default can use them.
enum { SYMBOL_SELF = 1, SYMBOL_PARENT, SYMBOL_OWNER, FIRST_NAMED_SYMBOL };
#define SYMBOL_MARK ((dio_entity)UINT32_MAX << 32)

static inline uint32_t symbol_of(dio_entity entity) {
    return entity >= SYMBOL_MARK ? (uint32_t)entity : 0;
}
