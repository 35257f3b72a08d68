// JSON with comments and trailing commas. No packaged reader gives those together with positions.
//
// Scalars point into one copy of the file, in which each is unescaped and terminated where it stands; the original
// stays whole for diagnostics.
#include "builder.h"

#include <string.h>

typedef struct json_reader {
    builder *tree;
    const char *text, *at;
    char *copy;
} json_reader;

static size_t offset_of(const json_reader *reader, const char *at) {
    return (size_t)(at - reader->text);
}

static const char *likely_cause(const char *at) {
    if (*at == '\'')
        return "JSON strings stand in double quotes";
    if (dio_starts_with(at, "NaN") || dio_starts_with(at + (*at == '-'), "Infinity"))
        return "a number must be finite";
    return *at == '#' ? "comments in JSON start with //" : NULL;
}

__attribute__((cold)) static bool fail(json_reader *reader, const char *message) {
    size_t offset = offset_of(reader, reader->at);
    dio_diagnostics *diagnostics = reader->tree->diagnostics;
    dio_diagnostic *fault = dio_report(diagnostics, DIO_BAD_SYNTAX, builder_place(reader->tree, offset, offset), "%s%s",
                                       message, *reader->at ? "" : ", but the text ends");
    if (likely_cause(reader->at))
        dio_hint(diagnostics, fault, "%s", likely_cause(reader->at));
    if (!*reader->at && reader->tree->depth)
        dio_relate(diagnostics, fault, builder_container(reader->tree)->place, "this is never closed");
    return false;
}

// Stops at a comment that is never closed, which then is an unexpected character.
static inline void skip_space(json_reader *reader) {
    for (const char *at = reader->at;;) {
        while (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r')
            at++;
        reader->at = at;
        if (*at != '/')
            return;
        const char *close = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        if (!close && at[1] != '/')
            return;
        at = close ? close + 2 : at + strcspn(at, "\r\n");
    }
}

static bool read_hex(const char *at, uint32_t *unit) {
    *unit = 0;
    for (int i = 0; i < 4; i++) {
        int letter = at[i] | 0x20;
        bool digit = at[i] >= '0' && at[i] <= '9';
        if (!digit && (letter < 'a' || letter > 'f'))
            return false;
        *unit = *unit << 4 | (uint32_t)(digit ? at[i] - '0' : letter - 'a' + 10);
    }
    return true;
}

static bool read_unicode_escape(json_reader *reader, dio_text *out) {
    uint32_t code_point, low;
    const char *at = reader->at;
    if (!read_hex(at + 2, &code_point))
        return fail(reader, "\\u needs four hexadecimal digits");
    at += 6;
    if (code_point >> 10 == 0x36 && dio_starts_with(at, "\\u") && read_hex(at + 2, &low) && low >> 10 == 0x37) {
        code_point = 0x10000 + ((code_point & 0x3FF) << 10) + (low & 0x3FF);
        at += 6;
    }
    if (!code_point || code_point >> 11 == 0x1B)
        return fail(reader, code_point ? "this is half of a surrogate pair" : "a string cannot hold a zero byte");
    dio_text_put_code_point(out, code_point);
    reader->at = at;
    return true;
}

static bool read_escape(json_reader *reader, dio_text *out) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    if (reader->at[1] == 'u')
        return read_unicode_escape(reader, out);
    const char *letter = reader->at[1] ? strchr(letters, reader->at[1]) : NULL;
    if (!letter)
        return fail(reader, "unknown escape; write a backslash as \\\\, and use / in paths");
    dio_text_put(out, meanings[letter - letters]);
    reader->at += 2;
    return true;
}

// Reads the rest of a string from its first backslash. What it stands for is never longer than what is written.
__attribute__((noinline)) static char *read_escaped(json_reader *reader, char *end) {
    dio_text rest = {0};
    bool good = true;
    while (good && *reader->at != '"') {
        if (*reader->at == '\\')
            good = read_escape(reader, &rest);
        else if ((uint8_t)*reader->at < ' ' && *reader->at != '\t')
            good = fail(reader, "expected the string's closing quote");
        else
            dio_text_put(&rest, *reader->at++);
    }
    memcpy(end, dio_text_string(&rest), rest.length);
    end += rest.length;
    dio_text_free(&rest);
    return good ? end : NULL;
}

