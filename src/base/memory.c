// Checked allocation and arenas.
#include "arena.h"
#include "pages.h"
#include "platform.h"

#include <diorama/containers.h>
#include <diorama/scratch.h>
#include <diorama/text.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_BLOCK = 4096, LARGEST_BLOCK = 1 << 20 };

static void *checked(void *memory) {
    if (!memory) {
        fputs("diorama: out of memory\n", stderr);
        _Exit(EXIT_FAILURE);
    }
    return memory;
}

void *dio_allocate(size_t size) {
    return checked(calloc(1, size ? size : 1));
}

void *allocate_pages(size_t alignment, size_t size, bool huge) {
    size_t huge_part = huge ? size / HUGE_PAGE * HUGE_PAGE : 0;
    if (huge_part && alignment < HUGE_PAGE)
        alignment = HUGE_PAGE;
    void *memory = checked(aligned_alloc(alignment, size ? (size + alignment - 1) / alignment * alignment : alignment));
    if (huge_part)
        advise_huge_pages(memory, huge_part);
    return memory;
}

void *dio_allocate_aligned(size_t alignment, size_t size) {
    return allocate_pages(alignment, size, size >= DIO_LARGE_BLOCK);
}

void *dio_reallocate(void *memory, size_t size) {
    return checked(realloc(memory, size ? size : 1));
}

char *dio_duplicate(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(dio_allocate(size), text, size);
}

void *dio_grow(void *items, uint32_t *capacity, size_t total, size_t item_size) {
    size_t doubled = *capacity < 4 ? 8 : (size_t)*capacity * 2;
    size_t wanted = doubled < total || doubled > UINT32_MAX ? total : doubled;
    *capacity = (uint32_t)wanted;
    return wanted > UINT32_MAX ? checked(NULL) : dio_reallocate(items, wanted * item_size);
}

void add_arena_block(dio_arena *arena, size_t least) {
    size_t size = arena->block ? arena->block->size * 2 : FIRST_BLOCK;
    if (size > LARGEST_BLOCK)
        size = LARGEST_BLOCK;
    if (size < least)
        size = least;
    struct dio_arena_block *block = dio_reallocate(NULL, sizeof *block + size);
    *block = (struct dio_arena_block){arena->block, size, false};
    *arena = (dio_arena){block, 0};
}

dio_arena dio_scratch_arena(dio_scratch *space) {
    struct dio_arena_block header = {NULL, sizeof *space - sizeof header, true};
    return (dio_arena){memcpy(space, &header, sizeof header), 0};
}

void *dio_arena_allocate(dio_arena *arena, size_t size) {
    return memset(arena_take(arena, size), 0, size);
}

void *dio_arena_copy(dio_arena *arena, const void *data, size_t size) {
    void *copy = arena_take(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *dio_arena_string(dio_arena *arena, const char *text, size_t length) {
    char *copy = arena_take(arena, length + 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *dio_arena_format(dio_arena *arena, const char *format, ...) {
    char start[256];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(start, sizeof start, format, arguments);
    va_end(arguments);
    if (length < (int)sizeof start)
        return dio_arena_string(arena, start, length > 0 ? (size_t)length : 0);
    char *whole = arena_take(arena, (size_t)length + 1);
    va_start(arguments, format);
    vsnprintf(whole, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return whole;
}

static void free_blocks(struct dio_arena_block *block, const struct dio_arena_block *until) {
    while (block != until) {
        struct dio_arena_block *previous = block->previous;
        if (!block->is_borrowed)
            free(block);
        block = previous;
    }
}

void dio_arena_rewind(dio_arena *arena, dio_arena mark) {
    free_blocks(arena->block, mark.block);
    *arena = mark;
}

void dio_arena_clear(dio_arena *arena) {
    if (arena->block) {
        free_blocks(arena->block->previous, NULL);
        arena->block->previous = NULL;
    }
    arena->used = 0;
}

void dio_arena_free(dio_arena *arena) {
    dio_arena_rewind(arena, (dio_arena){0});
}
