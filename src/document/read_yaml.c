// YAML through libyaml's events. An alias shares its anchor's nodes, but is charged as if it were expanded, since
// whoever reads the tree will walk it that way.
#include "../base/bytes.h"
#include "builder.h"
#include "placeholders.h"
#include "yaml_colours.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

// What a node would cost with its aliases expanded.
typedef struct extent {
    uint64_t bytes;
    uint32_t height;
} extent;

typedef struct anchor {
    dio_node node;
    extent extent;
} anchor;

typedef struct level {
    extent extent;
    const char *anchor_name;
} level;

typedef struct yaml_reader {
    builder *tree;
    bool has_placeholders, is_ascii;
    size_t cursor_character, cursor_byte; // libyaml counts characters, and places count bytes
    dio_dictionary anchors;
    uint64_t expanded;
    uint32_t brackets;                        // how many of the open containers are written in them
    size_t read_until;                        // the end of the last event
    level levels[DIO_MAX_DOCUMENT_DEPTH + 1]; // the first is outside every container
} yaml_reader;

static size_t offset_of(yaml_reader *reader, yaml_mark_t mark) {
    const dio_file *file = reader->tree->file;
    if (reader->is_ascii)
        return mark.index < file->length ? mark.index : file->length;
    for (; reader->cursor_character < mark.index && reader->cursor_byte < file->length; reader->cursor_character++)
        while ((file->text[++reader->cursor_byte] & 0xC0) == 0x80) {
        }
    for (; reader->cursor_character > mark.index; reader->cursor_character--)
        while ((file->text[--reader->cursor_byte] & 0xC0) == 0x80) {
        }
    return reader->cursor_byte;
}

static dio_place place_of(yaml_reader *reader, yaml_mark_t start, yaml_mark_t end) {
    size_t first = offset_of(reader, start);
    return builder_place(reader->tree, first, offset_of(reader, end));
}

static const char *likely_cause(dio_place place, const char *problem) {
    if (place.file->text[place.start] == '\t')
        return "YAML is indented with spaces, not tabs";
    if (strstr(problem, "escape") || strstr(problem, "hexdecimal"))
        return "in double quotes a backslash starts an escape; use / in paths";
    if (strstr(problem, "mapping values are not allowed"))
        return "check the indentation, and quote a value that holds ': '";
    return NULL;
}

static void report_syntax(yaml_reader *reader, const yaml_parser_t *parser, const char *input) {
    builder *tree = reader->tree;
    yaml_mark_t mark = parser->problem_mark;
    if (parser->error == YAML_READER_ERROR) {
        mark.index = 0;
        for (size_t i = 0; i < parser->problem_offset; i++)
            mark.index += (input[i] & 0xC0) != 0x80;
    }
    dio_place place = place_of(reader, mark, mark);
    dio_place context = parser->context ? place_of(reader, parser->context_mark, parser->context_mark) : place;
    if (reader->brackets && report_colour_between(tree, builder_container(tree)->place.start, place.start))
        return;
    // The end of the file is a poor place to send someone; the bracket or quote that is still open is a better one.
    if (place.start == tree->file->length && tree->depth && !strstr(parser->context ? parser->context : "", "quoted"))
        place = context = builder_container(tree)->place;
    const char *problem = parser->problem ? parser->problem : "this is not YAML";
    dio_diagnostic *fault = dio_report(tree->diagnostics, DIO_BAD_SYNTAX, place, "%s", problem);
    const char *cause = likely_cause(place, problem);
    if (cause && fault && !fault->hint)
        dio_hint(tree->diagnostics, fault, "%s", cause);
    if (context.start != place.start)
        dio_relate(tree->diagnostics, fault, context, parser->context);
}

// Accounts for the node that was just added, and remembers it if it has an anchor.
static void finish_node(yaml_reader *reader, extent size, const char *anchor_name) {
    builder *tree = reader->tree;
    extent *outer = &reader->levels[tree->depth].extent;
    outer->bytes += size.bytes;
    if (outer->height < size.height)
        outer->height = size.height;
    if (anchor_name) {
        anchor named = {tree->pending.items[tree->pending.count - 1], size};
        dio_dictionary_insert(&reader->anchors, anchor_name, strlen(anchor_name))->value.pointer =
            dio_arena_copy(tree->arena, &named, sizeof named);
    }
}

