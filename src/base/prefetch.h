// Fetching memory ahead of its use.
#pragma once

#include <stddef.h>

enum { CACHE_LINE = 64 };

// Starts to bring the address into the cache. It need not be valid.
static inline void prefetch(const void *address) {
    __builtin_prefetch(address);
    // GCC takes a function or a loop that only prefetches for one that does nothing, and drops it.
    __asm__ volatile("");
}

static inline void prefetch_to_write(const void *address) {
    __builtin_prefetch(address, 1);
    __asm__ volatile("");
}

static inline void prefetch_bytes(const void *start, size_t size) {
    for (size_t done = 0; done < size; done += CACHE_LINE)
        prefetch((const char *)start + done);
}
