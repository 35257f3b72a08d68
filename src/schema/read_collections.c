// Lists and maps: adding to them, and taking out of them.
#include "block.h"
#include "reader.h"

enum { FEW_KEYS = 16 };

static read_target element_target(read_target container, void *value) {
    const dio_type *element = container.type->element;
    return (read_target){element, value, element->defaults, container.range};
}

// The index of the first item that equals `item`, or the list's count.
static uint32_t find_item(const dio_type *element, dio_list list, const void *item) {
    uint32_t index = 0;
    while (index < dio_list_count(list) &&
           !dio_value_equal(element, list.block->data + (size_t)index * element->size, item))
        index++;
    return index;
}

void fill_list(reader *input, read_target target, const dio_node *node) {
    dio_list *list = target.value;
    // A script has one spelling for an empty list and an empty map.
    if (node->kind == DIO_NODE_NULL || (node->kind == DIO_NODE_MAP && !node->count && !node->place.file))
        return;
    if (node->kind != DIO_NODE_LIST) {
        dio_diagnostic *fault = read_mismatch(input, node, "a list");
        if (node->kind == DIO_NODE_SCALAR)
            dio_hint(input->diagnostics, fault, "a list of one item is written [%s]", node->text);
        return;
    }
    uint32_t before = dio_list_count(*list);
    if (node->count)
        block_edit(&list->block, target.type->element, before + node->count);
    for (uint32_t i = 0; i < node->count; i++) {
        uint32_t index = dio_list_count(*list);
        void *item = dio_list_add(list, target.type);
        edit_value(input, element_target(target, item), EDIT_REPLACE, &node->items[i], (read_step){.index = index},
                   node->items[i].place);
        if (input->repeating && find_item(target.type->element, *list, item) < before)
            dio_list_remove(list, index);
    }
}

static dio_diagnostic *report_no_target(reader *input, dio_place place, const char *what, const char *name) {
    if (input->forgiving || input->repeating)
        return NULL;
    return read_fault(input, DIO_NO_TARGET, place, "there is no %s %s to remove", what, name);
}

void remove_list_items(reader *input, read_target target, const dio_node *node) {
    dio_list unwanted = {0}, *list = target.value;
    const dio_type *element = target.type->element;
    reader quiet = *input;
    read_hooks untraced = input->hooks ? *input->hooks : (read_hooks){0};
    untraced.trace = NULL;
    quiet.hooks = &untraced;
    uint64_t failures = input->diagnostics->failures;
    fill_list(&quiet, (read_target){target.type, &unwanted, NULL, NULL}, node);
    bool good = input->diagnostics->failures == failures;
    for (uint32_t i = 0; good && i < dio_list_count(unwanted); i++) {
        char buffer[DIO_MAX_NAME];
        uint32_t index = find_item(element, *list, unwanted.block->data + (size_t)i * element->size);
        if (index < dio_list_count(*list))
            dio_list_remove(list, index);
        else if (node->items[i].kind != DIO_NODE_UNKNOWN)
            report_no_target(input, node->items[i].place, "item",
                             node->items[i].kind == DIO_NODE_SCALAR ? dio_node_describe(&node->items[i], buffer)
                                                                    : "like this");
    }
    block_release(unwanted.block);
}

static void report_missing_key(reader *input, dio_map map, const char *key, dio_place place) {
    char buffer[DIO_MAX_NAME];
    dio_node name = {.kind = DIO_NODE_SCALAR, .text = key, .count = (uint32_t)strlen(key)};
    dio_diagnostic *fault = report_no_target(input, place, "key", dio_node_describe(&name, buffer));
    dio_suggestion suggestion = {.wanted = key};
    for (uint32_t i = 0; fault && i < dio_map_count(map); i++)
        dio_suggest(&suggestion, dio_map_key(map, i));
    dio_hint_suggestion(input->diagnostics, fault, suggestion);
}

void remove_map_key(reader *input, read_target target, const char *key, dio_place place) {
    read_step step = {.outer = input->step, .name = key, .exact = true};
    input->step = &step;
    trace_edit(input, target.type->element, EDIT_REMOVE, place);
    input->step = step.outer;
    if (!dio_map_remove(target.value, key))
        report_missing_key(input, *(dio_map *)target.value, key, place);
}

// The key's value for writing. `places` has each key's index plus one, which is out of date once a key is removed.
static void *find_or_add_key(read_target target, const char *key, dio_dictionary *places) {
    dio_map *map = target.value;
    dio_slot *place = places ? &dio_dictionary_insert(places, key, strlen(key))->value : NULL;
    if (place && !place->number) {
        place->number = dio_map_count(*map) + 1;
        return map_append(map, target.type, key);
    }
    const char *there = place ? dio_map_key(*map, (uint32_t)place->number - 1) : NULL;
    if (!there || strcmp(there, key) != 0)
        return dio_map_edit(map, target.type, key);
    block_edit(&map->block, target.type->entry, 0);
    return (void *)dio_map_value(*map, (uint32_t)place->number - 1);
}

bool can_patch(const dio_type *type, const dio_node *node) {
    if (type->kind == DIO_OPTIONAL)
        return can_patch(type->fields[0].type, node);
    if (type->kind == DIO_ANY)
        return node->kind != DIO_NODE_SCALAR;
    return type->kind >= DIO_VECTOR && type->kind <= DIO_MAP;
}

static void fill_map_entry(reader *input, read_target target, const dio_entry *entry, dio_dictionary *places) {
    edit_kind kind = EDIT_REPLACE;
    const char *key = input->authored ? split_operator(entry->key.text, &kind) : entry->key.text;
    if (kind == EDIT_PATCH && key_needs_sign(key) && !can_patch(target.type->element, &entry->value))
        kind = EDIT_REPLACE;
    if (kind == EDIT_REMOVE && (entry->value.kind == DIO_NODE_NULL || !dio_map_find(*(dio_map *)target.value, key)))
        remove_map_key(input, target, key, entry->key.place);
    else
        edit_value(input, element_target(target, find_or_add_key(target, key, places)), kind, &entry->value,
                   (read_step){.name = key, .exact = true}, entry->key.place);
}

void fill_map_entries(reader *input, read_target target, const dio_entry *entries, uint32_t count) {
    // Searching the map for each of many keys would take quadratic time.
    bool many = count > FEW_KEYS;
    dio_dictionary places = {0};
    for (uint32_t i = 0; many && i < dio_map_count(*(dio_map *)target.value); i++) {
        const char *key = dio_map_key(*(dio_map *)target.value, i);
        dio_dictionary_insert(&places, key, strlen(key))->value.number = i + 1;
    }
    for (uint32_t i = 0; i < count; i++)
        fill_map_entry(input, target, &entries[i], many ? &places : NULL);
    if (many)
        dio_dictionary_free(&places);
}

void fill_map(reader *input, read_target target, const dio_node *node) {
    if (node->kind == DIO_NODE_MAP)
        fill_map_entries(input, target, node->entries, node->count);
    else if (node->kind != DIO_NODE_NULL)
        read_mismatch(input, node, "a map");
}
