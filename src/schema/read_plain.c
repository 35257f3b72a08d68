// The short way for the values that most of a large scene is made of: bare numbers, and structs and vectors of them
// whose fields are spelt as they were declared. It reports nothing. At any doubt it gives up, and the full reader goes
// over the value again.
#include "../base/bytes.h"
#include "../base/short_numbers.h"
#include "reader.h"

static inline bool is_within(const dio_field *range, double number) {
    return !range || (number >= range->minimum && number <= range->maximum);
}

static inline bool read_plain_real(const dio_type *type, const dio_field *range, void *value, const dio_node *node) {
    bool negative = *node->text == '-';
    double number;
    const char *end = read_short_number(node->text + negative, &number);
    if (!end || *end)
        return false;
    number = negative ? -number : number;
    if (!is_within(range, number))
        return false;
    if (type->size == sizeof(float))
        *(float *)value = (float)number;
    else
        *(double *)value = number;
    return true;
}

static bool read_plain_integer(const dio_type *type, const dio_field *range, void *value, const dio_node *node) {
    bool is_signed = type->kind == DIO_SIGNED, negative = is_signed && *node->text == '-';
    uint64_t magnitude = 0;
    const char *digits = node->text + negative, *end = append_digits(digits, &magnitude);
    if (*end || end == digits || end - digits > SHORT_NUMBER_DIGITS ||
        magnitude > UINT64_MAX >> (64 - 8 * type->size + is_signed))
        return false;
    int64_t integer = negative ? -(int64_t)magnitude : (int64_t)magnitude;
    if (!is_within(range, (double)integer))
        return false;
    dio_value_set_integer(type, value, integer);
    return true;
}

static inline bool read_plain_number(const dio_type *type, const dio_field *range, void *value, const dio_node *node) {
    if (node->style > DIO_QUOTED)
        return false;
    if (type->kind >= DIO_REAL && type->kind <= DIO_DURATION)
        return read_plain_real(type, range, value, node);
    return (type->kind == DIO_SIGNED || type->kind == DIO_UNSIGNED) && read_plain_integer(type, range, value, node);
}

static bool read_plain_struct(const dio_type *type, const dio_field *range, char *value, const dio_node *node);

// `range` is the one that the field takes from its vector, if it has none of its own.
static inline bool read_plain_field(const dio_field *field, const dio_field *range, char *outer, const dio_node *node) {
    range = field->has_range ? field : range;
    return node->kind == DIO_NODE_SCALAR ? read_plain_number(field->type, range, outer + field->offset, node)
                                         : read_plain_struct(field->type, range, outer + field->offset, node);
}

static inline bool has_name(const dio_field *field, const char *key) {
    return field->declared.name[0] == key[0] && strcmp(field->declared.name, key) == 0;
}

// Keys that are in the order of their fields cannot repeat.
static inline bool read_plain_map(const dio_type *type, const dio_field *range, char *value, const dio_node *map) {
    const dio_field *field = type->fields, *past = field + type->field_count;
    for (const dio_entry *entry = map->entries, *end = entry + map->count; entry < end; entry++, field++) {
        while (field < past && !has_name(field, entry->key.text))
            field++;
        if (field == past || !read_plain_field(field, range, value, &entry->value))
            return false;
    }
    return true;
}

static inline bool read_plain_list(const dio_type *type, const dio_field *range, char *value, const dio_node *list) {
    if (list->count > type->field_count || find_lone_tight_comma(list))
        return false;
    const dio_field *field = type->fields;
    for (const dio_node *item = list->items, *end = item + list->count; item < end; item++, field++)
        if (!read_plain_field(field, range, value, item))
            return false;
    return true;
}

// The value holds its defaults already.
static bool read_plain_struct(const dio_type *type, const dio_field *range, char *value, const dio_node *node) {
    if ((type->kind != DIO_VECTOR && type->kind != DIO_STRUCT) || !node->count || !type->field_count)
        return false;
    range = type->kind == DIO_VECTOR ? range : NULL;
    return node->kind == DIO_NODE_MAP ? read_plain_map(type, range, value, node)
                                      : node->kind == DIO_NODE_LIST && read_plain_list(type, range, value, node);
}

bool read_plain(const read_target *target, const dio_node *node) {
    const dio_type *type = target->type;
    if (node->kind == DIO_NODE_SCALAR)
        return read_plain_number(type, target->range, target->value, node);
    // The structs that have rules of their own all have handles.
    if (type->handle_count || (type->kind != DIO_VECTOR && type->kind != DIO_STRUCT))
        return false;
    copy_value(target->value, target->defaults, type->size);
    return read_plain_struct(type, target->range, target->value, node);
}