static bool check_tag(yaml_reader *reader, const yaml_char_t *tag, dio_place place) {
    static const char *const known[] = {YAML_STR_TAG,  YAML_INT_TAG, YAML_FLOAT_TAG, YAML_BOOL_TAG,
                                        YAML_NULL_TAG, YAML_MAP_TAG, YAML_SEQ_TAG};
    for (size_t i = 0; i < DIO_COUNT(known); i++)
        if (!tag || strcmp((const char *)tag, known[i]) == 0)
            return true;
    dio_diagnostic *fault = dio_report(reader->tree->diagnostics, DIO_BAD_SYNTAX, place, "unknown YAML tag '%s'", tag);
    dio_hint(reader->tree->diagnostics, fault, "quote a value that starts with '!'");
    return false;
}

bool spells_null(const char *text) {
    if ((*text | 0x20) != 'n')
        return !*text || (*text == '~' && !text[1]);
    return !strcmp(text, "null") || !strcmp(text, "Null") || !strcmp(text, "NULL");
}

static bool add_scalar(yaml_reader *reader, const yaml_event_t *event) {
    builder *tree = reader->tree;
    dio_place place = place_of(reader, event->start_mark, event->end_mark);
    const char *tag = (const char *)event->data.scalar.tag;
    char *text = dio_arena_string(tree->arena, (const char *)event->data.scalar.value, event->data.scalar.length);
    size_t length = strlen(text);
    if (length != event->data.scalar.length) {
        dio_report(tree->diagnostics, DIO_BAD_SYNTAX, place, "a string cannot hold a zero byte");
        return false;
    }
    // An escape can spell one that the file does not show.
    bool is_bare = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    bool has_placeholder = (reader->has_placeholders || !is_bare) && strstr(text, "$(");
    if (has_placeholder && reader->has_placeholders)
        length = reveal_placeholders(text);
    bool plain = tag ? strcmp(tag, YAML_STR_TAG) != 0 : is_bare;
    char *colour = plain && !length ? report_colour_after(tree, place.end, reader->brackets) : NULL;
    // The colour takes the empty value's place, so that its absence is not reported as well.
    if (colour)
        length = strlen(text = colour);
    if (is_bare && !check_plain_scalar(tree, &(dio_node){.place = place, .text = text, .count = (uint32_t)length}))
        return false;
    builder_add(tree, (dio_node){.place = place,
                                 .text = text,
                                 .count = (uint32_t)length,
                                 .kind = plain && spells_null(text) ? DIO_NODE_NULL : DIO_NODE_SCALAR,
                                 .style = plain ? DIO_PLAIN : DIO_QUOTED,
                                 .has_placeholder = has_placeholder});
    finish_node(reader, (extent){sizeof(dio_node) + length, 0}, (const char *)event->data.scalar.anchor);
    return check_tag(reader, event->data.scalar.tag, place);
}

static bool add_alias(yaml_reader *reader, const yaml_event_t *event) {
    builder *tree = reader->tree;
    dio_place place = place_of(reader, event->start_mark, event->end_mark);
    const char *name = (const char *)event->data.alias.anchor;
    tree->has_aliases = true;
    if (tree->keeps_aliases) {
        const char *text = dio_arena_format(tree->arena, "*%s", name);
        builder_add(tree, (dio_node){place, {text}, (uint32_t)strlen(text), DIO_NODE_SCALAR, DIO_ALIAS, false, false});
        return true;
    }
    const dio_word *word = dio_dictionary_find(&reader->anchors, name, strlen(name));
    if (!word) {
        dio_report(tree->diagnostics, DIO_BAD_SYNTAX, place, "no anchor '&%s' is complete before this alias", name);
        return false;
    }
    const anchor *target = word->value.pointer;
    if (tree->depth + target->extent.height > DIO_MAX_DOCUMENT_DEPTH)
        return builder_too_deep(tree, place.start);
    reader->expanded += target->extent.bytes;
    if (reader->expanded > DIO_MAX_EXPANDED_BYTES) {
        dio_report(tree->diagnostics, DIO_OVER_LIMIT, place, "YAML aliases expand past the limit of 256 MiB");
        return false;
    }
    builder_add(tree, target->node);
    finish_node(reader, target->extent, NULL);
    return true;
}

static bool open_container(yaml_reader *reader, const yaml_event_t *event, dio_node_kind kind) {
    builder *tree = reader->tree;
    bool map = kind == DIO_NODE_MAP;
    const char *name = (const char *)(map ? event->data.mapping_start.anchor : event->data.sequence_start.anchor);
    dio_place place = place_of(reader, event->start_mark, event->end_mark);
    if (!check_tag(reader, map ? event->data.mapping_start.tag : event->data.sequence_start.tag, place) ||
        !builder_open(tree, kind, place.start))
        return false;
    reader->brackets += reader->brackets || (map ? event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                                                 : event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE);
    reader->levels[tree->depth] =
        (level){{sizeof(dio_node), 0}, name ? dio_arena_string(tree->arena, name, strlen(name)) : NULL};
    return true;
}

