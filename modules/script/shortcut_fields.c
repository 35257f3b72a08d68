// What the shortcut reads and writes: the fields of components, as views would give them, and those of Lua's tables.
#include "shortcut.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { LONGEST_CHAIN = 8 };

// Replaces the table on top by its field, unless a function would have to be called for that.
static bool index_plainly(lua_State *lua, const char *key) {
    for (int depth = 0; depth < LONGEST_CHAIN && lua_istable(lua, -1); depth++) {
        lua_pushstring(lua, key);
        if (lua_rawget(lua, -2) != LUA_TNIL || luaL_getmetafield(lua, -2, "__index") == LUA_TNIL) {
            lua_remove(lua, -2);
            return true;
        }
        lua_replace(lua, -3);
        lua_pop(lua, 1);
    }
    return false;
}

// Each takes numbers, and gives one.
void find_pure_functions(shortcut *way) {
    static const char *const names[PURE_FUNCTION_COUNT] = {"abs", "acos", "asin",  "atan", "ceil", "cos",
                                                           "deg", "exp",  "floor", "fmod", "log",  "max",
                                                           "min", "rad",  "sin",   "sqrt", "tan"};
    for (size_t i = 0; i < PURE_FUNCTION_COUNT; i++) {
        lua_rawgeti(way->lua, LUA_REGISTRYINDEX, SCRIPT_BASE);
        if (index_plainly(way->lua, "math") && index_plainly(way->lua, names[i]) && !lua_getupvalue(way->lua, -1, 1))
            way->pure[i] = lua_tocfunction(way->lua, -1);
        lua_settop(way->lua, way->tables);
    }
}

static operand describe_top(const shortcut *way) {
    lua_State *lua = way->lua;
    switch (lua_type(lua, -1)) {
    case LUA_TNIL: return (operand){.kind = NIL};
    case LUA_TBOOLEAN: return (operand){.kind = BOOLEAN, .integer = lua_toboolean(lua, -1)};
    case LUA_TNUMBER:
        return lua_isinteger(lua, -1) ? (operand){.kind = INTEGER, .integer = lua_tointeger(lua, -1)}
                                      : (operand){.kind = REAL, .real = lua_tonumber(lua, -1)};
    case LUA_TTABLE:
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, way->tables, lua_topointer(lua, -1));
        return (operand){.kind = TABLE, .table = lua_topointer(lua, -1)};
    default:
        for (size_t i = 0; lua_iscfunction(lua, -1) && i < PURE_FUNCTION_COUNT; i++)
            if (way->pure[i] == lua_tocfunction(lua, -1))
                return (operand){.kind = PURE_FUNCTION, .function = way->pure[i]};
        return (operand){.kind = FOREIGN};
    }
}

// Keeps the value on top, or its field if there is a key.
static void remember(shortcut *way, lookup *known, const void *scope, const constant *key) {
    bool found = !key || (key->text && index_plainly(way->lua, key->text));
    known->found = found ? describe_top(way) : (operand){.kind = FOREIGN};
    known->scope = scope;
    known->era = way->era;
    lua_settop(way->lua, way->tables);
}

static bool read_from_closure(shortcut *way, lookup *known, int upvalue, const constant *key, operand *result) {
    if (known->era != way->era) {
        lua_getupvalue(way->lua, way->function, upvalue + 1);
        remember(way, known, NULL, key);
    }
    *result = known->found;
    return result->kind != FOREIGN;
}

bool read_upvalue(shortcut *way, lookup *known, int upvalue, operand *result) {
    return read_from_closure(way, known, upvalue, NULL, result);
}

bool read_global(shortcut *way, lookup *known, int upvalue, uint32_t key, operand *result) {
    return read_from_closure(way, known, upvalue, &way->source.constants[key], result);
}

static bool read_from_table(shortcut *way, lookup *known, const void *table, uint32_t key, operand *result) {
    if (known->era != way->era || known->scope != table) {
        lua_rawgetp(way->lua, way->tables, table);
        remember(way, known, table, &way->source.constants[key]);
    }
    *result = known->found;
    return result->kind != FOREIGN;
}

static void look_in_entity(const shortcut *way, lookup *known, const char *name) {
    const dio_field *field = NULL;
    const dio_component *component = name ? script_component_of_key(way->host, name, &field) : NULL;
    *known = (lookup){.scope = way->host->world, .component = component, .offset = field ? field->offset : 0};
    if (component && component != way->host->name)
        known->type = field ? field->type : component->value.type;
}

static void look_in_part(lookup *known, const lookup *holder, const char *name) {
    const dio_field *field = name ? dio_type_field(holder->type, name) : NULL;
    *known = (lookup){.scope = holder->type,
                      .component = holder->component,
                      .type = field ? field->type : NULL,
                      .offset = field ? field->offset : 0};
}

static inline bool find_in_part(const shortcut *way, lookup *known, const operand *holder, uint32_t key) {
    if (known->scope != holder->from->type || known->component != holder->from->component)
        look_in_part(known, holder->from, way->source.constants[key].text);
    return known->type;
}

