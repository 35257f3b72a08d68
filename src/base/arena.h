// Arenas, for the loops that take from one for each node of a file. Inlined, a take of a known size is a few
// instructions.
#pragma once

#include <diorama/memory.h>

#include <string.h>

enum { ARENA_ALIGNMENT = 8 };

struct dio_arena_block {
    struct dio_arena_block *previous;
    size_t size;
    bool is_borrowed;
    _Alignas(ARENA_ALIGNMENT) char bytes[];
};

void add_arena_block(dio_arena *arena, size_t least);

// Not zeroed.
DIO_NEVER_NULL static inline void *arena_take(dio_arena *arena, size_t size) {
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (!arena->block || size > arena->block->size - arena->used)
        add_arena_block(arena, size);
    void *memory = arena->block->bytes + arena->used;
    arena->used += size;
    return memory;
}
