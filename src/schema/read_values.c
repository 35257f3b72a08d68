// The merge rule, and the values that hold other values: lists, maps, optionals and anys.
#include "block.h"
#include "reader.h"
#include "registry.h"

#include <errno.h>
#include <stdlib.h>

// Documents nest at most 128 deep, but a parameter or a resource can put one inside another.
enum { DEEPEST_VALUE = 4 * DIO_MAX_DOCUMENT_DEPTH };
enum { FEW_KEYS = 16 };

const char *split_operator(const char *key, edit_kind *kind) {
    bool has_operator = (*key == '+' || *key == '-') && key[1] && key[1] != '.' && (key[1] < '0' || key[1] > '9');
    *kind = !has_operator ? EDIT_REPLACE : *key == '+' ? EDIT_PATCH : EDIT_REMOVE;
    return key + has_operator;
}

bool key_needs_sign(const char *key) {
    edit_kind kind;
    return split_operator(key, &kind) != key || strcmp(key, ENTITY_KEY) == 0;
}

void print_step(const read_step *step, dio_text *out) {
    if (!step)
        return;
    print_step(step->outer, out);
    if (step->name)
        dio_text_format(out, "%s%s", step->outer ? "." : "", step->name);
    else
        dio_text_format(out, "[%u]", step->index);
}

dio_diagnostic *read_fault(reader *input, dio_code code, dio_place place, const char *format, ...) {
    dio_text message = {0};
    print_step(input->step, &message);
    dio_text_add(&message, message.length ? ": " : "");
    va_list arguments;
    va_start(arguments, format);
    dio_text_format_list(&message, format, arguments);
    va_end(arguments);
    dio_diagnostic *fault = dio_report(input->diagnostics, code, place, "%s", dio_text_string(&message));
    dio_text_free(&message);
    return fault;
}

dio_diagnostic *read_mismatch(reader *input, const dio_node *node, const char *expected) {
    char buffer[DIO_MAX_NAME];
    return read_fault(input, DIO_WRONG_TYPE, node->place, "expected %s, not %s", expected,
                      dio_node_describe(node, buffer));
}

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

