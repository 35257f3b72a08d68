// Blocks that are each too small for a huge page, and are read one after another, as the tables of a query are. Once
// there are many, they share huge pages: scattered over small ones, they take a fifth longer to go through.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Ready to use when zeroed. It holds nothing once its blocks have all been released.
typedef struct page_pool {
    struct shared_page *open; // that the next block goes into, or null
    size_t middling_bytes;    // in the blocks of a size to share a page, whether they do or not
} page_pool;

typedef struct pooled_block {
    char *bytes; // from the start of a cache line, and not zeroed
    size_t size;
    struct shared_page *page; // or null if it lies by itself
} pooled_block;

// The size is a whole number of cache lines. With `huge`, a block that lies by itself asks for huge pages.
pooled_block take_block(page_pool *pool, size_t size, bool huge);
// Accepts a zeroed one.
void release_block(page_pool *pool, pooled_block block);
