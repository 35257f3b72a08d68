// Writing what is new in a draft as the rest of its file is written, and copying what comes from a draft as it stands.
#include "draft.h"
#include "inner_nodes.h"

#include "builder.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

// What takes more characters than this is broken into lines.
enum { WIDEST_LINE = 100 };

const char *margin_at(const dio_file *file, uint32_t offset, dio_arena *arena) {
    uint32_t start = line_start(&(dio_editing){.file = file}, offset);
    char *margin = dio_arena_string(arena, file->text + start, offset - start);
    for (char *at = margin; *at; at++)
        *at = *at == '\t' ? '\t' : ' ';
    return margin;
}

void break_line(pen with, dio_text *out) {
    dio_text_add(out, line_break(with.work));
    dio_text_add(out, with.margin);
}

// One level further in, going by the file's first line that is indented.
static pen indented(pen with) {
    const dio_file *file = with.work->file;
    const char *step = "  ";
    size_t width = 0;
    for (uint32_t i = 0; !width && i < file->line_count; i++) {
        const char *line = file->text + file->line_starts[i];
        width = strspn(line, with.work->format == DIO_JSON ? " \t" : " ");
        width = strchr("#/*\r\n", line[width]) ? 0 : width;
        step = width ? line : step;
    }
    with.margin = dio_arena_format(with.arena, "%s%.*s", with.margin, width ? (int)width : 2, step);
    return with;
}

static size_t width_of(const dio_node *node, size_t room) {
    size_t width = is_container(node) ? 0 : node->count;
    for (uint32_t i = 0; is_container(node) && i < node->count && width <= room; i++)
        width += 2 + (node->kind == DIO_NODE_MAP ? node->entries[i].key.count + 2 : 0) +
                 width_of(value_at(node, i), room - width);
    return width;
}

bool wants_block(const dio_node *value) {
    if (!is_container(value) || !value->count)
        return false;
    bool is_numbers =
        value->kind == DIO_NODE_LIST && value->items->kind == DIO_NODE_SCALAR && is_json_number(value->items->text);
    return value->style == DIO_BLOCK || (!is_numbers && width_of(value, WIDEST_LINE) > WIDEST_LINE);
}

// Wider than can_stand_plain: it takes in `+health`, `child(hand)` and words with spaces between them.
// `inner` has the signs that may also stand just after a character of a word.
static bool needs_no_quotes(const char *text, bool is_key, const char *inner) {
    dio_node node = {.kind = DIO_NODE_SCALAR, .text = text, .count = (uint32_t)strlen(text)};
    bool flag;
    double number;
    for (const char *at = text; *at; at++)
        if (!isalnum((uint8_t)*at) && (uint8_t)*at < 0x80 && !strchr("_-./+()= ", *at) &&
            (at == text || at[-1] == ' ' || !strchr(inner, *at)))
            return false;
    return *text && *text != ' ' && text[node.count - 1] != ' ' && !has_yaml_escapes(text) &&
           (*text != '-' || isalnum((uint8_t)text[1])) && !dio_starts_with(text, "...") &&
           strcasecmp(text, "null") != 0 && (is_key || !dio_node_bool(&node, &flag)) &&
           !dio_node_number(&node, &number);
}

static const char *respell_flag(const dio_node *value, const dio_node *old) {
    static const char *const spellings[][2] = {
        {"no", "yes"}, {"No", "Yes"}, {"off", "on"}, {"Off", "On"}, {"False", "True"}};
    for (size_t i = 0; old && old->kind == DIO_NODE_SCALAR && is_json_bool(value->text) && i < DIO_COUNT(spellings);
         i++)
        if (old->style == DIO_PLAIN &&
            (strcmp(old->text, spellings[i][0]) == 0 || strcmp(old->text, spellings[i][1]) == 0))
            return spellings[i][*value->text == 't'];
    return value->text;
}

static void write_yaml_scalar(pen with, const dio_node *value, const dio_node *old, bool is_key, dio_text *out) {
    const char *quote =
        old && old->kind == DIO_NODE_SCALAR ? with.work->file->text + content_start(with.work, old) : "";
    bool flag;
    double number;
    bool is_typed = value->style == DIO_PLAIN && (dio_node_bool(value, &flag) || dio_node_number(value, &number));
    if (is_typed || value->style == DIO_ALIAS)
        dio_text_add(out, respell_flag(value, old));
    else if (*quote == '\'' && !has_yaml_escapes(value->text) && !strpbrk(value->text, "'\t\r\n"))
        dio_text_format(out, "'%s'", value->text);
    else if (*quote != '"' && needs_no_quotes(value->text, is_key,
                                              !*quote || is_key  ? ""
                                              : with.in_brackets ? "#"
                                                                 : "#,;!?'"))
        dio_text_add(out, value->text);
    else
        write_yaml_quoted(value, out);
}

