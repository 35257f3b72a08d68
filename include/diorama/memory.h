// Heap memory and arenas. No allocation returns null: the limits refuse oversized input first, so running out of
// memory is the machine's fault, and ends the process with a message.
#pragma once

#include <diorama/api.h>

DIO_BEGIN_API

enum { DIO_LARGE_BLOCK = 8 << 20 };

// Zeroed memory, to be released with free().
DIO_NEVER_NULL void *dio_allocate(size_t size);
// Not zeroed. A large block gets huge pages where the system has them, which makes random access to it faster.
DIO_NEVER_NULL void *dio_allocate_aligned(size_t alignment, size_t size);
DIO_NEVER_NULL void *dio_reallocate(void *memory, size_t size);
DIO_NEVER_NULL char *dio_duplicate(const char *text);

// Memory that is freed all at once. A zeroed arena is ready to use.
typedef struct dio_arena {
    struct dio_arena_block *block;
    size_t used;
} dio_arena;

// Zeroed, and aligned for any type that a component can hold.
DIO_NEVER_NULL void *dio_arena_allocate(dio_arena *arena, size_t size);
DIO_NEVER_NULL void *dio_arena_copy(dio_arena *arena, const void *data, size_t size);
// A copy with a terminator added.
DIO_NEVER_NULL char *dio_arena_string(dio_arena *arena, const char *text, size_t length);
DIO_NEVER_NULL DIO_PRINTF(2) char *dio_arena_format(dio_arena *arena, const char *format, ...);
// Frees what was allocated since `mark`, which is an earlier copy of the arena.
void dio_arena_rewind(dio_arena *arena, dio_arena mark);
// Frees the contents but keeps a block, so that a loop which refills the arena allocates nothing.
void dio_arena_clear(dio_arena *arena);
void dio_arena_free(dio_arena *arena);

DIO_END_API
