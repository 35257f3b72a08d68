// The numbers that fill most of a game's files: a few digits, perhaps with a point among them, and no exponent.
#pragma once

#include <stddef.h>
#include <stdint.h>

// So many digits are an exact double, as is the power of ten that divides them, so one division rounds correctly.
enum { SHORT_NUMBER_DIGITS = 15 };

// Adds the digits at `at` to the end of `whole`, and returns what follows them.
static inline const char *append_digits(const char *at, uint64_t *whole) {
    for (uint64_t digit; (digit = (uint64_t)(uint8_t)*at - '0') < 10; at++)
        *whole = *whole * 10 + digit;
    return at;
}

// Reads one that has no sign, and returns what follows it. Null if no digit is first, or there are too many.
static inline const char *read_short_number(const char *text, double *number) {
    static const double powers_of_ten[SHORT_NUMBER_DIGITS] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                              1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    uint64_t whole = 0;
    const char *point = append_digits(text, &whole), *end = *point == '.' ? append_digits(point + 1, &whole) : point;
    if (point == text || end - text > SHORT_NUMBER_DIGITS)
        return NULL;
    *number = end == point ? (double)(int64_t)whole : (double)(int64_t)whole / powers_of_ten[end - point - 1];
    return end;
}
