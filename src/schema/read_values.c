// The merge rule, and the values that stand for another: optionals and anys.
#include "block.h"
#include "reader.h"
#include "registry.h"

#include <errno.h>
#include <stdlib.h>

// Documents nest at most 128 deep, but a parameter or a resource can put one inside another.
enum { DEEPEST_VALUE = 4 * DIO_MAX_DOCUMENT_DEPTH };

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
    mention(input->diagnostics, MENTION_VALUE, node, target.type);
    input->depth++;
    switch (target.type->kind) {
    case DIO_VECTOR:
    case DIO_STRUCT: fill_struct(input, target, node); break;
    case DIO_COLOR: fill_color(input, target, node); break;
    case DIO_CHOICE: fill_choice(input, target, node); break;
    case DIO_EVENT: fill_event(input, target, node); break;
    case DIO_OPTIONAL: fill_optional(input, target, node); break;
    case DIO_LIST: fill_list(input, target, node); break;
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
        remove_list_items(input, target, node);
    } else if (target.type->kind == DIO_MAP && node->kind == DIO_NODE_LIST) {
        for (uint32_t i = 0; i < node->count; i++)
            if (dio_node_text(&node->items[i]))
                remove_map_key(input, target, node->items[i].text, node->items[i].place);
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
    trace_edit(input, target.type, kind == EDIT_REMOVE && node->kind != DIO_NODE_NULL ? EDIT_PATCH : kind,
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
