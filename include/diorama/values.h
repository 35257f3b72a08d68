// Values of declared types. Strings, lists and maps are counted handles that are shared until one side writes, so
// copying a component allocates nothing. A zeroed handle is empty.
//
// A struct copy does not count as a reference: use dio_value_assign, and release what you own.
#pragma once

#include <diorama/schema.h>

DIO_BEGIN_API

// A slot and its generation. Zero is null, and a handle to a destroyed entity never names another.
typedef uint64_t dio_entity;

// clang-format off
typedef struct dio_vec2 { float x, y; } dio_vec2;
typedef struct dio_vec3 { float x, y, z; } dio_vec3;
typedef struct dio_vec4 { float x, y, z, w; } dio_vec4;
typedef struct dio_color { float r, g, b, a; } dio_color;

typedef struct dio_string { struct dio_block *block; } dio_string;
typedef struct dio_list { struct dio_block *block; } dio_list;
typedef struct dio_map { struct dio_block *block; } dio_map;           // keeps its keys in the order added
typedef struct dio_any { struct dio_block *block; } dio_any;           // null, or one value together with its type
typedef struct dio_document { struct dio_block *block; } dio_document; // nodes, kept as they were written
// clang-format on

typedef struct dio_event_data {
    dio_string type;
    dio_map data; // of any
} dio_event_data;

// Pointers into a handle last until it is next written or released.
DIO_NEVER_NULL const char *dio_string_text(dio_string string);
uint32_t dio_string_length(dio_string string);
void dio_string_set(dio_string *string, const char *text);

// `type` is that of the list or the map, not of its elements.
uint32_t dio_list_count(dio_list list);
const void *dio_list_items(dio_list list);
// Makes the list this value's own, and returns its items for writing.
void *dio_list_edit(dio_list *list);
// Both return the new item, which has its type's defaults.
DIO_NEVER_NULL void *dio_list_add(dio_list *list, const dio_type *type);
DIO_NEVER_NULL void *dio_list_insert(dio_list *list, const dio_type *type, uint32_t index);
void dio_list_remove(dio_list *list, uint32_t index);

uint32_t dio_map_count(dio_map map);
const char *dio_map_key(dio_map map, uint32_t index);
const void *dio_map_value(dio_map map, uint32_t index);
// Null if the key is absent. Keys are searched in order, which suits the maps of a few dozen that components hold.
const void *dio_map_find(dio_map map, const char *key);
// The key's value for writing; a new key starts with the element's defaults.
DIO_NEVER_NULL void *dio_map_edit(dio_map *map, const dio_type *type, const char *key);
bool dio_map_remove(dio_map *map, const char *key);

// Both are null if it holds nothing.
const dio_type *dio_any_type(dio_any any);
const void *dio_any_value(dio_any any);
void *dio_any_edit(dio_any *any);
// Replaces the contents by a copy of `value`, or by the type's defaults if that is null, and returns them.
DIO_NEVER_NULL void *dio_any_set(dio_any *any, const dio_type *type, const void *value);

// A null node if it is empty.
DIO_NEVER_NULL const dio_node *dio_document_root(dio_document document);
// Copies the nodes with their places, whose files must outlive the copy.
void dio_document_set(dio_document *document, const dio_node *root);

// Fills memory that holds no value yet.
void dio_value_copy(const dio_type *type, void *to, const void *from);
// Replaces a value.
void dio_value_assign(const dio_type *type, void *to, const void *from);
// Leaves the memory holding no value.
void dio_value_release(const dio_type *type, void *value);
bool dio_value_equal(const dio_type *type, const void *one, const void *other);

// For every kind from DIO_SIGNED to DIO_DURATION. The caller sees to it that a number fits.
double dio_value_number(const dio_type *type, const void *value);
void dio_value_set_number(const dio_type *type, void *value, double number);
// For DIO_SIGNED and DIO_UNSIGNED, exactly; a uint64_t keeps its bits.
int64_t dio_value_integer(const dio_type *type, const void *value);
void dio_value_set_integer(const dio_type *type, void *value, int64_t integer);

// Replaces each entity in the value, at any depth. Handles in which nothing changes stay shared.
typedef dio_entity dio_entity_mapper(void *context, dio_entity entity);
void dio_value_map_entities(const dio_type *type, void *value, dio_entity_mapper *map, void *context);

DIO_END_API
