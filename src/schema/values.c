// What can be done to a value of any type: copying, comparing, and reaching its numbers and entities.
#include "../document/inner_nodes.h"
#include "block.h"

void dio_value_copy(const dio_type *type, void *to, const void *from) {
    memcpy(to, from, type->size);
    value_retain(type, to, 1);
}

void dio_value_release(const dio_type *type, void *value) {
    for (uint32_t i = 0; i < type->handle_count; i++) {
        dio_block **handle = (dio_block **)((char *)value + type->handles[i]);
        block_release(*handle);
        *handle = NULL;
    }
}

void dio_value_assign(const dio_type *type, void *to, const void *from) {
    if (!type->handle_count) {
        memmove(to, from, type->size);
        return;
    }
    // `from` may lie inside a block that only `to` keeps alive, so the old handles are let go of last.
    uint64_t small[128];
    dio_arena large = {0};
    void *old = type->size <= sizeof small ? small : dio_arena_allocate(&large, type->size);
    memcpy(old, to, type->size);
    memmove(to, from, type->size);
    value_retain(type, to, 1);
    dio_value_release(type, old);
    dio_arena_free(&large);
}

static bool nodes_equal(const dio_node *one, const dio_node *other) {
    if (one->kind != other->kind)
        return false;
    if (one->kind == DIO_NODE_SCALAR)
        return strcmp(one->text, other->text) == 0;
    if (one->kind != DIO_NODE_LIST && one->kind != DIO_NODE_MAP)
        return true;
    for (uint32_t i = 0; one->count == other->count && i < inner_count(one); i++)
        if (!nodes_equal(&one->items[i], &other->items[i]))
            return false;
    return one->count == other->count;
}

static bool elements_equal(const dio_block *one, const dio_block *other) {
    uint32_t count = one ? one->count : 0;
    if (count != (other ? other->count : 0) || (count && one->element != other->element))
        return false;
    for (size_t i = 0; one != other && i < count; i++)
        if (!dio_value_equal(one->element, one->data + i * one->element->size, other->data + i * one->element->size))
            return false;
    return true;
}

static bool maps_equal(const dio_type *type, dio_map one, dio_map other) {
    if (elements_equal(one.block, other.block))
        return true;
    for (uint32_t i = 0; dio_map_count(one) == dio_map_count(other) && i < dio_map_count(one); i++) {
        const void *counterpart = dio_map_find(other, dio_map_key(one, i));
        if (!counterpart || !dio_value_equal(type->element, dio_map_value(one, i), counterpart))
            return false;
    }
    return dio_map_count(one) == dio_map_count(other);
}

static bool field_equal(const dio_field *field, const char *one, const char *other) {
    return dio_value_equal(field->type, one + field->offset, other + field->offset);
}

static bool anys_equal(dio_any one, dio_any other) {
    const dio_type *type = dio_any_type(one);
    return type == dio_any_type(other) && (!type || dio_value_equal(type, dio_any_value(one), dio_any_value(other)));
}

bool dio_value_equal(const dio_type *type, const void *one, const void *other) {
    switch (type->kind) {
    case DIO_STRING:
    case DIO_ASSET:
    case DIO_BLUEPRINT:
        return strcmp(dio_string_text(*(const dio_string *)one), dio_string_text(*(const dio_string *)other)) == 0;
    case DIO_LIST: return elements_equal(((const dio_list *)one)->block, ((const dio_list *)other)->block);
    case DIO_MAP: return maps_equal(type, *(const dio_map *)one, *(const dio_map *)other);
    case DIO_ANY: return anys_equal(*(const dio_any *)one, *(const dio_any *)other);
    case DIO_DOCUMENT:
        return nodes_equal(dio_document_root(*(const dio_document *)one),
                           dio_document_root(*(const dio_document *)other));
    case DIO_CHOICE: {
        int32_t chosen = *(const int32_t *)one;
        return chosen == *(const int32_t *)other && (chosen < 1 || chosen > (int32_t)type->field_count ||
                                                     field_equal(&type->fields[chosen - 1], one, other));
    }
    case DIO_OPTIONAL:
        return *(const bool *)one == *(const bool *)other &&
               (!*(const bool *)one || field_equal(type->fields, one, other));
    case DIO_STRUCT:
    case DIO_EVENT:
        for (uint32_t i = 0; i < type->field_count; i++)
            if (!field_equal(&type->fields[i], one, other))
                return false;
        return true;
    default: return memcmp(one, other, type->size) == 0;
    }
}

