#include "writer.h"

#include <inttypes.h>
#include <math.h>

static dio_node plain(dio_arena *arena, const char *text) {
    dio_node node = dio_make_string(arena, text);
    node.style = DIO_PLAIN;
    return node;
}

static dio_node write_number(dio_arena *arena, const dio_type *type, const void *value) {
    if (type->kind == DIO_SIGNED)
        return dio_make_integer(arena, dio_value_integer(type, value));
    if (type->kind == DIO_UNSIGNED)
        return plain(arena, dio_arena_format(arena, "%" PRIu64, (uint64_t)dio_value_integer(type, value)));
    double number = dio_value_number(type, value);
    if (type->size != sizeof(float) || !isfinite(number))
        return dio_make_number(arena, number);
    char text[DIO_NUMBER_TEXT];
    dio_print_float((float)number, text);
    return plain(arena, text);
}

static dio_node write_entity(const writer *output, dio_entity entity) {
    const char *id = entity && output->id_of ? output->id_of(output->context, entity, output->arena) : NULL;
    if (!id)
        return dio_make_null();
    dio_node node = dio_make_string(output->arena, id);
    node.style = DIO_ID;
    return node;
}

static dio_node write_items(const writer *output, const dio_type *element, const char *items, uint32_t count) {
    dio_node *nodes = dio_arena_allocate(output->arena, count * sizeof *nodes);
    for (size_t i = 0; i < count; i++)
        nodes[i] = write_value(output, element, items + i * element->size);
    return dio_make_list(nodes, count);
}

static dio_node write_fields(const writer *output, const dio_field *fields, uint32_t count, const char *value) {
    dio_entry *entries = dio_arena_allocate(output->arena, count * sizeof *entries);
    for (uint32_t i = 0; i < count; i++)
        entries[i] = (dio_entry){dio_make_string(output->arena, fields[i].declared.name),
                                 write_value(output, fields[i].type, value + fields[i].offset)};
    return dio_make_map(entries, count);
}

static dio_node add_entries(const writer *output, dio_node node, const dio_type *type, dio_map map) {
    for (uint32_t i = 0; i < dio_map_count(map); i++)
        dio_map_node_add(output->arena, &node, dio_map_key(map, i),
                         write_value(output, type->element, dio_map_value(map, i)));
    return node;
}

static dio_node write_event(const writer *output, const dio_type *type, const dio_event_data *event) {
    if (!dio_string_length(event->type))
        return dio_make_null();
    return add_entries(output, write_fields(output, type->fields, 1, (const char *)event), type->fields[1].type,
                       event->data);
}

// C code can store any number in an enum or a choice.
static bool is_index(int32_t index, uint32_t count) {
    return index >= 0 && (uint32_t)index < count;
}

dio_node write_value(const writer *output, const dio_type *type, const void *value) {
    const int32_t *index = value;
    const dio_list *list = value;
    const dio_any *any = value;
    switch (type->kind) {
    case DIO_BOOL: return dio_make_bool(*(const bool *)value);
    case DIO_SIGNED:
    case DIO_UNSIGNED:
    case DIO_REAL:
    case DIO_ANGLE:
    case DIO_DURATION: return write_number(output->arena, type, value);
    case DIO_STRING:
    case DIO_ASSET:
    case DIO_BLUEPRINT: return dio_make_string(output->arena, dio_string_text(*(const dio_string *)value));
    case DIO_ENTITY: return write_entity(output, *(const dio_entity *)value);
    case DIO_ENUM:
        return is_index(*index, type->enumerator_count) ? dio_make_string(output->arena, type->enumerators[*index].name)
                                                        : dio_make_null();
    case DIO_VECTOR:
    case DIO_COLOR: return write_items(output, type->element, value, type->field_count);
    case DIO_STRUCT: return write_fields(output, type->fields, type->field_count, value);
    case DIO_CHOICE:
        return *index > 0 && is_index(*index - 1, type->field_count)
                   ? write_fields(output, &type->fields[*index - 1], 1, value)
                   : dio_make_null();
    case DIO_EVENT: return write_event(output, type, value);
    case DIO_OPTIONAL:
        return *(const bool *)value
                   ? write_value(output, type->fields[0].type, (const char *)value + type->fields[0].offset)
                   : dio_make_null();
    case DIO_LIST: return write_items(output, type->element, dio_list_items(*list), dio_list_count(*list));
    case DIO_MAP: return add_entries(output, dio_make_map(NULL, 0), type, *(const dio_map *)value);
    case DIO_ANY: return any->block ? write_value(output, dio_any_type(*any), dio_any_value(*any)) : dio_make_null();
    case DIO_DOCUMENT: return dio_node_copy(output->arena, dio_document_root(*(const dio_document *)value));
    default: return dio_make_null();
    }
}
