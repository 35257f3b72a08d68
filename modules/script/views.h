// Live views of components, and of the structs, lists and maps inside them.
//
// A view holds no pointer into the world, only an entity and the way from one of its components to a value. It goes
// that way afresh at every use, so it is safe whatever has been moved, shared or destroyed since.
#pragma once

#include "binding.h"

// From a value to one of its parts: a field if that is set, else a map's key if that is, else a list's item.
typedef struct step {
    const dio_type *holder; // of the field
    const dio_field *field;
    const char *key;
    uint32_t index;
} step;

typedef struct view {
    script_class class;
    uint32_t offset; // within the component, if there is no outer view
    dio_entity entity;
    const dio_component *component;
    const dio_field *field;   // whose name it goes by; with no outer view, what lies at the offset
    const struct view *outer; // kept alive as its first user value, and the step's key as its second
    int depth;
    step from_outer[]; // one, if there is an outer view
} view;

// A value that has been found.
typedef struct spot {
    const dio_type *type;
    char *value;
    const char *defaults;
    dio_any *any; // that holds it, or null
} spot;

static inline bool has_fields(const dio_type *type) {
    return type->kind >= DIO_VECTOR && type->kind <= DIO_CHOICE;
}

// The value of an event is its type, and a map that holds the rest.
static inline spot entries_of(spot at) {
    if (at.type->kind == DIO_EVENT)
        return (spot){.type = at.type->fields[1].type, .value = at.value + at.type->fields[1].offset};
    return at;
}

static inline bool is_chosen(spot at, const dio_field *field) {
    return at.type->kind != DIO_CHOICE || *(int32_t *)at.value == field - at.type->fields + 1;
}

// Null if the entity lacks it.
static inline char *component_of(const script_host *host, const view *self, bool writing) {
    const dio_component *component = self->component;
    if (writing)
        return (component->implicit ? dio_add : dio_edit)(host->world, self->entity, component);
    const void *value = dio_get(host->world, self->entity, component);
    return (char *)(!value && component->implicit && dio_alive(host->world, self->entity) ? component->value.defaults
                                                                                          : value);
}

static inline bool is_struct(const dio_type *type) {
    return type->kind >= DIO_VECTOR && type->kind <= DIO_STRUCT;
}

static inline bool is_single(const dio_type *type) {
    return type->kind == DIO_REAL && type->size == sizeof(float);
}

// The field that the key at index 2 names, or null.
static inline const dio_field *field_named(lua_State *lua, const dio_type *type) {
    const void *string = lua_topointer(lua, 2);
    const script_name *known = script_cached_name(script_host_of(lua), string, type);
    if (known->string == string && known->scope == type)
        return known->field;
    if (lua_isinteger(lua, 2) && type->kind <= DIO_COLOR) {
        lua_Unsigned index = (lua_Unsigned)lua_tointeger(lua, 2) - 1;
        return index < type->field_count ? &type->fields[index] : NULL;
    }
    const dio_field *field = lua_type(lua, 2) == LUA_TSTRING ? dio_type_field(type, lua_tostring(lua, 2)) : NULL;
    return field ? script_remember_name(lua, 2, (script_name){.scope = type, .field = field})->field : NULL;
}

// The commonest view is of a struct that lies in the component itself, so its fields lie at fixed offsets too.
static inline const dio_field *direct_field(lua_State *lua, const view *self) {
    const dio_type *type = self->field->type;
    return !self->outer && is_struct(type) ? field_named(lua, type) : NULL;
}

// views.c

// The value is null if the part is not there. Writing makes the handles on the way the component's own.
spot view_take_step(spot at, const step *next, bool writing);
// Looks inside an optional or an any.
spot view_unwrap(spot at, bool writing);
// Raises an error if it has gone.
spot view_locate(lua_State *lua, const view *self, bool writing);
// Reads the key at index 2. Returns false if a value of this type can have no such part.
bool view_read_step(lua_State *lua, const dio_type *type, step *next);
_Noreturn void view_raise_unknown_field(lua_State *lua, const dio_type *type);

// view_writing.c

int view_write_part(lua_State *lua);
