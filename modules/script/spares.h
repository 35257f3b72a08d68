// Small blocks that Lua has freed, kept for the next that it asks for. Most of what a script makes is small and soon
// gone, and malloc is slow with those once a process has a second thread.
#pragma once

#include <stdint.h>
#include <stdlib.h>

enum { SPARE_STEP = 16, LARGEST_SPARE = 256 };
#ifdef __SANITIZE_ADDRESS__
enum { MOST_SPARE_BYTES = 0 };
#else
enum { MOST_SPARE_BYTES = 8 << 20 };
#endif

// Ready to use when zeroed.
typedef struct script_spares {
    void *first[LARGEST_SPARE / SPARE_STEP]; // of each size; a block starts with the address of the next
    size_t bytes;
} script_spares;

// What to ask malloc or realloc for, so that the block can serve any size in its step. The steps are malloc's own.
static inline size_t block_size(size_t size) {
    return size < LARGEST_SPARE ? (size + SPARE_STEP / 2 - 1) / SPARE_STEP * SPARE_STEP + SPARE_STEP / 2 : size;
}

// These two take sizes from block_size.
static inline void *take_block(script_spares *self, size_t size) {
    void **block = size < LARGEST_SPARE ? self->first[size / SPARE_STEP] : NULL;
    if (!block)
        return malloc(size);
    self->first[size / SPARE_STEP] = *block;
    self->bytes -= size;
    return block;
}

static inline void give_block(script_spares *self, void *block, size_t size) {
    if (size >= LARGEST_SPARE || self->bytes + size > MOST_SPARE_BYTES) {
        free(block);
        return;
    }
    *(void **)block = self->first[size / SPARE_STEP];
    self->first[size / SPARE_STEP] = block;
    self->bytes += size;
}

static inline void free_spares(script_spares *self) {
    for (size_t size = SPARE_STEP / 2; size < LARGEST_SPARE; size += SPARE_STEP)
        while (self->first[size / SPARE_STEP])
            free(take_block(self, size));
}
