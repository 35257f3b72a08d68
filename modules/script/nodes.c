// Lua values as the engine's nodes and values. Whatever is not a plain match for its type becomes a node, and is read
// as a file's value is, so a script can give every form that a file can and gets the same errors.
#include "binding.h"

#include <diorama/properties.h>

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// How many items a list may lack, beyond half of them, and still be taken for one.
enum { MOST_GAPS = 16 };

typedef struct converter {
    lua_State *lua;
    dio_arena *arena;
    script_lifetime lifetime;
    int depth;
} converter;

static dio_node convert(converter *self, int index);

static double check_finite(lua_State *lua, double number) {
    if (!isfinite(number))
        script_raise(lua, "the game cannot store %s", isnan(number) ? "a NaN" : "an infinite number");
    return number;
}

// A float that is whole keeps its point, so that it is still a float in a value of type `any`.
static dio_node convert_real(converter *self, double number) {
    char text[DIO_NUMBER_TEXT + 2];
    size_t length = dio_print_double(check_finite(self->lua, number), text);
    if (!strpbrk(text, ".eE"))
        memcpy(text + length, ".0", sizeof ".0");
    dio_node node = dio_make_string(self->arena, text);
    node.style = DIO_PLAIN;
    return node;
}

static dio_node convert_text(converter *self, int index) {
    script_charge(self->lua, lua_rawlen(self->lua, index));
    return dio_make_string(self->arena, script_check_text(self->lua, index));
}

static dio_node convert_entity(converter *self, dio_entity entity) {
    const script_host *host = script_host_of(self->lua);
    if (!dio_alive(host->world, entity))
        return dio_make_null();
    if (self->lifetime == SCRIPT_READ_NOW)
        return dio_make_entity(self->arena, entity);
    dio_node node = dio_make_string(self->arena, dio_entity_id(host->game, entity, self->arena));
    node.style = DIO_ID;
    return node;
}

static dio_node convert_vector(converter *self, const script_vector *vector) {
    dio_node node = dio_make_map(NULL, 0);
    for (int i = 0; i < vector->count; i++)
        dio_map_node_add(self->arena, &node, (char[]){"xyzw"[i], 0}, convert_real(self, vector->parts[i]));
    return node;
}

// Nil in a list leaves a gap among the keys, as an entity that has gone does.
static dio_node convert_list(converter *self, int index, lua_Integer length) {
    dio_node *items = dio_arena_allocate(self->arena, (size_t)length * sizeof *items);
    for (lua_Integer i = 0; i < length; i++) {
        lua_rawgeti(self->lua, index, i + 1);
        items[i] = convert(self, lua_gettop(self->lua));
        lua_pop(self->lua, 1);
    }
    return dio_make_list(items, (uint32_t)length);
}

static int compare_entries(const void *one, const void *other) {
    return strcmp(((const dio_entry *)one)->key.text, ((const dio_entry *)other)->key.text);
}

// The keys are sorted before any value is looked at, so that of several faults it is always the same that is raised.
static dio_node convert_map(converter *self, int index, uint32_t count) {
    lua_State *lua = self->lua;
    dio_entry *entries = dio_arena_allocate(self->arena, count * sizeof *entries), *next = entries;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1))
        next++->key = convert_text(self, -2);
    if (count > 1)
        qsort(entries, count, sizeof *entries, compare_entries);
    for (dio_entry *entry = entries; entry < next; entry++, lua_pop(lua, 1)) {
        lua_pushlstring(lua, entry->key.text, entry->key.count);
        lua_rawget(lua, index);
        entry->value = convert(self, lua_gettop(lua));
    }
    return dio_make_map(entries, count);
}

static dio_node convert_table(converter *self, int index) {
    lua_State *lua = self->lua;
    lua_Integer count = 0, named = 0, numbered = 0, highest = 0;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1), count++) {
        lua_Integer position = lua_isinteger(lua, -2) ? lua_tointeger(lua, -2) : 0;
        named += lua_type(lua, -2) == LUA_TSTRING;
        numbered += position > 0;
        highest = position > highest ? position : highest;
    }
    if (named == count)
        return convert_map(self, index, (uint32_t)count);
    if (numbered < count || highest > 2 * count + MOST_GAPS)
        script_raise(lua, "the game can store a table that is a list, or one whose keys are all strings");
    return convert_list(self, index, highest);
}

