#include "sorting.h"

#include <stdlib.h>

static uint32_t run_end(const keyed *items, uint32_t start, uint32_t count) {
    uint32_t end = start + (start < count);
    while (end < count && items[end - 1].key <= items[end].key)
        end++;
    return end;
}

// Merges each two neighbouring runs.
static void merge_runs(const keyed *from, keyed *to, uint32_t count) {
    for (uint32_t start = 0; start < count;) {
        uint32_t middle = run_end(from, start, count), end = run_end(from, middle, count);
        for (uint32_t left = start, right = middle; start < end; start++)
            to[start] = from[right == end || (left < middle && from[left].key <= from[right].key) ? left++ : right++];
    }
}

void sort_keyed(keyed_list *list) {
    keyed *spare = NULL;
    while (run_end(list->items, 0, list->count) < list->count) {
        keyed *merged = spare ? spare : dio_reallocate(NULL, list->capacity * sizeof *merged);
        merge_runs(list->items, merged, list->count);
        spare = list->items;
        list->items = merged;
    }
    free(spare);
}
