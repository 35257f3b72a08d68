// Asking nodes what they hold, and making new ones.
#include "builder.h"
#include "inner_nodes.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

const dio_node *dio_node_find(const dio_node *map, const char *key) {
    for (uint32_t i = 0; map && map->kind == DIO_NODE_MAP && i < map->count; i++)
        if (strcmp(map->entries[i].key.text, key) == 0)
            return &map->entries[i].value;
    return NULL;
}

const dio_entry *dio_node_find_key(const dio_node *map, const char *key) {
    for (uint32_t i = 0; map && map->kind == DIO_NODE_MAP && i < map->count; i++)
        if (dio_same_key(map->entries[i].key.text, key))
            return &map->entries[i];
    return NULL;
}

static bool is_word(const char *text, const char *lower_case) {
    for (; *lower_case; text++, lower_case++)
        if ((*text | 0x20) != *lower_case)
            return false;
    return !*text;
}

bool dio_node_bool(const dio_node *node, bool *value) {
    if (node->kind != DIO_NODE_SCALAR)
        return false;
    *value = is_word(node->text, "true") || is_word(node->text, "yes") || is_word(node->text, "on");
    return *value || is_word(node->text, "false") || is_word(node->text, "no") || is_word(node->text, "off");
}

bool dio_node_number(const dio_node *node, double *value) {
    const char *end = node->kind == DIO_NODE_SCALAR ? dio_parse_number(node->text, value) : NULL;
    return end && !*end && isfinite(*value);
}

bool is_json_number(const char *text) {
    const char *digits = text + (*text == '-');
    size_t whole = strspn(digits, "0123456789");
    if (!whole || (whole > 1 && *digits == '0'))
        return false;
    if (digits[whole] == '.' && (digits[whole + 1] < '0' || digits[whole + 1] > '9'))
        return false;
    double number;
    const char *end = dio_parse_number(text, &number);
    return end && !*end;
}

bool is_json_bool(const char *text) {
    return strcmp(text, "true") == 0 || strcmp(text, "false") == 0;
}

const char *dio_node_describe(const dio_node *node, char buffer[DIO_MAX_NAME]) {
    enum { SHOWN = 60 };
    if (node->kind == DIO_NODE_LIST || node->kind == DIO_NODE_MAP)
        return node->kind == DIO_NODE_LIST ? "a list" : "a map";
    if (node->kind != DIO_NODE_SCALAR)
        return node->count ? "null" : "nothing";
    size_t length = dio_utf8_valid_length(node->text, node->count < SHOWN ? node->count : SHOWN);
    snprintf(buffer, DIO_MAX_NAME, "'%.*s%s'", (int)length, node->text, length < node->count ? "..." : "");
    return buffer;
}

dio_diagnostic *dio_report_expected(dio_diagnostics *diagnostics, const dio_node *node, const char *what) {
    if (node->kind == DIO_NODE_UNKNOWN)
        return NULL;
    char buffer[DIO_MAX_NAME];
    return dio_report(diagnostics, DIO_WRONG_TYPE, node->place, "expected %s, not %s", what,
                      dio_node_describe(node, buffer));
}

const char *dio_node_text(const dio_node *node) {
    bool word = node->kind == DIO_NODE_NULL && node->style == DIO_PLAIN && node->count;
    return word || node->kind == DIO_NODE_SCALAR ? node->text : NULL;
}

uint32_t dio_node_several(const dio_node *node, const dio_node **first) {
    dio_node_kind kind = node ? node->kind : DIO_NODE_NULL;
    *first = kind == DIO_NODE_LIST ? node->items : node;
    return kind == DIO_NODE_LIST ? node->count : kind == DIO_NODE_SCALAR || kind == DIO_NODE_MAP;
}

static void report_unknown_key(const dio_node *key, const char *const *known, const char *what,
                               dio_diagnostics *diagnostics) {
    dio_diagnostic *fault =
        dio_report(diagnostics, DIO_UNKNOWN_KEY, key->place, "unknown key '%s' in %s", key->text, what);
    dio_suggestion suggestion = {.wanted = key->text};
    dio_text all = {0};
    for (; fault && *known; known++) {
        dio_suggest(&suggestion, *known);
        dio_text_format(&all, "%s%s", all.length ? ", " : "", *known);
    }
    dio_hint(diagnostics, fault, "its keys are %s", dio_text_string(&all));
    dio_hint_suggestion(diagnostics, fault, suggestion);
    dio_text_free(&all);
}