static void write_key(pen with, const dio_node *key, dio_text *out) {
    if (with.work->format == DIO_YAML)
        write_yaml_scalar(with, key, NULL, true, out);
    else
        dio_write_json_string(key->text, key->count, out);
    dio_text_put(out, ':');
}

void write_in_place(pen with, const dio_node *value, const dio_node *old, dio_text *out) {
    if (value->kind == DIO_NODE_SCALAR && with.work->format == DIO_YAML) {
        write_yaml_scalar(with, value, old, false, out);
    } else if (!is_container(value)) {
        dio_write_json(value, false, out);
    } else {
        bool is_map = value->kind == DIO_NODE_MAP, breaks = with.may_break && wants_block(value);
        pen inner = breaks ? indented(with) : with;
        inner.in_brackets = true;
        inner.may_break = breaks;
        dio_text_put(out, is_map ? '{' : '[');
        for (uint32_t i = 0; i < value->count; i++) {
            dio_text_add(out, !i ? "" : breaks ? "," : ", ");
            if (breaks)
                break_line(inner, out);
            write_member(inner, is_map ? &value->entries[i].key : NULL, value_at(value, i), out);
        }
        if (breaks)
            break_line(with, out);
        dio_text_put(out, is_map ? '}' : ']');
    }
}

static void write_block(pen with, const dio_node *value, dio_text *out) {
    for (uint32_t i = 0; i < value->count; i++) {
        if (i)
            break_line(with, out);
        write_member(with, value->kind == DIO_NODE_MAP ? &value->entries[i].key : NULL, value_at(value, i), out);
    }
}

void write_after_lead(pen with, const dio_node *value, bool is_item, dio_text *out) {
    if (value->kind == DIO_NODE_NULL && value->style == DIO_BLOCK)
        return;
    if (!wants_block(value)) {
        dio_text_put(out, ' ');
        write_in_place(with, value, NULL, out);
        return;
    }
    if (is_item) {
        with.margin = dio_arena_format(with.arena, "%s  ", with.margin);
        dio_text_put(out, ' ');
    } else {
        break_line(with = indented(with), out);
    }
    write_block(with, value, out);
}

void write_document(pen with, const dio_node *root, dio_text *out) {
    if (with.work->format == DIO_YAML && is_container(root) && root->count)
        write_block(with, root, out);
    else
        write_in_place(with, root, NULL, out);
}

// Whether the node's text is all in one piece after the offset, with nothing that an alias has brought.
static bool is_one_piece(const dio_node *node, const dio_file *file, uint32_t *after) {
    if (node->place.file != file || node->place.start < *after || node->style == DIO_ALIAS)
        return false;
    *after = node->place.start;
    for (uint32_t i = 0; i < inner_count(node); i++)
        if (!is_one_piece(&node->items[i], file, after))
            return false;
    return true;
}

// Lines move from the margin that they had to the pen's.
static void copy_lines(pen with, const char *from, const char *end, size_t old_margin, dio_text *out) {
    while (from < end) {
        size_t length = strcspn(from, "\r\n");
        dio_text_append(out, from, from + length < end ? length : (size_t)(end - from));
        if ((from += length) >= end)
            return;
        from += 1 + dio_starts_with(from, "\r\n");
        size_t blanks = strspn(from, " \t");
        dio_text_add(out, line_break(with.work));
        dio_text_add(out, strchr("\r\n", from[blanks]) ? "" : with.margin);
        from += blanks < old_margin ? blanks : old_margin;
    }
}

// Aliases further on would come to mean the copy.
static bool repeats_anchor(pen with, const char *from, const char *end) {
    for (; (from = memchr(from, '&', (size_t)(end - from))); from++) {
        const char *anchor = dio_arena_string(with.arena, from, strcspn(from, " \t\r\n"));
        if (anchor[1] && strchr(" \t[{", from[-1]) && strstr(with.work->file->text, anchor))
            return true;
    }
    return false;
}

