// Putting new nodes into a document, laid out as their neighbours are.
#include "builder.h"
#include "editing.h"

#include <string.h>

static void write_inline(const dio_editing *editing, const dio_node *node, dio_text *out);

static void write_entry(const dio_editing *editing, const dio_node *key, const dio_node *value, dio_text *out) {
    write_inline(editing, key, out);
    dio_text_add(out, editing->format == DIO_MESSAGEPACK ? "" : ": ");
    write_inline(editing, value, out);
}

static void write_inline(const dio_editing *editing, const dio_node *node, dio_text *out) {
    bool is_map = node->kind == DIO_NODE_MAP;
    if (editing->format == DIO_MESSAGEPACK) {
        dio_write_messagepack(node, out);
    } else if (is_map || node->kind == DIO_NODE_LIST) {
        dio_text_put(out, is_map ? '{' : '[');
        for (uint32_t i = 0; i < node->count; i++) {
            dio_text_add(out, i ? ", " : "");
            if (is_map)
                write_entry(editing, &node->entries[i].key, &node->entries[i].value, out);
            else
                write_inline(editing, &node->items[i], out);
        }
        dio_text_put(out, is_map ? '}' : ']');
    } else if (editing->format == DIO_YAML && node->kind == DIO_NODE_SCALAR && can_stand_plain(node->text)) {
        dio_text_add(out, node->text);
    } else if (editing->format == DIO_YAML && node->kind == DIO_NODE_SCALAR && node->style != DIO_PLAIN) {
        write_yaml_quoted(node, out);
    } else {
        dio_write_json(node, false, out);
    }
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

uint32_t line_start(const dio_editing *editing, uint32_t at) {
    while (at && editing->file->text[at - 1] != '\n' && editing->file->text[at - 1] != '\r')
        at--;
    return at;
}

uint32_t line_end(const dio_editing *editing, uint32_t at) {
    return at + (uint32_t)strcspn(editing->file->text + at, "\r\n");
}

bool starts_line(const dio_editing *editing, uint32_t at) {
    uint32_t start = line_start(editing, at);
    return start + strspn(editing->file->text + start, " \t") == at;
}

const char *line_break(const dio_editing *editing) {
    const char *end = editing->file->text + line_end(editing, 0);
    return *end != '\r' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
}

// Appends the file's own line end, and the indentation that reaches the column of `below`.
static void add_new_line(const dio_editing *editing, uint32_t below, dio_text *out) {
    const char *text = editing->file->text;
    dio_text_add(out, line_break(editing));
    for (uint32_t at = line_start(editing, below); at < below; at++)
        dio_text_put(out, text[at] == '\t' ? '\t' : ' ');
}

bool has_brackets(const dio_editing *editing, const dio_node *node) {
    char first = editing->file->text[content_start(editing, node)];
    return first == '{' || first == '[';
}

void dio_edit_replace(dio_editing *editing, const dio_node *node, dio_node value) {
    const char *text = editing->file->text;
    uint32_t start = content_start(editing, node), end = node->place.end;
    dio_text added = {0};
    if (start == end) {
        while (start && is_blank(text[start - 1]))
            start--;
        end = start;
        // In brackets a key may stand with no colon.
        const dio_spot *before = start ? dio_editing_find(editing, (dio_place){NULL, start - 1, start}) : NULL;
        dio_text_add(&added, before && before->entry && before->node == &before->entry->key ? ": " : " ");
    }
    write_inline(editing, &value, &added);
    add_splice(editing, start, end, &added);
}

// Writes a header that counts one more, and puts the new bytes last.
static void add_packed(dio_editing *editing, const dio_node *container, dio_text *added) {
    bool is_map = container->kind == DIO_NODE_MAP;
    uint32_t count = container->count + 1, start = container->place.start;
    int width = count < 16 ? 0 : count <= UINT16_MAX ? 2 : 4;
    dio_text header = {0};
    dio_text_put(&header, (char)(width ? (is_map ? 0xDE : 0xDC) + width / 4 : (is_map ? 0x80 : 0x90) + (int)count));
    while (width--)
        dio_text_put(&header, (char)(count >> 8 * width));
    add_splice(editing, start, container->count ? container->items->place.start : container->place.end, &header);
    add_splice(editing, container->place.end, container->place.end, added);
}

// Whether the entry's text is known to end where its value does.
static bool ends_plainly(const dio_editing *editing, const dio_node *map, const dio_entry *entry) {
    dio_place key = entry->key.place, value = entry->value.place;
    if (key.start < map->place.start || value.start < key.end || value.start == value.end)
        return false;
    return has_brackets(editing, map) || value.end <= line_end(editing, key.start);
}

static void add_after(dio_editing *editing, const dio_node *map, const dio_entry *after, const char *entry) {
    uint32_t key = after->key.place.start, at = after->value.place.end;
    const char *rest = editing->file->text + at;
    bool brackets = has_brackets(editing, map), own_line = !brackets || starts_line(editing, key);
    // A comment at the end of the line stays with the entry that it is about.
    const char *beyond = rest + (*rest == ',') + strspn(rest + (*rest == ','), " \t");
    bool below = !brackets || (own_line && *rest == ',' && (strchr("#\r\n", *beyond) || dio_starts_with(beyond, "//")));
    dio_text added = {0};
    dio_text_add(&added, below ? "" : own_line ? "," : ", ");
    if (own_line)
        add_new_line(editing, key, &added);
    dio_text_format(&added, "%s%s", entry, below && brackets ? "," : "");
    at = below ? line_end(editing, at) : at;
    add_splice(editing, at, at, &added);
}

static void add_first(dio_editing *editing, const dio_node *map, const char *entry) {
    bool brackets = map && has_brackets(editing, map);
    uint32_t at = map ? content_start(editing, map) + brackets : editing->file->length;
    dio_text added = {0};
    if (!map && line_start(editing, at) != at)
        add_new_line(editing, 0, &added);
    dio_text_format(&added, "%s%s", entry, brackets && map->count ? ", " : "");
    if (!brackets)
        add_new_line(editing, map ? at : 0, &added);
    add_splice(editing, at, at, &added);
}

void dio_edit_add_entry(dio_editing *editing, const dio_node *map, const dio_entry *after, const char *key,
                        dio_node value) {
    dio_text entry = {0};
    dio_node name = dio_make_string(&editing->arena, key);
    bool wrapped = !map && editing->format == DIO_JSON;
    dio_text_add(&entry, wrapped ? "{" : "");
    write_entry(editing, &name, &value, &entry);
    dio_text_add(&entry, wrapped ? "}" : "");
    after = after || !map || !map->count ? after : &map->entries[map->count - 1];
    if (map && editing->format == DIO_MESSAGEPACK)
        add_packed(editing, map, &entry);
    else if (map && after && ends_plainly(editing, map, after))
        add_after(editing, map, after, entry.bytes);
    else
        add_first(editing, map, entry.bytes);
    dio_text_free(&entry);
}

void dio_edit_add_item(dio_editing *editing, const dio_node *list, dio_node item) {
    dio_text added = {0};
    if (editing->format == DIO_MESSAGEPACK) {
        write_inline(editing, &item, &added);
        add_packed(editing, list, &added);
        return;
    }
    uint32_t start = content_start(editing, list);
    uint32_t at = list->count ? list->items[list->count - 1].place.end : start + 1;
    if (has_brackets(editing, list)) {
        dio_text_add(&added, list->count ? ", " : "");
    } else {
        at = line_end(editing, at);
        add_new_line(editing, start, &added);
        dio_text_add(&added, "- ");
    }
    write_inline(editing, &item, &added);
    add_splice(editing, at, at, &added);
}
