// Copying and comparing the few bytes that names, fields and components have, several times as fast as by calling the
// C library.
#pragma once

#include <stdbool.h>
#include <string.h>

static inline void copy_value(char *to, const char *from, size_t size) {
    if (size >= 16) {
        for (size_t done = 0; done + 16 < size; done += 16)
            memcpy(to + done, from + done, 16);
        memcpy(to + size - 16, from + size - 16, 16);
    } else if (size >= 8) {
        memcpy(to, from, 8);
        memcpy(to + size - 8, from + size - 8, 8);
    } else if (size >= 4) {
        memcpy(to, from, 4);
        memcpy(to + size - 4, from + size - 4, 4);
    } else if (size) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
}

static inline bool is_ascii(const char *text, size_t length) {
    unsigned char bits = 0;
    for (size_t i = 0; i < length; i++)
        bits |= (unsigned char)text[i];
    return bits < 0x80;
}

// The cheapest of hashes, which still tells a few names apart. The text is terminated.
static inline size_t glance_at(const char *text, size_t length) {
    return (unsigned char)text[0] + 9U * (unsigned char)text[length / 2] + length;
}

static inline bool same_bytes(const void *one, const void *other, size_t size) {
    const char *first = one, *second = other;
    if (size > 16)
        return memcmp(first, second, size) == 0;
    if (size >= 8)
        return memcmp(first, second, 8) == 0 && memcmp(first + size - 8, second + size - 8, 8) == 0;
    if (size >= 4)
        return memcmp(first, second, 4) == 0 && memcmp(first + size - 4, second + size - 4, 4) == 0;
    return !size || (*first == *second && first[size / 2] == second[size / 2] && first[size - 1] == second[size - 1]);
}