static bool read_string(json_reader *reader) {
    size_t start = offset_of(reader, reader->at);
    const char *at = reader->at + 1;
    while (*at != '"' && *at != '\\' && *at != '$' && (uint8_t)*at >= ' ')
        at++;
    reader->at = at;
    bool simple = *at == '"';
    char *text = reader->copy + start + 1, *end = reader->copy + offset_of(reader, at);
    if (!simple && !(end = read_escaped(reader, end)))
        return false;
    *end = '\0';
    dio_node *node = builder_start(reader->tree, DIO_NODE_SCALAR, start, offset_of(reader, ++reader->at));
    node->text = text;
    node->count = (uint32_t)(end - text);
    node->style = DIO_QUOTED;
    node->has_placeholder = !simple && strstr(text, "$(");
    return true;
}

static const char *skip_digits(const char *at) {
    while (*at >= '0' && *at <= '9')
        at++;
    return at;
}

// Returns `start` if no number is there.
static const char *end_of_number(const char *start) {
    const char *digits = start + (*start == '-'), *at = skip_digits(digits);
    if (at == digits)
        return start;
    if (*at == '.' && skip_digits(at + 1) > at + 1)
        at = skip_digits(at + 1);
    if (*at == 'e' || *at == 'E') {
        digits = at + 1 + (at[1] == '-' || at[1] == '+');
        if (skip_digits(digits) > digits)
            at = skip_digits(digits);
    }
    return at;
}

static const char *end_of_placeholder(const char *start) {
    int depth = 0;
    for (const char *at = start + 1; *at && *at != '\n'; at++) {
        depth += (*at == '(') - (*at == ')');
        if (!depth)
            return at + 1;
    }
    return start;
}

static const char *end_of_word(const char *at) {
    if (dio_starts_with(at, "true") || dio_starts_with(at, "null"))
        return at + 4;
    if (dio_starts_with(at, "false"))
        return at + 5;
    return dio_starts_with(at, "$(") ? end_of_placeholder(at) : at;
}

static bool read_bare(json_reader *reader) {
    const char *first = reader->at, *after = end_of_number(first);
    if (after == first && (after = end_of_word(first)) == first)
        return fail(reader, dio_starts_with(first, "/*") ? "this comment is never closed" : "expected a value");
    size_t start = offset_of(reader, first), end = offset_of(reader, after);
    reader->at = after;
    reader->copy[end] = '\0';
    dio_node *node = builder_start(reader->tree, *first == 'n' ? DIO_NODE_NULL : DIO_NODE_SCALAR, start, end);
    node->text = reader->copy + start;
    node->count = (uint32_t)(end - start);
    node->style = *first == 'n' ? DIO_QUOTED : DIO_PLAIN;
    node->has_placeholder = *first == '$';
    return true;
}

static bool read_key(json_reader *reader) {
    if (*reader->at != '"')
        return fail(reader, "expected a key in double quotes, or '}'");
    if (!read_string(reader))
        return false;
    skip_space(reader);
    if (*reader->at != ':')
        return fail(reader, "expected ':' after the key");
    reader->at++;
    skip_space(reader);
    return true;
}

static bool read_value(json_reader *reader);

static bool read_container(json_reader *reader, dio_node_kind kind) {
    char close = kind == DIO_NODE_MAP ? '}' : ']';
    if (!builder_open(reader->tree, kind, offset_of(reader, reader->at++)))
        return false;
    for (skip_space(reader); *reader->at != close; skip_space(reader)) {
        if ((kind == DIO_NODE_MAP && !read_key(reader)) || !read_value(reader))
            return false;
        skip_space(reader);
        if (*reader->at == ',')
            reader->at++;
        else if (*reader->at != close)
            return fail(reader, kind == DIO_NODE_MAP ? "expected ',' or '}'" : "expected ',' or ']'");
    }
    return builder_close(reader->tree, offset_of(reader, ++reader->at));
}

static bool read_value(json_reader *reader) {
    switch (*reader->at) {
    case '{': return read_container(reader, DIO_NODE_MAP);
    case '[': return read_container(reader, DIO_NODE_LIST);
    case '"': return read_string(reader);
    default: return read_bare(reader);
    }
}

bool read_json(builder *tree) {
    const dio_file *file = tree->file;
    json_reader reader = {tree, file->text, file->text, dio_arena_string(tree->arena, file->text, file->length)};
    skip_space(&reader);
    if (!read_value(&reader))
        return false;
    skip_space(&reader);
    return !*reader.at || fail(&reader, "expected the end of the text");
}