bool dio_node_check_keys(const dio_node *map, const char *const *known, const char *what,
                         dio_diagnostics *diagnostics) {
    if (map->kind != DIO_NODE_MAP) {
        char expected[DIO_MAX_NAME];
        snprintf(expected, sizeof expected, "a map for %s", what);
        dio_report_expected(diagnostics, map, expected);
        return false;
    }
    uint64_t failures = diagnostics->failures;
    for (const dio_entry *entry = map->entries; entry < map->entries + map->count; entry++) {
        const char *const *match = known;
        while (*match && !dio_same_key(*match, entry->key.text))
            match++;
        const dio_entry *first = *match ? dio_node_find_key(map, *match) : NULL;
        if (!first)
            report_unknown_key(&entry->key, known, what, diagnostics);
        else if (first != entry)
            dio_report_duplicate(diagnostics, "key", entry->key.text, first->key.place, entry->key.place);
    }
    return diagnostics->failures == failures;
}

static dio_node make_scalar(const char *text, dio_node_style style) {
    return (dio_node){.kind = DIO_NODE_SCALAR, .style = (uint8_t)style, .text = text, .count = (uint32_t)strlen(text)};
}

dio_node dio_make_null(void) {
    return (dio_node){.kind = DIO_NODE_NULL, .style = DIO_QUOTED, .text = "null", .count = 4};
}

dio_node dio_make_bool(bool value) {
    return make_scalar(value ? "true" : "false", DIO_PLAIN);
}

dio_node dio_make_integer(dio_arena *arena, int64_t value) {
    char text[DIO_NUMBER_TEXT];
    int length = snprintf(text, sizeof text, "%" PRId64, value);
    return make_scalar(dio_arena_string(arena, text, (size_t)length), DIO_PLAIN);
}

dio_node dio_make_number(dio_arena *arena, double value) {
    if (!isfinite(value))
        return dio_make_null();
    char text[DIO_NUMBER_TEXT];
    size_t length = dio_print_double(value, text);
    return make_scalar(dio_arena_string(arena, text, length), DIO_PLAIN);
}

dio_node dio_make_string(dio_arena *arena, const char *text) {
    return make_scalar(dio_arena_string(arena, text, strlen(text)), DIO_QUOTED);
}

dio_node dio_make_list(const dio_node *items, uint32_t count) {
    return (dio_node){.kind = DIO_NODE_LIST, .items = items, .count = count};
}

dio_node dio_make_map(const dio_entry *entries, uint32_t count) {
    return (dio_node){.kind = DIO_NODE_MAP, .entries = entries, .count = count};
}

// The capacity is not stored: it is the count rounded up to a power of two.
static void *add_item(dio_arena *arena, dio_node *container, dio_node_kind kind, size_t item_size) {
    uint32_t count = container->kind == kind ? container->count : 0;
    char *items = (char *)container->items;
    if ((count & (count - 1)) == 0) {
        items = dio_arena_allocate(arena, (count ? count * 2 : 1) * item_size);
        if (count)
            memcpy(items, container->items, count * item_size);
    }
    container->kind = (uint8_t)kind;
    container->items = (const void *)items;
    container->count = count + 1;
    return items + count * item_size;
}

void dio_list_node_add(dio_arena *arena, dio_node *list, dio_node item) {
    *(dio_node *)add_item(arena, list, DIO_NODE_LIST, sizeof item) = item;
    list->has_placeholder |= item.has_placeholder;
}

void dio_map_node_add(dio_arena *arena, dio_node *map, const char *key, dio_node value) {
    *(dio_entry *)add_item(arena, map, DIO_NODE_MAP, sizeof(dio_entry)) =
        (dio_entry){dio_make_string(arena, key), value};
    map->has_placeholder |= value.has_placeholder;
}

dio_node copy_with_inner_nodes(dio_arena *arena, const dio_node *node, bool keeps_places) {
    dio_node copy = *node;
    copy.place = keeps_places ? node->place : DIO_NOWHERE;
    if (node->kind != DIO_NODE_LIST && node->kind != DIO_NODE_MAP) {
        copy.text = dio_arena_string(arena, node->text, node->count);
        return copy;
    }
    dio_node *items = dio_arena_allocate(arena, inner_count(node) * sizeof *items);
    for (uint32_t i = 0; i < inner_count(node); i++)
        items[i] = copy_with_inner_nodes(arena, &node->items[i], keeps_places);
    copy.items = items;
    return copy;
}

dio_node dio_node_copy(dio_arena *arena, const dio_node *node) {
    return copy_with_inner_nodes(arena, node, false);
}
