#include "page_pool.h"

#include "pages.h"
#include "prefetch.h"

#include <stdlib.h>

// The first cache line of a huge page. Its room is used once, and it goes with its last block.
typedef struct shared_page {
    size_t used, block_count;
} shared_page;

// A smaller block gains little, and a larger one would leave much of a page empty.
static bool is_middling(size_t size) {
    return size >= HUGE_PAGE / 128 && size <= HUGE_PAGE / 4;
}

pooled_block take_block(page_pool *pool, size_t size, bool huge) {
    pool->middling_bytes += is_middling(size) ? size : 0;
    if (!is_middling(size) || pool->middling_bytes < DIO_LARGE_BLOCK)
        return (pooled_block){allocate_pages(CACHE_LINE, size, huge), size, NULL};
    if (!pool->open || pool->open->used + size > HUGE_PAGE) {
        pool->open = allocate_pages(CACHE_LINE, HUGE_PAGE, true);
        *pool->open = (shared_page){.used = CACHE_LINE};
    }
    pooled_block block = {(char *)pool->open + pool->open->used, size, pool->open};
    pool->open->used += size;
    pool->open->block_count++;
    return block;
}

void release_block(page_pool *pool, pooled_block block) {
    pool->middling_bytes -= is_middling(block.size) ? block.size : 0;
    if (!block.page) {
        free(block.bytes);
    } else if (!--block.page->block_count) {
        pool->open = pool->open == block.page ? NULL : pool->open;
        free(block.page);
    }
}
