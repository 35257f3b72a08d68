// Turning names and descriptions into C, where they can be nothing but identifiers, strings and comments.
#include "c_output.h"

#include <string.h>

static const char *keep(c_output *self, dio_text *text) {
    const char *kept = dio_arena_string(&self->arena, dio_text_string(text), text->length);
    dio_text_free(text);
    return kept;
}

void c_put(c_output *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    dio_text_format_list(self->out, format, arguments);
    va_end(arguments);
}

static bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

const char *c_words(c_output *self, const char *name) {
    dio_text words = {0};
    bool gap = false;
    for (const char *at = name; *at; at++) {
        gap |= at > name && is_upper(*at) && (is_lower(at[-1]) || is_lower(at[1]));
        if (!is_upper(*at) && !is_lower(*at) && !is_digit(*at) && (uint8_t)*at < 0x80) {
            gap = true;
            continue;
        }
        dio_text_add(&words, !words.length ? (is_digit(*at) ? "n" : "") : gap ? "_" : "");
        gap = false;
        if ((uint8_t)*at >= 0x80)
            dio_text_format(&words, "x%02x", (uint8_t)*at);
        else
            dio_text_put(&words, (char)(is_upper(*at) ? *at - 'A' + 'a' : *at));
    }
    return keep(self, &words);
}

// The keywords of C and C++, and the lower-case macros of their libraries and compilers.
static bool is_reserved(c_output *self, const char *word) {
    static const char reserved[] =
        " alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl complex concept const"
        " const_cast consteval constexpr constinit continue decltype default delete do double dynamic_cast else enum"
        " errno explicit export extern false float for friend goto i386 if imaginary inline int linux long mutable"
        " namespace new noexcept noreturn not not_eq nullptr operator or or_eq private protected public register"
        " reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast stderr stdin"
        " stdout struct switch template this thread_local throw true try typedef typeid typename typeof union unix"
        " unsigned using virtual void volatile while xor xor_eq ";
    return strstr(reserved, dio_arena_format(&self->arena, " %s ", word));
}

const char *c_member(c_output *self, const char *name) {
    const char *words = c_words(self, name);
    return is_reserved(self, words) ? dio_arena_format(&self->arena, "%s_", words) : words;
}

const char *c_capitals(c_output *self, const char *words) {
    char *capitals = dio_arena_string(&self->arena, words, strlen(words));
    for (char *at = capitals; *at; at++)
        *at = (char)(is_lower(*at) ? *at - 'a' + 'A' : *at);
    return capitals;
}

const char *c_foreign_name(c_output *self, const char *name) {
    bool plain = !is_digit(*name) && !is_reserved(self, name);
    for (const char *at = name; *at; at++)
        plain &= is_upper(*at) || is_lower(*at) || is_digit(*at) || *at == '_';
    return plain ? name : c_member(self, name);
}

const char *c_claim(c_output *self, dio_place place, const char *format, ...) {
    dio_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    dio_text_format_list(&text, format, arguments);
    va_end(arguments);
    dio_word *word = dio_dictionary_insert(&self->claimed, text.bytes, text.length);
    if (word->value.constant)
        dio_report_duplicate(self->diagnostics, "the C name", word->text, *(const dio_place *)word->value.constant,
                             place);
    word->value.constant = dio_arena_copy(&self->arena, &place, sizeof place);
    return keep(self, &text);
}

const char *c_quoted(c_output *self, const char *text) {
    dio_text quoted = {0};
    dio_text_put(&quoted, '"');
    for (const char *at = text; *at; at++) {
        if ((uint8_t)*at < ' ' || strchr("\"\\?", *at))
            dio_text_format(&quoted, "\\%03o", (uint8_t)*at);
        else
            dio_text_put(&quoted, *at);
    }
    dio_text_put(&quoted, '"');
    return keep(self, &quoted);
}

// A backslash at its end, or the trigraph for one, would take the next line into the comment.
const char *c_remark(c_output *self, const char *text) {
    dio_text remark = {0};
    for (const char *at = text; *at; at++)
        dio_text_put(&remark, (char)((uint8_t)*at < ' ' ? ' ' : *at));
    while (remark.length && remark.bytes[remark.length - 1] == ' ')
        dio_text_truncate(&remark, remark.length - 1);
    if (dio_ends_with(dio_text_string(&remark), "\\") || dio_ends_with(dio_text_string(&remark), "?/"))
        dio_text_put(&remark, '.');
    return keep(self, &remark);
}

void c_describe(c_output *self, const dio_declared *declared, const char *indent) {
    if (declared->description)
        c_put(self, "%s// %s\n", indent, c_remark(self, declared->description));
}

// Halley's declarations name C++ headers that a game in C does not have, and the rest of them must still compile.
void c_include(c_output *self, const char *header, dio_place place, const char *fallback) {
    size_t length = strlen(header);
    bool angled = length > 2 && header[0] == '<' && header[length - 1] == '>';
    const char *path = angled ? dio_arena_string(&self->arena, header + 1, length - 2) : header;
    if (!length || strlen(c_quoted(self, path)) != strlen(path) + 2 || strpbrk(path, "<>'") || strstr(path, "/*") ||
        strstr(path, "//")) {
        dio_report(self->diagnostics, DIO_BAD_PATH, place, "%s cannot be the path of a C header",
                   c_quoted(self, header));
        return;
    }
    const char *named = angled ? header : c_quoted(self, header);
    c_put(self, "#if __has_include(%s)\n#include %s\n#else\n%s\n#endif\n", named, named, fallback);
}