static void merge_entries(builder *tree, const dio_node *from, dio_dictionary *taken, dio_node *into) {
    if (from->kind != DIO_NODE_MAP) {
        dio_report_expected(tree->diagnostics, from, "a map to merge with '<<'");
        return;
    }
    for (uint32_t i = 0; i < from->count; i++) {
        const dio_entry *entry = &from->entries[i];
        if (dio_dictionary_insert(taken, entry->key.text, entry->key.count)->value.number++)
            continue;
        dio_list_node_add(tree->arena, into, entry->key);
        dio_list_node_add(tree->arena, into, entry->value);
    }
}

// Replaces a `<<` key by the entries of the maps that it names, wherever the map has none of its own.
static void apply_merge_key(builder *tree, dio_node *map) {
    const dio_node *merged = dio_node_find(map, "<<");
    const dio_entry *merge = merged ? (const void *)((const char *)merged - offsetof(dio_entry, value)) : NULL;
    tree->has_aliases |= merge != NULL;
    if (!merge || merge->key.style != DIO_PLAIN || tree->keeps_aliases)
        return;
    dio_dictionary taken = {0};
    for (uint32_t i = 0; i < map->count; i++)
        dio_dictionary_insert(&taken, map->entries[i].key.text, map->entries[i].key.count)->value.number = 1;
    dio_node flat = dio_make_list(NULL, 0);
    bool several = merged->kind == DIO_NODE_LIST;
    for (const dio_entry *entry = map->entries; entry < map->entries + map->count; entry++) {
        for (uint32_t i = 0; entry == merge && i < (several ? merged->count : 1); i++)
            merge_entries(tree, several ? &merged->items[i] : merged, &taken, &flat);
        if (entry != merge) {
            dio_list_node_add(tree->arena, &flat, entry->key);
            dio_list_node_add(tree->arena, &flat, entry->value);
        }
    }
    map->items = flat.items;
    map->count = flat.count / 2;
    dio_dictionary_free(&taken);
}

static bool close_container(yaml_reader *reader, const yaml_event_t *event) {
    builder *tree = reader->tree;
    level closed = reader->levels[tree->depth];
    // A block ends where the next thing starts, which may be after comments that are not part of it.
    bool block = event->start_mark.index == event->end_mark.index;
    size_t end = block ? tree->pending.items[tree->pending.count - 1].place.end : offset_of(reader, event->end_mark);
    builder_close(tree, end);
    reader->brackets -= reader->brackets > 0;
    apply_merge_key(tree, &tree->pending.items[tree->pending.count - 1]);
    closed.extent.height++;
    finish_node(reader, closed.extent, closed.anchor_name);
    return true;
}

static bool take_event(yaml_reader *reader, const yaml_event_t *event) {
    if (reader->brackets)
        report_lost_colours(reader->tree, reader->read_until, offset_of(reader, event->start_mark));
    reader->read_until = offset_of(reader, event->end_mark);
    switch (event->type) {
    case YAML_SCALAR_EVENT: return add_scalar(reader, event);
    case YAML_ALIAS_EVENT: return add_alias(reader, event);
    case YAML_SEQUENCE_START_EVENT: return open_container(reader, event, DIO_NODE_LIST);
    case YAML_MAPPING_START_EVENT: return open_container(reader, event, DIO_NODE_MAP);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT: return close_container(reader, event);
    default: return true;
    }
}

static bool take_events(yaml_reader *reader, const char *input, size_t length) {
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return false;
    yaml_parser_set_input_string(&parser, (const unsigned char *)input, length);
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    bool good = true;
    for (bool ended = false; good && !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            report_syntax(reader, &parser, input);
            good = false;
            break;
        }
        good = take_event(reader, &event);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return good;
}

bool read_yaml(builder *tree) {
    const dio_file *file = tree->file;
    yaml_reader reader = {
        .tree = tree, .has_placeholders = strstr(file->text, "$("), .is_ascii = is_ascii(file->text, file->length)};
    dio_text hidden = {0};
    bool good = false;
    if (!reader.has_placeholders)
        good = take_events(&reader, file->text, file->length);
    else if (hide_placeholders(file->text, &hidden))
        good = take_events(&reader, hidden.bytes, hidden.length);
    else
        dio_report(tree->diagnostics, DIO_BAD_ENCODING, builder_place(tree, 0, 0),
                   "a file with parameters cannot hold the noncharacters U+FDD0 to U+FDD6");
    dio_text_free(&hidden);
    dio_dictionary_free(&reader.anchors);
    return good;
}
