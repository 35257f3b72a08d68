// Growable text, and UTF-8.
#include <diorama/memory.h>
#include <diorama/text.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void make_room(dio_text *text, size_t extra) {
    if (text->bytes && text->length + extra < text->capacity)
        return;
    size_t needed = text->length + extra + 64;
    text->capacity = text->capacity * 2 > needed ? text->capacity * 2 : needed;
    text->bytes = dio_reallocate(text->bytes, text->capacity);
}

void dio_text_append(dio_text *text, const void *bytes, size_t length) {
    make_room(text, length);
    if (length)
        memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void dio_text_add(dio_text *text, const char *string) {
    dio_text_append(text, string, strlen(string));
}

void dio_text_put(dio_text *text, char byte) {
    dio_text_append(text, &byte, 1);
}

void dio_text_put_code_point(dio_text *text, uint32_t code_point) {
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    int trailing = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    dio_text_put(text, (char)(leads[trailing] | code_point >> 6 * trailing));
    while (trailing--)
        dio_text_put(text, (char)(0x80 | (code_point >> 6 * trailing & 0x3F)));
}

void dio_text_format_list(dio_text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    make_room(text, 128);
    size_t room = text->capacity - text->length;
    int length = vsnprintf(text->bytes + text->length, room, format, arguments);
    if (length > 0 && (size_t)length >= room) {
        make_room(text, (size_t)length);
        length = vsnprintf(text->bytes + text->length, (size_t)length + 1, format, again);
    }
    va_end(again);
    text->length += length > 0 ? (size_t)length : 0;
    text->bytes[text->length] = '\0';
}

void dio_text_format(dio_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    dio_text_format_list(text, format, arguments);
    va_end(arguments);
}

void dio_text_truncate(dio_text *text, size_t length) {
    if (length < text->length) {
        text->length = length;
        text->bytes[length] = '\0';
    }
}

const char *dio_text_string(const dio_text *text) {
    return text->bytes ? text->bytes : "";
}

void dio_text_free(dio_text *text) {
    free(text->bytes);
    *text = (dio_text){0};
}

// The length of the multi-byte character at `bytes`, or 0 if it is cut short, overlong, a surrogate or too large.
static size_t character_length(const uint8_t *bytes, size_t available) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = bytes[0] >= 0xF8 ? 0 : bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : bytes[0] >= 0xC0 ? 2 : 0;
    if (!length || length > available)
        return 0;
    uint32_t code_point = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code_point = code_point << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
    return code_point < smallest[length] || code_point > 0x10FFFF || surrogate ? 0 : length;
}

// How many bytes are ASCII, in whole runs of 32.
static size_t ascii_length(const char *bytes, size_t length) {
    size_t at = 0;
    for (uint64_t words[4]; length - at >= sizeof words; at += sizeof words) {
        for (size_t i = 0; i < 4; i++)
            memcpy(&words[i], bytes + at + i * sizeof *words, sizeof *words);
        if ((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U)
            break;
    }
    return at;
}

size_t dio_utf8_valid_length(const char *bytes, size_t length) {
    for (size_t at = 0, step;; at += step) {
        at += ascii_length(bytes + at, length - at);
        while (at < length && (uint8_t)bytes[at] < 0x80)
            at++;
        if (at == length || !(step = character_length((const uint8_t *)bytes + at, length - at)))
            return at;
    }
}

bool dio_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool dio_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}
