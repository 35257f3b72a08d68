// Making results, and reading parameters.
#include "editor.h"

#include <math.h>
#include <string.h>

record new_record(dio_arena *arena) {
    return (record){arena, dio_make_map(NULL, 0)};
}

void put_node(record *into, const char *key, dio_node value) {
    dio_map_node_add(into->arena, &into->node, key, value);
}

void put_text(record *into, const char *key, const char *text) {
    put_node(into, key, text ? dio_make_string(into->arena, text) : dio_make_null());
}

// A browser closes a socket that brings it anything else, and a file's name or a script's string may hold any bytes.
void force_utf8(dio_text *text) {
    for (size_t at = 0; (at += dio_utf8_valid_length(dio_text_string(text) + at, text->length - at)) < text->length;)
        text->bytes[at] = '?';
}

void put_number(record *into, const char *key, double number) {
    put_node(into, key, dio_make_number(into->arena, number));
}

void put_flag(record *into, const char *key, bool flag) {
    put_node(into, key, dio_make_bool(flag));
}

dio_node floats_node(dio_arena *arena, const float *numbers, size_t count) {
    dio_node list = dio_make_list(NULL, 0);
    for (size_t i = 0; i < count; i++) {
        char text[DIO_NUMBER_TEXT];
        double shortest = NAN;
        if (isfinite(numbers[i]) && dio_print_float(numbers[i], text))
            dio_parse_number(text, &shortest);
        dio_list_node_add(arena, &list, dio_make_number(arena, shortest));
    }
    return list;
}

uint32_t read_count(const request *asked, const dio_node *given, uint32_t otherwise) {
    double number;
    if (given && dio_node_number(given, &number) && number >= 0 && number <= INT32_MAX && number == floor(number))
        return (uint32_t)number;
    if (given)
        dio_report_expected(asked->diagnostics, given, "a whole number, from 0");
    return otherwise;
}

bool read_flag(const request *asked, const dio_node *given) {
    bool flag = false;
    if (given && !dio_node_bool(given, &flag))
        dio_report_expected(asked->diagnostics, given, "true or false");
    return flag;
}

dio_node refuse_call(const request *asked, const char *format, ...) {
    dio_text message = {0};
    va_list arguments;
    va_start(arguments, format);
    dio_text_format_list(&message, format, arguments);
    va_end(arguments);
    dio_report(asked->diagnostics, DIO_REFUSED, DIO_NOWHERE, "%s", dio_text_string(&message));
    dio_text_free(&message);
    return dio_make_null();
}