static dio_node convert_object(converter *self, int index) {
    lua_State *lua = self->lua;
    if (script_class_of(lua, index) == SCRIPT_ENTITY)
        return convert_entity(self, script_check_entity(lua, index));
    if (self->depth++ == DIO_MAX_DOCUMENT_DEPTH / 2)
        script_raise(lua, "a table holds itself, or nests deeper than the limit of %d", DIO_MAX_DOCUMENT_DEPTH / 2);
    luaL_checkstack(lua, 8, NULL);
    int top = lua_gettop(lua);
    lua_pushvalue(lua, index);
    script_detach(lua, -1);
    dio_node node = lua_istable(lua, -1) ? convert_table(self, top + 1) : convert_vector(self, lua_touserdata(lua, -1));
    lua_settop(lua, top);
    self->depth--;
    return node;
}

static dio_node convert(converter *self, int index) {
    lua_State *lua = self->lua;
    script_charge(lua, sizeof(dio_entry));
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return dio_make_null();
    case LUA_TBOOLEAN: return dio_make_bool(lua_toboolean(lua, index));
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) ? dio_make_integer(self->arena, lua_tointeger(lua, index))
                                         : convert_real(self, lua_tonumber(lua, index));
    case LUA_TSTRING: return convert_text(self, index);
    case LUA_TTABLE:
    case LUA_TUSERDATA: return convert_object(self, index);
    default: script_raise(lua, "the game cannot store a %s", luaL_typename(lua, index));
    }
}

const dio_node *script_to_node(lua_State *lua, int index, script_lifetime lifetime) {
    converter self = {.lua = lua, .arena = &script_host_of(lua)->scratch, .lifetime = lifetime};
    dio_node node = convert(&self, lua_absindex(lua, index));
    return dio_arena_copy(self.arena, &node, sizeof node);
}

const dio_node *script_to_map(lua_State *lua, int index, script_lifetime lifetime) {
    if (lua_isnoneornil(lua, index))
        return NULL;
    const dio_node *node = script_to_node(lua, index, lifetime);
    luaL_argexpected(lua, node->kind == DIO_NODE_MAP, index, "table of names and values");
    return node;
}

static bool fits(const dio_type *type, lua_Integer integer) {
    // A uint64 reads as the integer that has its bits, so it must take that back.
    if (type->size == sizeof integer)
        return true;
    lua_Integer span = (lua_Integer)1 << 8 * type->size, least = type->kind == DIO_SIGNED ? -span / 2 : 0;
    return integer >= least && integer < least + span;
}

bool script_is_scalar_for(lua_State *lua, int index, const dio_type *type) {
    int given = lua_type(lua, index), whole;
    switch (type->kind) {
    case DIO_REAL:
    case DIO_ANGLE:
    case DIO_DURATION:
        return given == LUA_TNUMBER &&
               fabs(lua_tonumber(lua, index)) <= (type->size == sizeof(float) ? FLT_MAX : DBL_MAX);
    case DIO_SIGNED:
    case DIO_UNSIGNED: return given == LUA_TNUMBER && fits(type, lua_tointegerx(lua, index, &whole)) && whole;
    case DIO_BOOL: return given == LUA_TBOOLEAN;
    case DIO_ENTITY: return script_class_of(lua, index) == SCRIPT_ENTITY;
    case DIO_STRING:
        if (given != LUA_TSTRING)
            return false;
        script_charge(lua, lua_rawlen(lua, index));
        return script_check_text(lua, index);
    default: return false;
    }
}

