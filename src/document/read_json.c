// JSON with comments and trailing commas. No packaged reader gives those together with positions.
//
// Scalars point into one copy of the file, in which each is unescaped and terminated where it stands; the original
// stays whole for diagnostics. Each function that reads something returns what follows it, or null after a fault.
#include "builder.h"

#include <string.h>

typedef struct json_reader {
    builder *tree;
    const char *text;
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

__attribute__((cold)) static const char *fail(const json_reader *reader, const char *at, const char *message) {
    size_t offset = offset_of(reader, at);
    dio_diagnostics *diagnostics = reader->tree->diagnostics;
    dio_diagnostic *fault = dio_report(diagnostics, DIO_BAD_SYNTAX, builder_place(reader->tree, offset, offset), "%s%s",
                                       message, *at ? "" : ", but the text ends");
    if (likely_cause(at))
        dio_hint(diagnostics, fault, "%s", likely_cause(at));
    if (!*at && reader->tree->depth)
        dio_relate(diagnostics, fault, builder_container(reader->tree)->place, "this is never closed");
    return NULL;
}

// Stops at a comment that is never closed, which then is an unexpected character.
__attribute__((noinline)) static const char *skip_space_and_comments(const char *at) {
    for (;;) {
        while (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r')
            at++;
        if (*at != '/')
            return at;
        const char *close = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        if (!close && at[1] != '/')
            return at;
        at = close ? close + 2 : at + strcspn(at, "\r\n");
    }
}

static inline const char *skip_space(const char *at) {
    return (uint8_t)*at > ' ' && *at != '/' ? at : skip_space_and_comments(at);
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

static const char *read_unicode_escape(const json_reader *reader, const char *start, dio_text *out) {
    uint32_t code_point, low;
    if (!read_hex(start + 2, &code_point))
        return fail(reader, start, "\\u needs four hexadecimal digits");
    const char *at = start + 6;
    if (code_point >> 10 == 0x36 && dio_starts_with(at, "\\u") && read_hex(at + 2, &low) && low >> 10 == 0x37) {
        code_point = 0x10000 + ((code_point & 0x3FF) << 10) + (low & 0x3FF);
        at += 6;
    }
    if (!code_point || code_point >> 11 == 0x1B)
        return fail(reader, start,
                    code_point ? "this is half of a surrogate pair" : "a string cannot hold a zero byte");
    dio_text_put_code_point(out, code_point);
    return at;
}

static const char *read_escape(const json_reader *reader, const char *at, dio_text *out) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    if (at[1] == 'u')
        return read_unicode_escape(reader, at, out);
    const char *letter = at[1] ? strchr(letters, at[1]) : NULL;
    if (!letter)
        return fail(reader, at, "unknown escape; write a backslash as \\\\, and use / in paths");
    dio_text_put(out, meanings[letter - letters]);
    return at + 2;
}

// Adds the scalar that stands from `start` to `end`. Its characters are in the copy, inside any quotes.
static inline dio_node *add_scalar(const json_reader *reader, const char *start, const char *end, size_t length,
                                   dio_node_style style) {
    size_t offset = offset_of(reader, start);
    char *text = reader->copy + offset + (style == DIO_QUOTED);
    dio_node *node = builder_start(reader->tree, DIO_NODE_SCALAR, offset, offset_of(reader, end));
    node->text = text;
    node->count = (uint32_t)length;
    node->style = (uint8_t)style;
    text[length] = '\0';
    return node;
}

// Goes on from the first character that needs care. What a string stands for is never longer than what is written.
__attribute__((noinline)) static const char *read_rest_of_string(const json_reader *reader, const char *quote,
                                                                 const char *at) {
    dio_text rest = {0};
    size_t length = (size_t)(at - quote - 1);
    while (at && *at != '"') {
        if (*at == '\\')
            at = read_escape(reader, at, &rest);
        else if ((uint8_t)*at < ' ' && *at != '\t')
            at = fail(reader, at, "expected the string's closing quote");
        else
            dio_text_put(&rest, *at++);
    }
    if (at) {
        memcpy(reader->copy + offset_of(reader, quote) + 1 + length, dio_text_string(&rest), rest.length);
        dio_node *node = add_scalar(reader, quote, ++at, length + rest.length, DIO_QUOTED);
        if ((node->has_placeholder = strstr(node->text, "$(")))
            builder_note_placeholder(reader->tree);
    }
    dio_text_free(&rest);
    return at;
}

static inline const char *read_string(const json_reader *reader, const char *quote) {
    // Control characters come first.
    static const char needs_care[256] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,         1,         1,         1,
                                         1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, ['"'] = 1, ['$'] = 1, ['\\'] = 1};
    const char *at = quote + 1;
    while (!needs_care[(uint8_t)*at])
        at++;
    if (*at != '"')
        return read_rest_of_string(reader, quote, at);
    add_scalar(reader, quote, at + 1, (size_t)(at - quote - 1), DIO_QUOTED);
    return at + 1;
}

static inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline const char *skip_digits(const char *at) {
    while (is_digit(*at))
        at++;
    return at;
}

// It starts with a digit, or with a minus and then one.
static inline const char *end_of_number(const char *start) {
    const char *at = skip_digits(start + 1);
    if (*at == '.' && is_digit(at[1]))
        at = skip_digits(at + 2);
    if ((*at | 0x20) != 'e')
        return at;
    const char *exponent = at + 1 + (at[1] == '-' || at[1] == '+');
    return is_digit(*exponent) ? skip_digits(exponent) : at;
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

__attribute__((noinline)) static const char *read_word(const json_reader *reader, const char *first) {
    const char *end = end_of_word(first);
    if (end == first)
        return fail(reader, first, dio_starts_with(first, "/*") ? "this comment is never closed" : "expected a value");
    dio_node *node = add_scalar(reader, first, end, (size_t)(end - first), DIO_PLAIN);
    if (*first == 'n') {
        node->kind = DIO_NODE_NULL;
        node->style = DIO_QUOTED;
    } else if (*first == '$') {
        node->has_placeholder = true;
        builder_note_placeholder(reader->tree);
    }
    return end;
}

static const char *read_map(const json_reader *reader, const char *at);
static const char *read_list(const json_reader *reader, const char *at);

static inline __attribute__((always_inline)) const char *read_value(const json_reader *reader, const char *at) {
    if (is_digit(*at) || (*at == '-' && is_digit(at[1]))) {
        const char *end = end_of_number(at);
        add_scalar(reader, at, end, (size_t)(end - at), DIO_PLAIN);
        return end;
    }
    switch (*at) {
    case '{': return read_map(reader, at);
    case '[': return read_list(reader, at);
    case '"': return read_string(reader, at);
    default: return read_word(reader, at);
    }
}

static inline const char *read_key(const json_reader *reader, const char *at) {
    if (*at != '"')
        return fail(reader, at, "expected a key in double quotes, or '}'");
    if (!(at = read_string(reader, at)))
        return NULL;
    if (*at != ':' && *(at = skip_space(at)) != ':')
        return fail(reader, at, "expected ':' after the key");
    return skip_space(at + 1);
}

static inline __attribute__((always_inline)) const char *read_container(const json_reader *reader, const char *at,
                                                                        dio_node_kind kind) {
    char close = kind == DIO_NODE_MAP ? '}' : ']';
    if (!builder_open(reader->tree, kind, offset_of(reader, at)))
        return NULL;
    for (at = skip_space(at + 1); *at != close; at = skip_space(at + 1)) {
        if ((kind == DIO_NODE_MAP && !(at = read_key(reader, at))) || !(at = read_value(reader, at)))
            return NULL;
        if (*at == ',' || *(at = skip_space(at)) == ',')
            continue;
        if (*at != close)
            return fail(reader, at, kind == DIO_NODE_MAP ? "expected ',' or '}'" : "expected ',' or ']'");
        break;
    }
    builder_close(reader->tree, offset_of(reader, at + 1));
    return at + 1;
}

static const char *read_map(const json_reader *reader, const char *at) {
    return read_container(reader, at, DIO_NODE_MAP);
}

static const char *read_list(const json_reader *reader, const char *at) {
    return read_container(reader, at, DIO_NODE_LIST);
}

bool read_json(builder *tree) {
    const dio_file *file = tree->file;
    const json_reader reader = {tree, file->text, dio_arena_string(tree->arena, file->text, file->length)};
    const char *at = read_value(&reader, skip_space(file->text));
    return at && (!*(at = skip_space(at)) || fail(&reader, at, "expected the end of the text"));
}
