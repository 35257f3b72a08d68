// Building text, comparing names, and reading and writing numbers in any locale.
#pragma once

#include <diorama/api.h>

#include <stdarg.h>

DIO_BEGIN_API

// Growable bytes, always terminated. Ready to use when zeroed.
typedef struct dio_text {
    char *bytes;
    size_t length, capacity;
} dio_text;

void dio_text_append(dio_text *text, const void *bytes, size_t length);
void dio_text_add(dio_text *text, const char *string);
void dio_text_put(dio_text *text, char byte);
void dio_text_put_code_point(dio_text *text, uint32_t code_point);
DIO_PRINTF(2) void dio_text_format(dio_text *text, const char *format, ...);
void dio_text_format_list(dio_text *text, const char *format, va_list arguments);
void dio_text_truncate(dio_text *text, size_t length);
// The contents, which are "" before anything is added.
DIO_NEVER_NULL const char *dio_text_string(const dio_text *text);
void dio_text_free(dio_text *text);

// The length of the longest prefix that is valid UTF-8.
size_t dio_utf8_valid_length(const char *bytes, size_t length);
bool dio_starts_with(const char *text, const char *prefix);
bool dio_ends_with(const char *text, const char *suffix);

enum { DIO_MAX_NAME = 256 };

// Writes the form in which names are compared: lower case, with no `-`, `_`, `::` or trailing `Component`. Returns its
// length. A name that does not fit gets a form that no declared name has.
size_t dio_fold(const char *name, size_t length, char folded[DIO_MAX_NAME]);
bool dio_same_name(const char *one, const char *other);
// As dio_same_name, but a trailing `Component` counts: `TypeComponent` is a component, and never the key `type`.
bool dio_same_key(const char *one, const char *other);

// Finds the candidate that a misspelt name most likely meant.
typedef struct dio_suggestion {
    const char *wanted;
    const char *best; // null until a candidate is close enough
    size_t distance;
} dio_suggestion;

void dio_suggest(dio_suggestion *suggestion, const char *candidate);

enum { DIO_NUMBER_TEXT = 32 };

// Reads a decimal number from the start of `text`, and returns where it ends, or null if none is there.
const char *dio_parse_number(const char *text, double *number);
// The shortest text that reads back as the same number. Both return its length.
size_t dio_print_double(double number, char text[DIO_NUMBER_TEXT]);
size_t dio_print_float(float number, char text[DIO_NUMBER_TEXT]);

DIO_END_API