int64_t dio_value_integer(const dio_type *type, const void *value) {
    bool is_signed = type->kind != DIO_UNSIGNED;
    switch (type->size) {
    case 1: return is_signed ? (int64_t) * (const int8_t *)value : *(const uint8_t *)value;
    case 2: return is_signed ? (int64_t) * (const int16_t *)value : *(const uint16_t *)value;
    case 4: return is_signed ? (int64_t) * (const int32_t *)value : *(const uint32_t *)value;
    default: return *(const int64_t *)value;
    }
}

void dio_value_set_integer(const dio_type *type, void *value, int64_t integer) {
    switch (type->size) {
    case 1: *(uint8_t *)value = (uint8_t)integer; break;
    case 2: *(uint16_t *)value = (uint16_t)integer; break;
    case 4: *(uint32_t *)value = (uint32_t)integer; break;
    default: *(int64_t *)value = integer;
    }
}

double dio_value_number(const dio_type *type, const void *value) {
    if (type->kind == DIO_UNSIGNED)
        return (double)(uint64_t)dio_value_integer(type, value);
    if (type->kind == DIO_SIGNED)
        return (double)dio_value_integer(type, value);
    return type->size == sizeof(float) ? *(const float *)value : *(const double *)value;
}

void dio_value_set_number(const dio_type *type, void *value, double number) {
    if (type->kind == DIO_UNSIGNED)
        dio_value_set_integer(type, value, (int64_t)(uint64_t)number);
    else if (type->kind == DIO_SIGNED)
        dio_value_set_integer(type, value, (int64_t)number);
    else if (type->size == sizeof(float))
        *(float *)value = (float)number;
    else
        *(double *)value = number;
}

typedef struct mapping {
    dio_entity_mapper *map;
    void *context;
} mapping;

static bool map_entities(const dio_type *type, void *value, const mapping *how, bool write);

static bool map_elements(dio_block *block, const mapping *how, bool write) {
    bool changes = false;
    for (size_t i = 0; i < block->count && (write || !changes); i++)
        changes |= map_entities(block->element, block->data + i * block->element->size, how, write);
    return changes;
}

// Returns whether anything changes. Unless `write`, it only looks.
static bool map_entities(const dio_type *type, void *value, const mapping *how, bool write) {
    if (!type->has_entities)
        return false;
    if (type->kind == DIO_ENTITY) {
        dio_entity old = *(dio_entity *)value, mapped = old ? how->map(how->context, old) : 0;
        if (write)
            *(dio_entity *)value = mapped;
        return mapped != old;
    }
    if (type->kind == DIO_LIST || type->kind == DIO_MAP || type->kind == DIO_ANY) {
        dio_block **handle = value;
        bool changes = *handle && map_elements(*handle, how, false);
        if (changes && write)
            map_elements(block_edit(handle, (*handle)->element, 0), how, true);
        return changes;
    }
    bool changes = false;
    for (uint32_t i = 0; i < type->field_count; i++)
        changes |= map_entities(type->fields[i].type, (char *)value + type->fields[i].offset, how, write);
    return changes;
}

void dio_value_map_entities(const dio_type *type, void *value, dio_entity_mapper *map, void *context) {
    map_entities(type, value, &(mapping){map, context}, true);
}
