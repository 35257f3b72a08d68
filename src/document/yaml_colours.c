#include "yaml_colours.h"

#include <string.h>

// `#add`, `#face` and `#2024` are likelier to be comments than `#f00` and `#ccc` are.
static bool is_word_or_number(const char *digits, size_t count) {
    return strspn(digits, (char[]){*digits, '\0'}) < count &&
           (strspn(digits, "0123456789") == count || strspn(digits, "abcdefABCDEF") == count);
}

// The length of a `#rrggbb` or `#rrggbbaa` at `at`, or 0. The short forms count only if no words follow them.
static size_t colour_length(const char *at) {
    size_t digits = *at == '#' ? strspn(at + 1, "0123456789abcdefABCDEF") : 0;
    bool is_short = digits == 3 || (digits == 4 && !is_word_or_number(at + 1, digits));
    if (!is_short && digits != 6 && digits != 8)
        return 0;
    const char *after = at + 1 + digits;
    if (!is_short)
        return strchr(" \t\r\n,;]}", *after) ? digits + 1 : 0;
    return strchr(is_word_or_number(at + 1, digits) ? "\r\n,]}" : "\r\n,;]}#", after[strspn(after, " \t")]) ? digits + 1
                                                                                                            : 0;
}

static bool report_colour(builder *tree, size_t offset) {
    const char *at = tree->file->text + offset;
    int length = (int)colour_length(at);
    if (length) {
        dio_diagnostic *fault =
            dio_report(tree->diagnostics, DIO_BAD_SYNTAX, builder_place(tree, offset, offset + (size_t)length),
                       "YAML takes an unquoted %.*s for a comment", length, at);
        dio_hint(tree->diagnostics, fault, "put the colour in quotes: \"%.*s\"", length, at);
    }
    return length;
}

bool report_colour_between(builder *tree, size_t from, size_t to) {
    const char *text = tree->file->text;
    for (size_t at = from + 1; at <= to; at++)
        if (strchr(" [,", text[at - 1]) && report_colour(tree, at))
            return true;
    return false;
}

void report_lost_colours(builder *tree, size_t from, size_t to) {
    const char *text = tree->file->text;
    for (size_t at = from; at < to; at++) {
        if (text[at] != '#')
            continue;
        const char *after = text + at + colour_length(text + at);
        if (strchr(",;\r\n", after[strspn(after, " \t")]))
            report_colour(tree, at);
        at += strcspn(text + at, "\r\n");
    }
}

static size_t indentation_at(const char *text, size_t offset) {
    while (offset && !strchr("\r\n", text[offset - 1]))
        offset--;
    return strspn(text + offset, " ");
}

static bool is_lone_colour(const char *at) {
    size_t length = colour_length(at);
    const char *after = at + length;
    return length && strchr("#\r\n", after[strspn(after, ",; \t")]) &&
           (length > strlen("#rgba") || !is_word_or_number(at + 1, length - 1));
}

// Among the comments that follow an empty value, a colour alone on a line that is indented as a value would be.
static const char *find_colour_below(const char *text, size_t end) {
    const char *at = text + end + strspn(text + end, " \t");
    while (*at && strchr("#\r\n", *at)) {
        at += strcspn(at, "\r\n");
        at += strspn(at, " \t\r\n");
        if (is_lone_colour(at))
            return indentation_at(text, (size_t)(at - text)) > indentation_at(text, end) ? at : NULL;
    }
    return NULL;
}

char *report_colour_after(builder *tree, size_t end, bool in_brackets) {
    const char *text = tree->file->text, *at = text + end + strspn(text + end, " \t");
    if (!colour_length(at))
        at = tree->depth && !in_brackets ? find_colour_below(text, end) : NULL;
    return at && report_colour(tree, (size_t)(at - text)) ? dio_arena_string(tree->arena, at, colour_length(at)) : NULL;
}