void script_store_scalar(lua_State *lua, int index, const dio_type *type, void *value) {
    switch (type->kind) {
    case DIO_SIGNED:
    case DIO_UNSIGNED: dio_value_set_integer(type, value, lua_tointeger(lua, index)); break;
    case DIO_BOOL: *(bool *)value = lua_toboolean(lua, index); break;
    case DIO_ENTITY: *(dio_entity *)value = script_check_entity(lua, index); break;
    case DIO_STRING: dio_string_set(value, lua_tostring(lua, index)); break;
    default: dio_value_set_number(type, value, lua_tonumber(lua, index));
    }
}

const dio_type *script_type_in_any(lua_State *lua, int index) {
    const script_host *host = script_host_of(lua);
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER: return lua_isinteger(lua, index) ? host->in_any.integer : host->in_any.real;
    case LUA_TBOOLEAN: return host->in_any.boolean;
    case LUA_TSTRING: return host->in_any.string;
    default: return host->in_any.entity;
    }
}

// A vector gives the parts that it has. One that is too long fits if the rest is zero, as a flat game's z is.
static bool take_vector(lua_State *lua, int index, const dio_field *field, char *value) {
    const dio_type *type = field->type;
    script_vector vector;
    if (!lua_isuserdata(lua, index) || type->element->kind < DIO_REAL || !script_to_vector(lua, index, &vector))
        return false;
    memcpy(value, field->defaults, type->size);
    for (uint32_t i = 0; i < vector.count; i++) {
        if (fabs(check_finite(lua, vector.parts[i])) > FLT_MAX)
            return false;
        if (i < type->field_count)
            dio_value_set_number(type->element, value + type->fields[i].offset, vector.parts[i]);
        else if (vector.parts[i] != 0)
            script_raise(lua, "'%s' is a %s, so it has no room for %c = %g", field->declared.name, type->declared.name,
                         "xyzw"[i], vector.parts[i]);
    }
    return true;
}

static bool take_scalar(lua_State *lua, int index, const dio_type *type, void *value) {
    bool is_scalar = script_is_scalar_for(lua, index, type);
    if (is_scalar)
        script_store_scalar(lua, index, type, value);
    return is_scalar;
}

static bool take_any(lua_State *lua, int index, dio_any *any) {
    const dio_type *type = script_type_in_any(lua, index);
    uint64_t *scalar = dio_arena_allocate(&script_host_of(lua)->scratch, sizeof *scalar);
    if (!take_scalar(lua, index, type, scalar))
        return false;
    dio_any_set(any, type, scalar);
    dio_value_release(type, scalar);
    return true;
}

static bool take_view(lua_State *lua, int index, const dio_type *type, void *value) {
    const dio_type *shown = NULL;
    const void *source = script_class_of(lua, index) == SCRIPT_VIEW ? script_view_value(lua, index, &shown) : NULL;
    // What holds an `any` goes the long way, which limits how deeply a value can be put inside itself.
    if (!source || shown != type || type->handle_count)
        return false;
    dio_value_copy(type, value, source);
    return true;
}

void *script_to_value(lua_State *lua, int index, dio_entity self, const dio_field *field) {
    const dio_type *type = field->type;
    void *value = dio_arena_allocate(&script_host_of(lua)->scratch, type->size);
    if (take_scalar(lua, index, type, value) || take_view(lua, index, type, value) ||
        (type->kind == DIO_VECTOR && take_vector(lua, index, field, value)) ||
        (type->kind == DIO_ANY && take_any(lua, index, value)))
        return value;
    bool may_be_nil =
        type->kind == DIO_ENTITY || (type->kind >= DIO_CHOICE && type->kind != DIO_LIST && type->kind != DIO_MAP);
    if (lua_isnil(lua, index) && !may_be_nil)
        script_raise(lua, "'%s' is of type %s, so it cannot be nil", field->declared.name, type->declared.name);
    const dio_node *node = script_to_node(lua, index, type->kind == DIO_DOCUMENT ? SCRIPT_KEPT : SCRIPT_READ_NOW);
    dio_diagnostics faults = {0};
    memset(value, 0, type->size);
    dio_read_value(script_host_of(lua)->game, self, field, value, node, false, &faults);
    script_raise_if(lua, &faults);
    return value;
}
