// The engine's values and nodes as Lua values.
#include "binding.h"

#include <diorama/properties.h>

#include <stdlib.h>
#include <string.h>

const script_name *script_remember_name(lua_State *lua, int index, script_name meaning) {
    script_host *host = script_host_of(lua);
    meaning.string = lua_topointer(lua, index);
    script_name *entry = script_cached_name(host, meaning.string, meaning.scope);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_NAMES);
    lua_pushvalue(lua, index);
    lua_rawseti(lua, -2, entry - host->names + 1);
    lua_pop(lua, 1);
    *entry = meaning;
    return entry;
}

const char *script_check_text(lua_State *lua, int index) {
    size_t length;
    const char *text = luaL_checklstring(lua, index, &length);
    if (strlen(text) != length || dio_utf8_valid_length(text, length) != length)
        script_raise(lua, "the game's text must be UTF-8, with no zero byte");
    return text;
}

void script_push_name(lua_State *lua, const char *name) {
    if (strchr(name, '-'))
        luaL_gsub(lua, name, "-", "_");
    else
        lua_pushstring(lua, name);
}

bool script_unwrap(const dio_type **type, const void **value) {
    while (*value && ((*type)->kind == DIO_ANY || (*type)->kind == DIO_OPTIONAL)) {
        const dio_type *outer = *type;
        if (outer->kind == DIO_ANY) {
            *type = dio_any_type(*(const dio_any *)*value);
            *value = dio_any_value(*(const dio_any *)*value);
        } else {
            *type = outer->fields[0].type;
            *value = *(const bool *)*value ? (const char *)*value + outer->fields[0].offset : NULL;
        }
    }
    return *value;
}

static void add_fields(lua_State *lua, const dio_field *fields, uint32_t count, const char *value) {
    for (const dio_field *field = fields; field < fields + count; field++) {
        script_push_name(lua, field->declared.name);
        script_push_copy(lua, field->type, value + field->offset);
        lua_rawset(lua, -3);
    }
}

static void add_entries(lua_State *lua, const dio_type *type, dio_map map) {
    for (uint32_t i = 0; i < dio_map_count(map); i++) {
        lua_pushstring(lua, dio_map_key(map, i));
        script_push_copy(lua, type->element, dio_map_value(map, i));
        lua_rawset(lua, -3);
    }
}

void script_add_parts(lua_State *lua, const dio_type *type, const void *value) {
    const dio_list *list = value;
    luaL_checkstack(lua, 8, "a value nests too deeply");
    switch (type->kind) {
    case DIO_LIST:
        for (size_t i = 0; i < dio_list_count(*list); i++) {
            script_push_copy(lua, type->element, (const char *)dio_list_items(*list) + i * type->element->size);
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
        break;
    case DIO_MAP: add_entries(lua, type, *(const dio_map *)value); break;
    case DIO_CHOICE: add_fields(lua, &type->fields[*(const int32_t *)value - 1], 1, value); break;
    case DIO_EVENT:
        add_fields(lua, type->fields, 1, value);
        add_entries(lua, type->fields[1].type, ((const dio_event_data *)value)->data);
        break;
    default: add_fields(lua, type->fields, type->field_count, value);
    }
}

// C code can store any number in an enum or a choice.
bool script_has_parts(const dio_type *type, const void *value) {
    if (type->kind == DIO_CHOICE)
        return (uint32_t) * (const int32_t *)value - 1 < type->field_count;
    if (type->kind == DIO_EVENT)
        return dio_string_length(((const dio_event_data *)value)->type);
    return type->kind >= DIO_VECTOR && type->kind <= DIO_MAP;
}

void script_push_copy(lua_State *lua, const dio_type *type, const void *value) {
    script_vector vector;
    switch (script_unwrap(&type, &value) ? type->kind : DIO_OPAQUE) {
    case DIO_BOOL: lua_pushboolean(lua, *(const bool *)value); break;
    case DIO_SIGNED:
    case DIO_UNSIGNED: lua_pushinteger(lua, dio_value_integer(type, value)); break;
    case DIO_REAL:
    case DIO_ANGLE:
    case DIO_DURATION: lua_pushnumber(lua, dio_value_number(type, value)); break;
    case DIO_STRING:
    case DIO_ASSET:
    case DIO_BLUEPRINT:
        lua_pushlstring(lua, dio_string_text(*(const dio_string *)value),
                        dio_string_length(*(const dio_string *)value));
        break;
    case DIO_ENTITY: script_push_entity(lua, *(const dio_entity *)value); break;
    case DIO_ENUM:
        lua_pushstring(lua, *(const uint32_t *)value < type->enumerator_count
                                ? type->enumerators[*(const uint32_t *)value].name
                                : NULL);
        break;
    case DIO_DOCUMENT: script_push_node(lua, dio_document_root(*(const dio_document *)value)); break;
    case DIO_OPAQUE: lua_pushnil(lua); break;
    default:
        if (script_vector_of(type, value, &vector)) {
            script_push_vector(lua, vector);
        } else if (script_has_parts(type, value)) {
            lua_newtable(lua);
            script_add_parts(lua, type, value);
        } else {
            lua_pushnil(lua);
        }
    }
}

// As in a value of type `any`, digits with a zero in front stay text.
static void push_scalar(lua_State *lua, const dio_node *node) {
    bool flag;
    double number;
    const char *digits = node->text + (*node->text == '-' || *node->text == '+');
    if (node->style == DIO_ID) {
        script_push_entity(lua, dio_find_entity(script_host_of(lua)->game, node->text, NULL));
    } else if (node->style == DIO_HANDLE) {
        script_push_entity(lua, strtoull(node->text, NULL, 10));
    } else if (node->style == DIO_PLAIN && dio_node_bool(node, &flag)) {
        lua_pushboolean(lua, flag);
    } else if (node->style != DIO_PLAIN || !dio_node_number(node, &number) ||
               (digits[0] == '0' && digits[1] >= '0' && digits[1] <= '9')) {
        lua_pushlstring(lua, node->text, node->count);
    } else if (!lua_stringtonumber(lua, node->text)) {
        lua_pushnumber(lua, number);
    }
}

void script_push_node(lua_State *lua, const dio_node *node) {
    luaL_checkstack(lua, 8, "a value nests too deeply");
    if (!node || node->kind == DIO_NODE_NULL || node->kind == DIO_NODE_UNKNOWN) {
        lua_pushnil(lua);
    } else if (node->kind == DIO_NODE_SCALAR) {
        push_scalar(lua, node);
    } else {
        lua_newtable(lua);
        for (uint32_t i = 0; i < node->count; i++) {
            if (node->kind == DIO_NODE_LIST)
                lua_pushinteger(lua, i + 1);
            else
                lua_pushstring(lua, node->entries[i].key.text);
            script_push_node(lua, node->kind == DIO_NODE_LIST ? &node->items[i] : &node->entries[i].value);
            lua_rawset(lua, -3);
        }
    }
}
