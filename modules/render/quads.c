#include "quads.h"

#include <stdlib.h>

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static uint32_t digit_of(quad_entry entry, int32_t lowest, uint32_t shift) {
    return ((uint32_t)entry.layer - (uint32_t)lowest) >> shift & (DIGITS - 1);
}

static void sort_by_digit(quad_list *list, int32_t lowest, uint32_t shift) {
    uint32_t count = list->order.count, starts[DIGITS + 1] = {0};
    DIO_RESERVE(&list->spare, list->order.capacity);
    quad_entry *from = list->order.items, *to = list->spare.items;
    for (uint32_t i = 0; i < count; i++)
        starts[digit_of(from[i], lowest, shift) + 1]++;
    for (uint32_t digit = 0; digit < DIGITS; digit++)
        starts[digit + 1] += starts[digit];
    for (uint32_t i = 0; i < count; i++)
        to[starts[digit_of(from[i], lowest, shift)]++] = from[i];
    list->spare.capacity = list->order.capacity;
    list->spare.items = from;
    list->order.items = to;
}

// A radix sort, which is stable, and takes one pass where the layers lie within 256 of each other.
void quads_sort(quad_list *list) {
    int32_t lowest = INT32_MAX, highest = INT32_MIN;
    bool sorted = true;
    for (uint32_t i = 0; i < list->order.count; i++) {
        int32_t layer = list->order.items[i].layer;
        sorted &= layer >= highest;
        lowest = layer < lowest ? layer : lowest;
        highest = layer > highest ? layer : highest;
    }
    for (uint32_t shift = 0; !sorted && ((int64_t)highest - lowest) >> shift; shift += DIGIT_BITS)
        sort_by_digit(list, lowest, shift);
}

void quads_clear(quad_list *list) {
    list->shapes.count = list->order.count = 0;
}

void quads_free(quad_list *list) {
    free(list->shapes.items);
    free(list->order.items);
    free(list->spare.items);
}