static inline bool read_value(const shortcut *way, const lookup *known, dio_entity entity, char *value,
                              operand *result) {
    const dio_type *type = known->type;
    switch (type->kind) {
    case DIO_REAL:
    case DIO_ANGLE:
    case DIO_DURATION:
        result->kind = REAL;
        result->real = type->size == sizeof(float) ? *(const float *)value : *(const double *)value;
        return true;
    case DIO_VECTOR:
    case DIO_COLOR:
    case DIO_STRUCT: *result = (operand){.kind = PART, .part = value, .entity = entity, .from = known}; return true;
    case DIO_SIGNED:
    case DIO_UNSIGNED: *result = (operand){.kind = INTEGER, .integer = dio_value_integer(type, value)}; return true;
    case DIO_BOOL: *result = (operand){.kind = BOOLEAN, .integer = *(const bool *)value}; return true;
    case DIO_ENTITY:
        *result = (operand){.kind = dio_alive(way->host->world, *(const dio_entity *)value) ? ENTITY : NIL,
                            .entity = *(const dio_entity *)value};
        return true;
    default: return false;
    }
}

bool read_vector(const operand *value, script_vector *vector) {
    if (value->kind != VECTOR)
        return value->kind == PART && script_vector_of(value->from->type, value->part, vector);
    *vector = *value->vector;
    return true;
}

// The component that holds what an entity's key means, or null. `known->type` is null if only Lua can tell.
static inline char *find_in_entity(const shortcut *way, lookup *known, dio_entity entity, uint32_t key) {
    if (known->scope != way->host->world)
        look_in_entity(way, known, way->source.constants[key].text);
    return known->type ? (char *)dio_get(way->host->world, entity, known->component) : NULL;
}

bool read_field(shortcut *way, lookup *known, const operand *holder, uint32_t key, operand *result) {
    if (holder->kind == PART)
        return find_in_part(way, known, holder, key) &&
               read_value(way, known, holder->entity, holder->part + known->offset, result);
    if (holder->kind != ENTITY)
        return holder->kind == TABLE && read_from_table(way, known, holder->table, key, result);
    char *whole = find_in_entity(way, known, holder->entity, key);
    if (whole)
        return read_value(way, known, holder->entity, whole + known->offset, result);
    result->kind = NIL;
    return known->type && !known->component->implicit;
}

// A value that does not fit may be stored wrongly, since the caller then puts the old one back.
static inline bool store(const dio_type *type, char *place, const operand *value) {
    if (type->kind == DIO_BOOL) {
        *(bool *)place = value->integer;
        return value->kind == BOOLEAN;
    }
    double number = value->kind == INTEGER ? (double)value->integer : value->real;
    if (value->kind != INTEGER && value->kind != REAL)
        return false;
    if (type->kind >= DIO_REAL && type->size == sizeof(float) && fabs(number) <= FLT_MAX) {
        *(float *)place = (float)number;
        return true;
    }
    if (type->kind >= DIO_REAL) {
        if (type->size == sizeof(double))
            *(double *)place = number;
        return type->size == sizeof(double) && isfinite(number);
    }
    if (value->kind == REAL && (number != floor(number) || fabs(number) > 0x1p53))
        return false;
    lua_Integer integer = value->kind == INTEGER ? value->integer : (lua_Integer)number;
    dio_value_set_integer(type, place, integer);
    return dio_value_integer(type, place) == integer && (integer >= 0 || type->kind == DIO_SIGNED);
}

static inline bool write_scalar(shortcut *way, const dio_type *type, char *place, const operand *value) {
    old_value *old = &way->written[way->written_count++];
    old->place = place;
    old->size = type->size;
    if (old->size == sizeof(float))
        memcpy(&old->bytes, place, sizeof(float));
    else
        memcpy(&old->bytes, place, old->size);
    return store(type, place, value);
}

// One that is too long fits if the rest is zero.
static bool write_vector(shortcut *way, const dio_type *type, char *place, const operand *value) {
    script_vector vector;
    bool fits = type->element->kind >= DIO_REAL && read_vector(value, &vector) && vector.count >= type->field_count;
    for (uint32_t i = 0; fits && i < vector.count; i++)
        fits = i >= type->field_count ? vector.parts[i] == 0
                                      : fabs(vector.parts[i]) <= FLT_MAX &&
                                            write_scalar(way, type->element, place + type->fields[i].offset,
                                                         &(operand){.kind = REAL, .real = vector.parts[i]});
    return fits;
}

bool write_field(shortcut *way, lookup *known, const operand *holder, uint32_t key, const operand *value) {
    char *outer = holder->kind == PART && find_in_part(way, known, holder, key) ? holder->part : NULL;
    if (holder->kind == ENTITY && (outer = find_in_entity(way, known, holder->entity, key)) &&
        (known->component->kind_count || script_must_defer_adding(way->lua, holder->entity, known->component)))
        return false;
    if (!outer || way->host->call->read_only[known->component->index])
        return false;
    dio_edit(way->host->world, holder->entity, known->component);
    if (known->type->kind == DIO_VECTOR)
        return write_vector(way, known->type, outer + known->offset, value);
    return known->type->kind <= DIO_DURATION && write_scalar(way, known->type, outer + known->offset, value);
}
