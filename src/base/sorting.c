#include "sorting.h"

#include <string.h>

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

// The spare half stays with the list, so sorting it again allocates nothing.
void sort_keyed(keyed_list *list) {
    if (run_end(list->items, 0, list->count) == list->count)
        return;
    DIO_RESERVE(list, 2 * (size_t)list->count);
    keyed *from = list->items, *to = from + list->count;
    while (run_end(from, 0, list->count) < list->count) {
        keyed *merged = to;
        merge_runs(from, merged, list->count);
        to = from;
        from = merged;
    }
    if (from != list->items)
        memcpy(list->items, from, list->count * sizeof *from);
}
