// Text from a web page, a word processor or another country's keyboard has characters that look like the ones that
// were meant, or like nothing at all.
#pragma once

#include <stdbool.h>

typedef enum look_alike_kind { LIKE_A_SPACE, LIKE_NOTHING, LIKE_A_QUOTE, LIKE_A_DASH } look_alike_kind;

typedef struct look_alike {
    const char *text;
    look_alike_kind kind;
    const char *name; // such as "a non-breaking space"
} look_alike;

// The one that the text starts with, or null.
const look_alike *look_alike_at(const char *text);
// The first anywhere in the text, or null.
const look_alike *find_look_alike(const char *text);
// Whether `at` is a comma with a digit on each side. It must not be the first character of its text.
bool is_decimal_comma(const char *at);
