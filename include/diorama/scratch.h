// An arena that starts on the stack, so that small work which is done in every tick allocates nothing.
//
//     dio_scratch space;
//     dio_arena arena = dio_scratch_arena(&space);
//     ...
//     dio_arena_free(&arena);
#pragma once

#include <diorama/memory.h>

DIO_BEGIN_API

typedef struct dio_scratch {
    uint64_t words[128];
} dio_scratch;

// Goes on to the heap when the space is full. The space must outlast the arena.
dio_arena dio_scratch_arena(dio_scratch *space);

DIO_END_API
