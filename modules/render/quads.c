#include "quads.h"

#include <stdlib.h>

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

typedef enum sort_key { BY_LAYER, BY_SCENE_LAYER } sort_key;

static int32_t key_of(const quad_entry *entry, sort_key key) {
    return key == BY_LAYER ? entry->layer : entry->style.scene_layer;
}

static uint32_t digit_of(int32_t key, int32_t lowest, uint32_t shift) {
    return ((uint32_t)key - (uint32_t)lowest) >> shift & (DIGITS - 1);
}

static void sort_by_digit(quad_list *list, sort_key key, int32_t lowest, uint32_t shift) {
    uint32_t count = list->order.count, starts[DIGITS + 1] = {0};
    DIO_RESERVE(&list->spare, list->order.capacity);
    quad_entry *from = list->order.items, *to = list->spare.items;
    for (uint32_t i = 0; i < count; i++)
        starts[digit_of(key_of(&from[i], key), lowest, shift) + 1]++;
    for (uint32_t digit = 0; digit < DIGITS; digit++)
        starts[digit + 1] += starts[digit];
    for (uint32_t i = 0; i < count; i++)
        to[starts[digit_of(key_of(&from[i], key), lowest, shift)]++] = from[i];
    list->spare.capacity = list->order.capacity;
    list->spare.items = from;
    list->order.items = to;
}

// A radix sort, which is stable, and takes one pass where the keys lie within 256 of each other.
static void sort_by(quad_list *list, sort_key key) {
    int32_t lowest = INT32_MAX, highest = INT32_MIN;
    bool sorted = true;
    for (uint32_t i = 0; i < list->order.count; i++) {
        int32_t value = key_of(&list->order.items[i], key);
        sorted &= value >= highest;
        lowest = value < lowest ? value : lowest;
        highest = value > highest ? value : highest;
    }
    for (uint32_t shift = 0; !sorted && ((int64_t)highest - lowest) >> shift; shift += DIGIT_BITS)
        sort_by_digit(list, key, lowest, shift);
}

void quads_sort(quad_list *list) {
    sort_by(list, BY_LAYER);
    sort_by(list, BY_SCENE_LAYER);
}

void quads_clear(quad_list *list) {
    list->shapes.count = list->order.count = list->effects.count = list->uniforms.count = 0;
    list->style = (quad_style){0};
}

void quads_free(quad_list *list) {
    free(list->shapes.items);
    free(list->order.items);
    free(list->spare.items);
    free(list->effects.items);
    free(list->uniforms.items);
}
