// Turning a file's bytes into UTF-8 text with a table of its lines, and back.
#include "packed.h"

#include <stdlib.h>
#include <string.h>

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_MASK = 0xFC00, FIRST_PAIRED = 0x10000 };

static dio_encoding detect(const uint8_t *bytes, size_t size) {
    if (size >= 3 && bytes[0] == 0xEF && bytes[1] == 0xBB && bytes[2] == 0xBF)
        return DIO_UTF8_BOM;
    if (size >= 2 && bytes[0] == 0xFF && bytes[1] == 0xFE)
        return DIO_UTF16_LE;
    return size >= 2 && bytes[0] == 0xFE && bytes[1] == 0xFF ? DIO_UTF16_BE : DIO_UTF8;
}

static uint32_t unit_at(const uint8_t *bytes, dio_encoding encoding) {
    return encoding == DIO_UTF16_LE ? (uint32_t)bytes[1] << 8 | bytes[0] : (uint32_t)bytes[0] << 8 | bytes[1];
}

// A lone surrogate or an odd last byte comes out as invalid UTF-8, which is then reported with its place.
static void decode_utf16(const uint8_t *bytes, size_t size, dio_encoding encoding, dio_text *out) {
    for (size_t at = 2; at + 1 < size; at += 2) {
        uint32_t unit = unit_at(bytes + at, encoding), next = at + 3 < size ? unit_at(bytes + at + 2, encoding) : 0;
        if ((unit & SURROGATE_MASK) == HIGH_SURROGATE && (next & SURROGATE_MASK) == LOW_SURROGATE) {
            unit = FIRST_PAIRED + ((unit - HIGH_SURROGATE) << 10) + (next - LOW_SURROGATE);
            at += 2;
        }
        dio_text_put_code_point(out, unit);
    }
    if (size % 2)
        dio_text_add(out, "\xFF");
}

typedef DIO_ARRAY(uint32_t) offset_list;

// Notes each line that starts after `from`, up to `to`. The text goes on for a byte past that.
static void find_lines(const char *text, size_t from, size_t to, offset_list *starts) {
    if (!memchr(text + from, '\r', to - from)) {
        for (const char *at = text + from; (at = memchr(at, '\n', (size_t)(text + to - at)));)
            DIO_PUSH(starts, (uint32_t)(++at - text));
        return;
    }
    for (size_t at = from; at < to; at++)
        if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n'))
            DIO_PUSH(starts, (uint32_t)at + 1);
}

// Notes the lines, and returns how much of the file is text. It goes a piece at a time, so that a large file comes
// from memory only once.
static uint32_t survey_text(dio_arena *arena, dio_file *file) {
    enum { PIECE = 16 << 10 };
    offset_list starts = {0};
    DIO_PUSH(&starts, 0);
    size_t valid = 0;
    // A character that a piece cuts in two starts the next.
    for (size_t step = 1; step; valid += step) {
        step = dio_utf8_valid_length(file->text + valid, strnlen(file->text + valid, PIECE));
        find_lines(file->text, valid, valid + step, &starts);
    }
    file->line_starts = dio_arena_copy(arena, starts.items, starts.count * sizeof *starts.items);
    file->line_count = starts.count;
    free(starts.items);
    return (uint32_t)valid;
}

static bool check_text(const dio_file *file, uint32_t valid, dio_diagnostics *diagnostics) {
    if (valid == file->length)
        return true;
    // The excerpt ends where the text stops being text.
    dio_file readable = *file;
    readable.length = valid;
    dio_place place = {&readable, valid, valid};
    bool wide = file->encoding == DIO_UTF16_LE || file->encoding == DIO_UTF16_BE;
    // In UTF-16, one half of each ASCII character is zero.
    bool lacks_mark = !wide && valid < 2 && file->length > 3 && !file->text[valid] && !file->text[valid + 2];
    dio_diagnostic *fault =
        lacks_mark ? dio_report(diagnostics, DIO_BAD_ENCODING, place, "this looks like UTF-16 with no byte-order mark")
        : file->text[valid] ? dio_report(diagnostics, DIO_BAD_ENCODING, place, "this is not valid %s",
                                         wide ? "UTF-16" : "UTF-8; it may be Latin-1 or Windows-1252")
                            : dio_report(diagnostics, DIO_BAD_ENCODING, place, "a text file cannot hold a zero byte");
    dio_hint(diagnostics, fault, "save the file as UTF-8, or as UTF-16 with a byte-order mark");
    return false;
}

dio_file *dio_file_decode(dio_arena *arena, const char *name, const void *bytes, size_t size, bool binary,
                          dio_diagnostics *diagnostics) {
    dio_file *file = dio_arena_allocate(arena, sizeof *file);
    file->name = file->path = dio_arena_string(arena, name, strlen(name));
    if (size > DIO_MAX_FILE_BYTES) {
        dio_report(diagnostics, DIO_OVER_LIMIT, (dio_place){.file = file}, "the file is over the limit of 256 MiB");
        return NULL;
    }
    binary |= is_packed_document(bytes, size);
    file->encoding = binary ? DIO_BINARY : detect(bytes, size);
    const char *text = bytes;
    dio_text wide = {0};
    if (file->encoding == DIO_UTF16_LE || file->encoding == DIO_UTF16_BE) {
        decode_utf16(bytes, size, file->encoding, &wide);
        text = wide.bytes;
        size = wide.length;
    } else if (file->encoding == DIO_UTF8_BOM) {
        text += 3;
        size -= 3;
    }
    file->text = dio_arena_string(arena, text, size);
    file->length = (uint32_t)size;
    dio_text_free(&wide);
    if (binary)
        return file;
    return check_text(file, survey_text(arena, file), diagnostics) ? file : NULL;
}

static void put_unit(uint32_t unit, dio_encoding encoding, dio_text *out) {
    uint8_t low = unit & 0xFF, high = (uint8_t)(unit >> 8);
    uint8_t bytes[] = {encoding == DIO_UTF16_LE ? low : high, encoding == DIO_UTF16_LE ? high : low};
    dio_text_append(out, bytes, sizeof bytes);
}

void dio_file_encode(dio_encoding encoding, const char *text, size_t length, dio_text *out) {
    if (encoding != DIO_UTF16_LE && encoding != DIO_UTF16_BE) {
        dio_text_add(out, encoding == DIO_UTF8_BOM ? "\xEF\xBB\xBF" : "");
        dio_text_append(out, text, length);
        return;
    }
    put_unit(0xFEFF, encoding, out);
    for (size_t at = 0; at < length;) {
        uint8_t lead = (uint8_t)text[at++];
        int trailing = (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
        uint32_t code_point = trailing ? lead & 0x3FU >> trailing : lead;
        while (trailing-- && at < length)
            code_point = code_point << 6 | ((uint8_t)text[at++] & 0x3FU);
        if (code_point >= FIRST_PAIRED) {
            put_unit(HIGH_SURROGATE + ((code_point - FIRST_PAIRED) >> 10), encoding, out);
            code_point = LOW_SURROGATE + (code_point & 0x3FF);
        }
        put_unit(code_point, encoding, out);
    }
}
