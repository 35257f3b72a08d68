// Reading placeholders as they are written, with no regard to their values.
#include "placeholder.h"

#include "../document/inner_nodes.h"

#include <string.h>

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

void read_placeholder(const char *start, placeholder *found) {
    const char *name = start + 2 + strspn(start + 2, " \t"), *after = name + strcspn(name, ":()");
    size_t length = (size_t)(after - name);
    while (length && is_blank(name[length - 1]))
        length--;
    length = length < DIO_MAX_NAME ? length : 0;
    memcpy(found->name, name, length);
    found->name[length] = '\0';
    found->start = start;
    found->end = NULL;
    found->fallback = *after == ':' ? after + 1 + strspn(after + 1, " \t") : NULL;
    int depth = found->depth = 1;
    for (const char *at = after; length && *after != '(' && *at && !found->end; at++) {
        depth += (*at == '(') - (*at == ')');
        found->depth = depth > found->depth ? depth : found->depth;
        found->end = depth ? NULL : at + 1;
    }
}

static void set_places(dio_node *node, dio_place place) {
    node->place = place;
    for (uint32_t i = 0; i < inner_count(node); i++)
        set_places((dio_node *)&node->items[i], place);
}

dio_node read_fallback(expander *state, dio_arena *arena, const placeholder *found, dio_place place) {
    size_t length = (size_t)(found->end - 1 - found->fallback);
    while (length && is_blank(found->fallback[length - 1]))
        length--;
    const char *text = dio_arena_string(arena, found->fallback, length);
    dio_node plain = {.place = place, .text = text, .count = (uint32_t)length, .has_placeholder = strstr(text, "$(")};
    // Each default that lies in this one will be one more copy of its text.
    if (plain.has_placeholder &&
        !(check_parameter_depth(state, found->depth, place) && charge_expansion(state, length, place)))
        return unknown_node;
    plain.kind = !length || strcmp(text, "null") == 0 || strcmp(text, "~") == 0 ? DIO_NODE_NULL : DIO_NODE_SCALAR;
    if (!length || !strchr("[{\"'", *text))
        return plain;
    dio_diagnostics inner = {0};
    const dio_node *parsed = dio_parse_text(arena, text, length, DIO_YAML, &inner);
    dio_node node = inner.errors || !parsed ? unknown_node : *parsed;
    if (inner.errors)
        dio_report(state->diagnostics, inner.list.items[0]->code, place, "the default of '%s' cannot be read: %s",
                   found->name, inner.list.items[0]->remark.message);
    dio_diagnostics_free(&inner);
    set_places(&node, place);
    return node;
}

static void forget_placeholders(dio_node *node) {
    for (uint32_t i = 0; node->has_placeholder && i < inner_count(node); i++)
        forget_placeholders((dio_node *)&node->items[i]);
    node->has_placeholder = false;
}

dio_node literal_copy(dio_arena *arena, const dio_node *node) {
    dio_node copy = dio_node_copy(arena, node);
    forget_placeholders(&copy);
    return copy;
}

void collect_parameters(const dio_node *node, dio_dictionary *names) {
    for (uint32_t i = 0; node->has_placeholder && i < inner_count(node); i++)
        collect_parameters(&node->items[i], names);
    if (!node->has_placeholder || node->kind != DIO_NODE_SCALAR)
        return;
    for (const char *dollar = node->text; (dollar = strstr(dollar, "$(")); dollar += 2) {
        const char *name = dollar + 2 + strspn(dollar + 2, " \t");
        size_t length = strcspn(name, ":()");
        while (length && is_blank(name[length - 1]))
            length--;
        if (length && !is_escaped_dollar(node->text, dollar))
            dio_dictionary_insert(names, name, length);
    }
}

const char *const *list_parameters(const dio_node *node, dio_arena *arena, uint32_t *count) {
    dio_dictionary names = {0};
    collect_parameters(node, &names);
    *count = names.words.count;
    const char **list = dio_arena_allocate(arena, *count * sizeof *list);
    for (uint32_t i = 0; i < *count; i++)
        list[i] = dio_arena_string(arena, names.words.items[i].text, names.words.items[i].length);
    dio_dictionary_free(&names);
    return list;
}

static void describe_parameter(const placeholder *found, dio_arena *arena, dio_node *list) {
    for (uint32_t i = 0; i < list->count; i++)
        if (dio_same_key(list->items[i].entries->value.text, found->name))
            return;
    dio_diagnostics ignored = {0};
    dio_node described = dio_make_map(NULL, 0);
    dio_map_node_add(arena, &described, "name", dio_make_string(arena, found->name));
    if (found->fallback)
        dio_map_node_add(arena, &described, "default",
                         read_fallback(&(expander){.diagnostics = &ignored}, arena, found, DIO_NOWHERE));
    dio_list_node_add(arena, list, described);
    dio_diagnostics_free(&ignored);
}

void describe_parameters(const dio_node *node, dio_arena *arena, dio_node *list) {
    for (uint32_t i = 0; node->has_placeholder && i < inner_count(node); i++)
        describe_parameters(&node->items[i], arena, list);
    if (!node->has_placeholder || node->kind != DIO_NODE_SCALAR)
        return;
    for (const char *dollar = node->text; (dollar = strstr(dollar, "$(")); dollar += 2) {
        placeholder found;
        read_placeholder(dollar, &found);
        if (found.end && !is_escaped_dollar(node->text, dollar))
            describe_parameter(&found, arena, list);
    }
}
