// A stable sort by number, for lists that are nearly always in order already.
#pragma once

#include <diorama/containers.h>

typedef struct keyed {
    uint64_t key;
    const void *item;
} keyed;

typedef DIO_ARRAY(keyed) keyed_list;

// Takes one pass if the list is in order, and one more each time the number of ordered runs in it doubles.
void sort_keyed(keyed_list *list);
