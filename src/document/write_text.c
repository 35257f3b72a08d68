// Writing a tree as JSON or YAML, so that every scalar reads back with the same characters.
#include "builder.h"

#include <string.h>

// A list or a map of scalars stays on one line if it is no longer than this.
enum { SHORT_LINE = 72 };
// YAML looks 1,024 characters ahead for a key's colon, and escaping can make a key six times as long.
enum { LONGEST_SIMPLE_KEY = 160 };

void dio_write_json_string(const char *text, size_t length, dio_text *out) {
    static const char meanings[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    dio_text_put(out, '"');
    size_t written = 0;
    for (size_t i = 0; i < length; i++) {
        uint8_t byte = (uint8_t)text[i];
        if (byte >= ' ' && byte != '"' && byte != '\\' && byte != 0x7F)
            continue;
        dio_text_append(out, text + written, i - written);
        written = i + 1;
        const char *known = byte ? strchr(meanings, byte) : NULL;
        if (known)
            dio_text_format(out, "\\%c", letters[known - meanings]);
        else
            dio_text_format(out, "\\u%04x", byte);
    }
    dio_text_append(out, text + written, length - written);
    dio_text_put(out, '"');
}

static bool is_container(const dio_node *node) {
    return node->kind == DIO_NODE_LIST || node->kind == DIO_NODE_MAP;
}

static const dio_node *value_at(const dio_node *container, uint32_t index) {
    return container->kind == DIO_NODE_MAP ? &container->entries[index].value : &container->items[index];
}

// The characters that the node takes on one line, or more than SHORT_LINE if it should not go on one.
static size_t line_length(const dio_node *node, int levels_left) {
    if (!is_container(node))
        return node->count + 2;
    size_t length = node->count && !levels_left ? SHORT_LINE + 1 : 2;
    for (uint32_t i = 0; i < node->count && length <= SHORT_LINE; i++)
        length += line_length(value_at(node, i), levels_left - 1) +
                  (node->kind == DIO_NODE_MAP ? node->entries[i].key.count + 2 : 0);
    return length;
}

static bool fits_a_line(const dio_node *node) {
    return !is_container(node) || line_length(node, 2) <= SHORT_LINE;
}

static void new_line(int depth, dio_text *out) {
    dio_text_format(out, "\n%*s", depth * 2, "");
}

static void write_json(const dio_node *node, bool pretty, int depth, dio_text *out) {
    if (!is_container(node)) {
        if (node->kind != DIO_NODE_SCALAR)
            dio_text_add(out, "null");
        else if (node->style == DIO_PLAIN && (is_json_number(node->text) || is_json_bool(node->text)))
            dio_text_append(out, node->text, node->count);
        else
            dio_write_json_string(node->text, node->count, out);
        return;
    }
    bool map = node->kind == DIO_NODE_MAP, tall = pretty && !fits_a_line(node);
    dio_text_put(out, map ? '{' : '[');
    for (uint32_t i = 0; i < node->count; i++) {
        dio_text_add(out, !i ? "" : pretty && !tall ? ", " : ",");
        if (tall)
            new_line(depth + 1, out);
        if (map) {
            dio_write_json_string(node->entries[i].key.text, node->entries[i].key.count, out);
            dio_text_add(out, pretty ? ": " : ":");
        }
        write_json(value_at(node, i), pretty, depth + 1, out);
    }
    if (tall)
        new_line(depth, out);
    dio_text_put(out, map ? '}' : ']');
}

void dio_write_json(const dio_node *node, bool pretty, dio_text *out) {
    write_json(node, pretty, 0, out);
}

// The reader would take a `$(` that is not closed for the start of a placeholder that runs on into the next scalar.
static bool leaves_placeholder_open(const char *text) {
    size_t depth = 0;
    for (const char *at = text; *at; at++)
        if (*at == '(' && (depth || (at > text && at[-1] == '$')))
            depth++;
        else if (*at == ')' && depth)
            depth--;
    return depth;
}

// Whether the characters can stand unquoted anywhere in YAML, inside brackets too.
static bool is_safe_plain(const dio_node *node) {
    static const char safe[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+-=() $";
    const char *text = node->text;
    return node->count && strspn(text, safe) == node->count && text[0] != ' ' && text[node->count - 1] != ' ' &&
           strcmp(text, "-") != 0 && !dio_starts_with(text, "- ") && !dio_starts_with(text, "---") &&
           !dio_starts_with(text, "...") && !dio_same_key(text, "null") && !leaves_placeholder_open(text);
}

// libyaml refuses these in a file, or takes them for line ends, though JSON lets them stand.
static size_t needs_yaml_escape(const uint8_t *at, uint32_t *code_point) {
    if (at[0] == 0xC2 && at[1] < 0xA0) {
        *code_point = at[1];
        return 2;
    }
    if (at[0] != 0xE2 && at[0] != 0xEF)
        return 0;
    *code_point = (at[0] & 0xFU) << 12 | (at[1] & 0x3FU) << 6 | (at[2] & 0x3FU);
    bool special = *code_point == 0x2028 || *code_point == 0x2029 || *code_point == 0xFEFF || *code_point >= 0xFFFE;
    return special ? 3 : 0;
}

bool has_yaml_escapes(const char *text) {
    uint32_t code_point;
    for (const uint8_t *at = (const uint8_t *)text; *at; at++)
        if (*at < ' ' || *at == 0x7F || needs_yaml_escape(at, &code_point))
            return true;
    return false;
}

void write_yaml_quoted(const dio_node *node, dio_text *out) {
    dio_text json = {0};
    dio_write_json_string(node->text, node->count, &json);
    bool hide_dollars = leaves_placeholder_open(node->text);
    for (size_t at = 0; at < json.length;) {
        uint32_t code_point = '$';
        size_t length = hide_dollars && json.bytes[at] == '$'
                            ? 1
                            : needs_yaml_escape((const uint8_t *)json.bytes + at, &code_point);
        if (length)
            dio_text_format(out, "\\u%04x", code_point);
        else
            dio_text_put(out, json.bytes[at]);
        at += length ? length : 1;
    }
    dio_text_free(&json);
}

static void write_yaml_scalar(const dio_node *node, bool key, dio_text *out) {
    bool flag;
    double number;
    if (node->kind != DIO_NODE_SCALAR)
        dio_text_add(out, dio_node_text(node) ? node->text : "null");
    else if (is_safe_plain(node) && (key || node->style == DIO_PLAIN ||
                                     (!dio_node_bool(node, &flag) && !dio_parse_number(node->text, &number))))
        dio_text_append(out, node->text, node->count);
    else
        write_yaml_quoted(node, out);
}

static void write_yaml_key(const dio_node *key, dio_text *out) {
    if (key->count > LONGEST_SIMPLE_KEY)
        dio_text_add(out, "? ");
    write_yaml_scalar(key, true, out);
    dio_text_put(out, ':');
}

// A null is written as nothing where YAML allows that, since in a string field the word `null` would be text.
static bool is_blank(const dio_node *node) {
    return node->kind == DIO_NODE_NULL && !dio_node_text(node);
}

static void write_yaml_flow(const dio_node *node, dio_text *out) {
    if (!is_container(node)) {
        write_yaml_scalar(node, false, out);
        return;
    }
    bool map = node->kind == DIO_NODE_MAP;
    dio_text_put(out, map ? '{' : '[');
    for (uint32_t i = 0; i < node->count; i++) {
        dio_text_add(out, i ? ", " : "");
        if (map) {
            write_yaml_key(&node->entries[i].key, out);
            dio_text_put(out, ' ');
        }
        if (!map || !is_blank(value_at(node, i)))
            write_yaml_flow(value_at(node, i), out);
    }
    dio_text_put(out, map ? '}' : ']');
}

static bool has_long_key(const dio_node *node) {
    for (uint32_t i = 0; node->kind == DIO_NODE_MAP && i < node->count; i++)
        if (node->entries[i].key.count > LONGEST_SIMPLE_KEY)
            return true;
    return false;
}

static bool goes_in_brackets(const dio_node *node) {
    return has_long_key(node) || fits_a_line(node);
}

// The first line goes where the text ends now, and the others at `depth`.
static void write_yaml_block(const dio_node *node, int depth, dio_text *out) {
    for (uint32_t i = 0; i < node->count; i++) {
        const dio_node *value = value_at(node, i);
        if (i)
            new_line(depth, out);
        if (node->kind == DIO_NODE_MAP)
            write_yaml_key(&node->entries[i].key, out);
        else
            dio_text_put(out, '-');
        if (is_blank(value))
            continue;
        if (goes_in_brackets(value) || node->kind == DIO_NODE_LIST)
            dio_text_put(out, ' ');
        else
            new_line(depth + 1, out);
        if (goes_in_brackets(value))
            write_yaml_flow(value, out);
        else
            write_yaml_block(value, depth + 1, out);
    }
}

void dio_write_yaml(const dio_node *node, dio_text *out) {
    if (is_container(node) && node->count && !has_long_key(node))
        write_yaml_block(node, 0, out);
    else
        write_yaml_flow(node, out);
    dio_text_put(out, '\n');
}

bool dio_same_json(const dio_node *one, const dio_node *other) {
    dio_text first = {0}, second = {0};
    dio_write_json(one, false, &first);
    dio_write_json(other, false, &second);
    bool same = strcmp(first.bytes, second.bytes) == 0;
    dio_text_free(&first);
    dio_text_free(&second);
    return same;
}