// Where an entry ends in its file; `with_comment` takes in a YAML comment after it.
static uint32_t entry_end(const dio_editing *source, const dio_node *key, const dio_node *value, bool with_comment) {
    dio_node holder = dio_make_map(&(dio_entry){*key, *value}, 1);
    uint32_t end = member_end(source, &holder, 0), blanks = (uint32_t)strspn(source->file->text + end, " \t");
    return with_comment && source->file->text[end + blanks] == '#' ? line_end(source, end) : end;
}

// Copies all that follows the key of an entry that was read from a file, if that means the same here.
static bool copy_value(pen with, const dio_node *key, const dio_node *value, dio_text *out) {
    const dio_file *file = key ? key->place.file : NULL;
    uint32_t after = key ? key->place.end : 0;
    if (!file || dio_format_of(file->name) != with.work->format || file->text[after] != ':' ||
        !is_one_piece(value, file, &after))
        return false;
    const dio_editing source = {.file = file, .format = with.work->format};
    bool is_bracketed = is_container(value) && has_brackets(&source, value);
    if (with.in_brackets && !is_bracketed)
        return false;
    uint32_t end = entry_end(&source, key, value, !with.in_brackets);
    // What stood in brackets may have its lines anywhere, or be followed at once by a quote.
    if ((!starts_line(&source, key->place.start) && end > line_end(&source, key->place.start)) ||
        (with.work->format == DIO_YAML &&
         (file->text[key->place.end + 1] > ' ' || repeats_anchor(with, file->text + key->place.end, file->text + end))))
        return false;
    copy_lines(with, file->text + key->place.end + 1, file->text + end,
               strlen(margin_at(file, key->place.start, with.arena)), out);
    return true;
}

// The same for a list's item that follows its dash on a line of its own.
static bool copy_item(pen with, const dio_node *value, dio_text *out) {
    const dio_file *file = value ? value->place.file : NULL;
    uint32_t start = file ? value->place.start : 0, after = start;
    const dio_editing source = {.file = file, .format = DIO_YAML};
    if (!file || with.in_brackets || dio_format_of(file->name) != DIO_YAML || value->kind != DIO_NODE_MAP ||
        !value->count || start < 2 || !dio_starts_with(file->text + start - 2, "- ") || file->text[start] == '&' ||
        !starts_line(&source, start - 2) || !is_one_piece(value, file, &after))
        return false;
    uint32_t end = has_brackets(&source, value) ? value->place.end : member_end(&source, value, value->count - 1);
    copy_lines(with, file->text + start - 1, file->text + line_end(&source, end),
               strlen(margin_at(file, start - 2, with.arena)), out);
    return true;
}

// Writes those of an entry's comments that would be lost. Returns whether the ones inside it were among them.
static bool keep_comments(pen with, const dio_node *key, const dio_node *value, bool is_copied, dio_text *out) {
    const dio_file *file = key ? key->place.file : NULL;
    uint32_t after = key ? key->place.end : 0;
    if (!file || dio_format_of(file->name) == DIO_MESSAGEPACK || !is_one_piece(value, file, &after))
        return false;
    const dio_editing source = {.file = file, .format = dio_format_of(file->name)};
    // From YAML into its lines, what is not copied whole is copied in parts.
    if (source.format == DIO_YAML && !with.in_brackets)
        return false;
    uint32_t start = is_copied ? value->place.end : key->place.end;
    rescue_comments(with, value, (dio_place){file, start, entry_end(&source, key, value, true)}, out);
    return !is_copied;
}

void write_member(pen with, const dio_node *key, const dio_node *value, dio_text *out) {
    dio_text copy = {0};
    bool is_copied = !with.has_comments && (key ? copy_value(with, key, value, &copy) : copy_item(with, value, &copy));
    with.has_comments = with.has_comments || keep_comments(with, key, value, is_copied, out);
    if (key)
        write_key(with, key, out);
    else if (!with.in_brackets)
        dio_text_put(out, '-');
    if (is_copied) {
        dio_text_add(out, dio_text_string(&copy));
    } else if (!with.in_brackets) {
        write_after_lead(with, value, !key, out);
    } else {
        dio_text_add(out, key ? " " : "");
        write_in_place(with, value, NULL, out);
    }
    dio_text_free(&copy);
}