static void append_items(reader *input, read_target target, const dio_node *node) {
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

static void remove_items(reader *input, read_target target, const dio_node *node) {
    dio_list unwanted = {0}, *list = target.value;
    const dio_type *element = target.type->element;
    reader quiet = *input;
    read_hooks untraced = input->hooks ? *input->hooks : (read_hooks){0};
    untraced.trace = NULL;
    quiet.hooks = &untraced;
    uint64_t failures = input->diagnostics->failures;
    append_items(&quiet, (read_target){target.type, &unwanted, NULL, NULL}, node);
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

static void trace(reader *input, const dio_type *type, edit_kind kind, dio_place place) {
    if (input->hooks && input->hooks->trace)
        input->hooks->trace(input->context, input->step, type, kind, place);
}

static void remove_key(reader *input, read_target target, const char *key, dio_place place) {
    read_step step = {.outer = input->step, .name = key, .exact = true};
    input->step = &step;
    trace(input, target.type->element, EDIT_REMOVE, place);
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

static bool can_patch(const dio_type *type, const dio_node *node) {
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
        remove_key(input, target, key, entry->key.place);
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

static void fill_map(reader *input, read_target target, const dio_node *node) {
    if (node->kind == DIO_NODE_MAP)
        fill_map_entries(input, target, node->entries, node->count);
    else if (node->kind != DIO_NODE_NULL)
        read_mismatch(input, node, "a map");
}

// Digits with a zero in front, such as a door's code, stay text: as a number they would lose it.
static const dio_type *type_of_scalar(const basic_types *basic, const dio_node *node) {
    bool flag;
    double number;
    if (node->style != DIO_PLAIN)
        return node->style == DIO_QUOTED ? basic->string : basic->entity;
    if (dio_node_bool(node, &flag))
        return basic->boolean;
    const char *digits = node->text + (*node->text == '-' || *node->text == '+');
    if (!dio_node_number(node, &number) || (digits[0] == '0' && digits[1] >= '0' && digits[1] <= '9'))
        return basic->string;
    errno = 0;
    char *end;
    (void)strtoll(node->text, &end, 10);
    return *end || errno ? basic->real : basic->integer;
}

static void fill_any(reader *input, read_target target, const dio_node *node) {
    const basic_types *basic = &input->schema->basic;
    dio_any *any = target.value;
    if (node->kind == DIO_NODE_NULL) {
        dio_value_release(target.type, any);
        return;
    }
    const dio_node *reference = input->authored && node->count == 1 ? dio_node_find(node, ENTITY_KEY) : NULL;
    if (reference) {
        fill_value(input, (read_target){basic->entity, dio_any_set(any, basic->entity, NULL), NULL, NULL}, reference);
        return;
    }
    const dio_type *type = node->kind == DIO_NODE_LIST  ? basic->list
                           : node->kind == DIO_NODE_MAP ? basic->map
                                                        : type_of_scalar(basic, node);
    if (type == basic->string && node->style == DIO_PLAIN && node->place.file && !input->unbounded)
        check_untyped_text(input, node);
    void *value = dio_any_type(*any) == type ? dio_any_edit(any) : dio_any_set(any, type, NULL);
    fill_value(input, (read_target){type, value, type->defaults, target.range}, node);
}

static void fill_optional(reader *input, read_target target, const dio_node *node) {
    uint32_t offset = target.type->fields[0].offset;
    *(bool *)target.value = node->kind != DIO_NODE_NULL;
    if (node->kind == DIO_NODE_NULL)
        dio_value_assign(target.type, target.value, target.type->defaults);
    else
        fill_value(input,
                   (read_target){target.type->fields[0].type, (char *)target.value + offset,
                                 (const char *)target.defaults + offset, target.range},
                   node);
}

static void fill_document(const reader *input, dio_document *document, const dio_node *node) {
    dio_arena scratch = {0};
    dio_node kept = input->authored ? *node : dio_node_copy(&scratch, node);
    dio_document_set(document, &kept);
    dio_arena_free(&scratch);
}

void fill_value(reader *input, read_target target, const dio_node *node) {
    if (node->kind == DIO_NODE_UNKNOWN)
        return;
    if (input->depth == DEEPEST_VALUE) {
        dio_report(input->diagnostics, DIO_OVER_LIMIT, node->place,
                   "a value nests deeper than the limit of %d levels, or its resources form a cycle", DEEPEST_VALUE);
        return;
    }
    uint64_t failures = input->diagnostics->failures;
    const dio_type *element = target.type->element;
    if (node->kind == DIO_NODE_LIST && !input->unbounded && element && element->kind >= DIO_REAL &&
        element->kind <= DIO_DURATION)
        check_decimal_commas(input, node);
    input->depth++;
    switch (target.type->kind) {
    case DIO_VECTOR:
    case DIO_STRUCT: fill_struct(input, target, node); break;
    case DIO_COLOR: fill_color(input, target, node); break;
    case DIO_CHOICE: fill_choice(input, target, node); break;
    case DIO_EVENT: fill_event(input, target, node); break;
    case DIO_OPTIONAL: fill_optional(input, target, node); break;
    case DIO_LIST: append_items(input, target, node); break;
    case DIO_MAP: fill_map(input, target, node); break;
    case DIO_ANY: fill_any(input, target, node); break;
    case DIO_DOCUMENT: fill_document(input, target.value, node); break;
    default: fill_scalar(input, target, node);
    }
    input->depth--;
    if (target.type->field_count && !input->unbounded && input->diagnostics->failures == failures)
        check_built_in_value(input, target, node);
}

// Empties what filling would add to, so that a list given for a field takes the place of its default items.
static void empty_collection(const dio_type *type, void *value) {
    if (type->kind == DIO_OPTIONAL)
        empty_collection(type->fields[0].type, (char *)value + type->fields[0].offset);
    else if (type->kind == DIO_LIST || type->kind == DIO_MAP || type->kind == DIO_ANY)
        dio_value_release(type, value);
}

// The list, map or struct inside an optional or an any.
static read_target contents_of(read_target target) {
    if (target.type->kind == DIO_OPTIONAL && *(bool *)target.value)
        return contents_of((read_target){target.type->fields[0].type,
                                         (char *)target.value + target.type->fields[0].offset,
                                         target.type->fields[0].defaults, target.range});
    const dio_type *held = target.type->kind == DIO_ANY ? dio_any_type(*(dio_any *)target.value) : NULL;
    return held ? (read_target){held, dio_any_edit(target.value), held->defaults, target.range} : target;
}

static void patch_value(reader *input, read_target target, const dio_node *node, dio_place key) {
    target = contents_of(target);
    if (!can_patch(target.type, node)) {
        dio_diagnostic *fault =
            read_fault(input, DIO_BAD_OPERATOR, key, "'+' cannot patch a value of type %s", target.type->declared.name);
        dio_hint(input->diagnostics, fault, "'+' is for structs, maps and lists; leave it out to replace the value");
    } else if (node->kind != DIO_NODE_NULL) {
        fill_value(input, target, node);
    }
}

static void remove_from_value(reader *input, read_target target, const dio_node *node, dio_place key) {
    if (node->kind == DIO_NODE_NULL) {
        dio_value_assign(target.type, target.value, target.defaults);
        return;
    }
    target = contents_of(target);
    if (target.type->kind == DIO_LIST && node->kind == DIO_NODE_LIST) {
        remove_items(input, target, node);
    } else if (target.type->kind == DIO_MAP && node->kind == DIO_NODE_LIST) {
        for (uint32_t i = 0; i < node->count; i++)
            if (dio_node_text(&node->items[i]))
                remove_key(input, target, node->items[i].text, node->items[i].place);
            else
                dio_report_expected(input->diagnostics, &node->items[i], "a key to remove");
    } else if (node->kind != DIO_NODE_UNKNOWN) {
        dio_diagnostic *fault = read_fault(input, DIO_BAD_OPERATOR, key, "'-' takes no value here");
        dio_hint(input->diagnostics, fault,
                 "'-name:' alone removes; only a list or a map takes a list of what to take out");
    }
}

// A value that came from a parameter is explained by the place where the parameter was given.
static dio_place place_of_edit(const dio_node *node, dio_place key) {
    return node->is_argument && node->place.file ? node->place : key;
}

// Whoever traces edits or listens for names must be told of each.
static inline bool replace_plainly(const reader *input, const read_target *target, edit_kind kind,
                                   const dio_node *node) {
    return kind == EDIT_REPLACE && !(input->hooks && input->hooks->trace) && !input->diagnostics->listener &&
           read_plain(target, node);
}

void edit_value(reader *input, read_target target, edit_kind kind, const dio_node *node, read_step step,
                dio_place key) {
    if (replace_plainly(input, &target, kind, node))
        return;
    step.outer = input->step;
    input->step = &step;
    trace(input, target.type, kind == EDIT_REMOVE && node->kind != DIO_NODE_NULL ? EDIT_PATCH : kind,
          place_of_edit(node, key));
    if (kind == EDIT_REPLACE && target.type->kind < DIO_VECTOR) {
        fill_value(input, target, node);
    } else if (kind == EDIT_REPLACE) {
        dio_value_assign(target.type, target.value, target.defaults);
        empty_collection(target.type, target.value);
        fill_value(input, target, node);
    } else if (kind == EDIT_PATCH) {
        patch_value(input, target, node, key);
    } else if (kind == EDIT_REMOVE) {
        remove_from_value(input, target, node, key);
    }
    input->step = step.outer;
}

// `speed:` and `speed: {}` ask for a component as it is declared, whatever its type.
static bool says_nothing(const dio_type *type, const dio_node *node) {
    bool takes_null = type->kind == DIO_ENTITY || type->kind == DIO_OPTIONAL || type->kind == DIO_ANY;
    if (node->kind == DIO_NODE_NULL)
        return !node->count || (node->style != DIO_PLAIN && !takes_null);
    return node->kind == DIO_NODE_MAP && !node->count && type->kind != DIO_MAP && type->kind != DIO_ANY &&
           type->kind != DIO_DOCUMENT;
}

void read_component(reader *input, const dio_component *component, void *value, edit_kind kind, const dio_node *node,
                    dio_place key) {
    static const dio_node unknown = {.kind = DIO_NODE_UNKNOWN, .text = ""};
    const dio_field *field = &component->value;
    read_target target = {field->type, value, field->defaults, field->has_range ? field : NULL};
    if (replace_plainly(input, &target, kind, node))
        return;
    if (kind == EDIT_REPLACE && says_nothing(field->type, node)) {
        read_edit(input, field, value, kind, &unknown, key);
        dio_value_assign(field->type, value, field->defaults);
    } else if (component == input->schema->model && (node->kind == DIO_NODE_SCALAR || node->kind == DIO_NODE_MAP)) {
        dio_node parts = dio_make_list(node, 1);
        read_edit(input, field, value, kind, &parts, key);
    } else {
        read_edit(input, field, value, kind, node, key);
    }
    if (component == input->schema->persisted && !input->unbounded)
        check_persisted(input, node);
}

void read_edit(reader *input, const dio_field *field, void *value, edit_kind kind, const dio_node *node,
               dio_place key) {
    read_target target = {field->type, value, field->defaults, field->has_range ? field : NULL};
    edit_value(input, target, kind, node, (read_step){.name = field->declared.name}, key);
}
