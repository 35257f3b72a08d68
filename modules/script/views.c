// Live views of components, and of the structs, lists and maps inside them.
//
// A view holds no pointer into the world, only an entity and the way from one of its components to a value. It goes
// that way afresh at every use, so it is safe whatever has been moved, shared or destroyed since.
#include "binding.h"

#include <diorama/properties.h>

#include <float.h>
#include <math.h>
#include <string.h>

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

static bool has_fields(const dio_type *type) {
    return type->kind >= DIO_VECTOR && type->kind <= DIO_CHOICE;
}

// The value of an event is its type, and a map that holds the rest.
static spot entries_of(spot at) {
    if (at.type->kind == DIO_EVENT)
        return (spot){.type = at.type->fields[1].type, .value = at.value + at.type->fields[1].offset};
    return at;
}

static bool is_chosen(spot at, const dio_field *field) {
    return at.type->kind != DIO_CHOICE || *(int32_t *)at.value == field - at.type->fields + 1;
}

// The value is null if the part is not there. Writing makes the handles on the way the component's own.
static spot take_step(spot at, const step *next, bool writing) {
    if (next->field) {
        bool there = at.type == next->holder && is_chosen(at, next->field);
        return there
                   ? (spot){next->field->type, at.value + next->field->offset, at.defaults + next->field->offset, NULL}
                   : (spot){0};
    }
    at = entries_of(at);
    const dio_type *element = at.type->element;
    const char *value = NULL;
    if (next->key && at.type->kind == DIO_MAP && (value = dio_map_find(*(dio_map *)at.value, next->key)) && writing)
        value = dio_map_edit((dio_map *)at.value, at.type, next->key);
    dio_list *list = (dio_list *)at.value;
    if (!next->key && at.type->kind == DIO_LIST && next->index < dio_list_count(*list))
        value =
            (const char *)(writing ? dio_list_edit(list) : dio_list_items(*list)) + (size_t)next->index * element->size;
    return value ? (spot){element, (char *)value, element->defaults, NULL} : (spot){0};
}

static spot unwrap(spot at, bool writing) {
    while (at.value && (at.type->kind == DIO_ANY || at.type->kind == DIO_OPTIONAL)) {
        dio_any *any = at.type->kind == DIO_ANY ? (dio_any *)at.value : NULL;
        const dio_type *type = any ? dio_any_type(*any) : at.type->fields[0].type;
        if (!type || (!any && !*(bool *)at.value))
            return (spot){0};
        const char *value = !any      ? at.value + at.type->fields[0].offset
                            : writing ? dio_any_edit(any)
                                      : dio_any_value(*any);
        at = (spot){type, (char *)value, type->defaults, any};
    }
    return at;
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

static spot find(const script_host *host, const view *self, bool writing) {
    if (self->outer) {
        spot outer = find(host, self->outer, writing);
        return outer.value ? unwrap(take_step(outer, self->from_outer, writing), writing) : outer;
    }
    char *whole = component_of(host, self, writing);
    if (!whole)
        return (spot){0};
    const char *defaults = self->component->value.defaults;
    return unwrap((spot){self->field->type, whole + self->offset, defaults + self->offset, NULL}, writing);
}

static _Noreturn void raise_lost(lua_State *lua, const view *self) {
    const script_host *host = script_host_of(lua);
    if (!dio_alive(host->world, self->entity))
        script_raise(lua, "the entity whose '%s' this was is not there any more", self->component->name);
    if (!dio_get(host->world, self->entity, self->component))
        script_raise(lua, "the entity no longer has the component '%s'", self->component->name);
    script_raise(lua, "this part of '%s' is not there any more", self->component->name);
}

static spot locate(lua_State *lua, const view *self, bool writing) {
    if (writing)
        script_check_writable(lua, self->component);
    spot at = find(script_host_of(lua), self, writing);
    if (!at.value || !script_has_parts(at.type, at.value))
        raise_lost(lua, self);
    return at;
}

static view *push_view(lua_State *lua, const view *like) {
    view *made = lua_newuserdatauv(lua, sizeof *made + (like->outer ? sizeof(step) : 0), like->outer ? 2 : 0);
    *made = *like;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_VIEW_METATABLE);
    lua_setmetatable(lua, -2);
    return made;
}

static bool is_struct(const dio_type *type) {
    return type->kind >= DIO_VECTOR && type->kind <= DIO_STRUCT;
}

static inline void push_direct(lua_State *lua, const view *direct) {
    if (is_struct(direct->field->type) && component_of(script_host_of(lua), direct, false)) {
        push_view(lua, direct);
        return;
    }
    spot at = find(script_host_of(lua), direct, false);
    if (at.value && script_has_parts(at.type, at.value))
        push_view(lua, direct);
    else
        script_push_copy(lua, at.type, at.value);
}

void script_push_component(lua_State *lua, dio_entity entity, const dio_component *component, const dio_field *field) {
    push_direct(lua, &(view){.class = SCRIPT_VIEW,
                             .offset = field ? field->offset : 0,
                             .entity = entity,
                             .component = component,
                             .field = field ? field : &component->value});
}

const void *script_view_value(lua_State *lua, int index, const dio_type **type) {
    spot at = locate(lua, lua_touserdata(lua, index), false);
    *type = at.type;
    return at.value;
}

void script_detach(lua_State *lua, int index) {
    if (script_class_of(lua, index) != SCRIPT_VIEW)
        return;
    index = lua_absindex(lua, index);
    spot at = locate(lua, lua_touserdata(lua, index), false);
    script_push_copy(lua, at.type, at.value);
    lua_replace(lua, index);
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

static _Noreturn void raise_unknown_field(lua_State *lua, const dio_type *type) {
    const char *name = script_push_text(lua, 2, NULL);
    dio_diagnostics faults = {0};
    dio_report_unknown_field(&faults, type, name, DIO_NOWHERE);
    script_raise_if(lua, &faults);
    script_raise(lua, "%s has no field '%s'", type->declared.name, name);
}

// Reads the key at index 2. Returns false if a value of this type can have no such part.
static bool read_step(lua_State *lua, const dio_type *type, step *next) {
    *next = (step){.holder = type};
    if (has_fields(type))
        return (next->field = field_named(lua, type));
    if (type->kind == DIO_LIST) {
        lua_Integer position = lua_type(lua, 2) == LUA_TNUMBER ? lua_tointeger(lua, 2) : 0;
        next->index = position >= 1 && position < UINT32_MAX ? (uint32_t)position - 1 : UINT32_MAX;
        return lua_type(lua, 2) == LUA_TNUMBER;
    }
    next->key = lua_type(lua, 2) == LUA_TSTRING ? script_check_text(lua, 2) : NULL;
    if (next->key && type->kind == DIO_EVENT && strcmp(next->key, "type") == 0)
        next->field = type->fields;
    return next->key;
}

// The view is at index 1, and the key at index 2.
static void push_part(lua_State *lua, const view *self, spot at, const step *next) {
    spot part = unwrap(take_step(at, next, false), false);
    if (!part.value || !script_has_parts(part.type, part.value)) {
        script_push_copy(lua, part.type, part.value);
        return;
    }
    if (self->depth == DIO_MAX_DOCUMENT_DEPTH / 4)
        script_raise(lua, "a view is limited to %d levels inside its component", self->depth);
    view inner = *self;
    inner.field = next->field ? next->field : self->field;
    inner.outer = self;
    inner.depth++;
    push_view(lua, &inner)->from_outer[0] = *next;
    for (int i = 1; i <= 2; i++) {
        lua_pushvalue(lua, i);
        lua_setiuservalue(lua, -2, i);
    }
}

static bool push_vector_method(lua_State *lua, spot at) {
    script_vector vector;
    return script_vector_of(at.type, at.value, &vector) && script_push_vector_method(lua, 2);
}

static int read_any_part(lua_State *lua, const view *self) {
    spot at = locate(lua, self, false);
    step next;
    bool possible = read_step(lua, at.type, &next);
    if (possible)
        push_part(lua, self, at, &next);
    if ((possible && !lua_isnil(lua, -1)) || push_vector_method(lua, at))
        return 1;
    if (!possible && has_fields(at.type) && lua_type(lua, 2) != LUA_TNUMBER)
        raise_unknown_field(lua, at.type);
    if (!possible && at.type->kind == DIO_LIST && !at.any)
        script_raise(lua, "'%s' is a list, so it has no '%s'; use a number, or table.insert and table.remove",
                     self->field->declared.name, script_push_text(lua, 2, NULL));
    return 0;
}

// The commonest view is of a struct that lies in the component itself, so its fields lie at fixed offsets too.
static inline const dio_field *direct_field(lua_State *lua, const view *self) {
    const dio_type *type = self->field->type;
    return !self->outer && is_struct(type) ? field_named(lua, type) : NULL;
}

static bool is_single(const dio_type *type) {
    return type->kind == DIO_REAL && type->size == sizeof(float);
}

static int read_part(lua_State *lua) {
    const view *self = lua_touserdata(lua, 1);
    const dio_field *field = direct_field(lua, self);
    const char *whole = field ? component_of(script_host_of(lua), self, false) : NULL;
    if (!whole)
        return read_any_part(lua, self);
    uint32_t offset = self->offset + field->offset;
    if (is_single(field->type))
        lua_pushnumber(lua, *(const float *)(whole + offset));
    else if (field->type->kind < DIO_VECTOR)
        script_push_copy(lua, field->type, whole + offset);
    else
        push_direct(lua, &(view){SCRIPT_VIEW, offset, self->entity, self->component, field, NULL, 0});
    return 1;
}

// `{}` could have meant a list or a map, so in an `any` it becomes whichever its first key asks for.
static const dio_type *type_for_key(lua_State *lua, spot at, bool numbered) {
    const script_host *host = script_host_of(lua);
    bool empty = at.any && (at.type == host->in_any.list || at.type == host->in_any.map) &&
                 !dio_list_count(*(dio_list *)at.value);
    return !empty ? at.type : numbered ? host->in_any.list : host->in_any.map;
}

// The new part's value, for the caller to release.
static void *convert_part(lua_State *lua, const view *self, const dio_type *type, spot at, const step *next) {
    dio_field field = {.declared.name = next->key ? next->key : self->field->declared.name};
    if (next->field) {
        field = *next->field;
        field.defaults = at.defaults + field.offset;
    } else {
        field.type = type->kind == DIO_EVENT ? type->fields[1].type->element : type->element;
        field.defaults = field.type->defaults;
        script_charge(lua, field.type->size + (next->key ? strlen(next->key) : 0));
    }
    script_check_writable(lua, self->component);
    script_scratch(lua);
    return script_to_value(lua, lua_gettop(lua), self->entity, &field);
}

// Puts the value on top in place. It is converted before anything is touched, so a fault changes nothing.
static void store(lua_State *lua, const view *self, const dio_type *type, const step *next, bool inserting) {
    void *value = convert_part(lua, self, type, locate(lua, self, false), next), *slot;
    spot at = locate(lua, self, true);
    if (type != at.type)
        at = (spot){type, dio_any_set(at.any, type, NULL), NULL, NULL};
    if (next->field && !is_chosen(at, next->field)) {
        dio_value_assign(type, at.value, type->defaults);
        *(int32_t *)at.value = (int32_t)(next->field - type->fields) + 1;
    }
    dio_list *list = (dio_list *)at.value;
    if (next->field)
        slot = at.value + next->field->offset;
    else if (next->key)
        slot = dio_map_edit((dio_map *)entries_of(at).value, entries_of(at).type, next->key);
    else if (inserting || next->index == dio_list_count(*list))
        slot = dio_list_insert(list, type, next->index);
    else
        slot = take_step(at, next, true).value;
    type = next->field ? next->field->type : entries_of(at).type->element;
    dio_value_assign(type, slot, value);
    dio_value_release(type, value);
}

// A scalar that takes the place of its like needs no new block.
static bool overwrite(lua_State *lua, const view *self, spot at, const step *next) {
    spot part = take_step(at, next, false);
    bool in_any = part.value && part.type->kind == DIO_ANY;
    const dio_type *type = in_any ? script_type_in_any(lua, 3) : part.type;
    if (!part.value || (in_any && dio_any_type(*(dio_any *)part.value) != type) || !script_is_scalar_for(lua, 3, type))
        return false;
    script_store_scalar(lua, 3, type, unwrap(take_step(locate(lua, self, true), next, true), true).value);
    return true;
}

static void write_any_part(lua_State *lua, const view *self) {
    spot at = locate(lua, self, false);
    const dio_type *type = type_for_key(lua, at, lua_type(lua, 2) == LUA_TNUMBER);
    const char *name = self->field->declared.name;
    step next;
    if (!read_step(lua, type, &next) && has_fields(type))
        raise_unknown_field(lua, type);
    uint32_t count = type->kind == DIO_LIST ? dio_list_count(*(dio_list *)at.value) : 0;
    if (!next.field && !next.key && type->kind != DIO_LIST)
        script_raise(lua, "a map in '%s' takes only strings as keys, not a %s", name, luaL_typename(lua, 2));
    if (type->kind == DIO_LIST && next.index > count)
        script_raise(lua, "a list in '%s' has %u items, so [%s] cannot be set", name, count,
                     script_push_text(lua, 2, NULL));
    if (overwrite(lua, self, at, &next))
        return;
    if (next.field || !lua_isnil(lua, 3) || next.index + 1 < count)
        store(lua, self, type, &next, false);
    else if (next.key && take_step(at, &next, false).value)
        dio_map_remove((dio_map *)entries_of(locate(lua, self, true)).value, next.key);
    else if (!next.key)
        script_remove_item(lua, next.index + 1);
}

static int write_part(lua_State *lua) {
    const view *self = lua_touserdata(lua, 1);
    const script_host *host = script_host_of(lua);
    script_check_writable(lua, self->component);
    const dio_field *field = direct_field(lua, self);
    bool is_float = field && is_single(field->type) && lua_type(lua, 3) == LUA_TNUMBER;
    double number = is_float ? lua_tonumber(lua, 3) : 0;
    bool fits = is_float ? fabs(number) <= FLT_MAX : field && script_is_scalar_for(lua, 3, field->type);
    char *whole = fits ? component_of(host, self, true) : NULL;
    if (whole && is_float)
        *(float *)(whole + self->offset + field->offset) = (float)number;
    else if (whole)
        script_store_scalar(lua, 3, field->type, whole + self->offset + field->offset);
    else
        write_any_part(lua, self);
    return 0;
}

void script_insert_item(lua_State *lua, lua_Integer position) {
    const view *self = lua_touserdata(lua, 1);
    const dio_type *type = type_for_key(lua, locate(lua, self, false), true);
    luaL_argexpected(lua, type->kind == DIO_LIST, 1, "list");
    store(lua, self, type, &(step){.index = (uint32_t)position - 1}, true);
}

void script_remove_item(lua_State *lua, lua_Integer position) {
    spot at = locate(lua, lua_touserdata(lua, 1), true);
    if (at.type->kind == DIO_LIST)
        dio_list_remove((dio_list *)at.value, (uint32_t)position - 1);
}

static int length(lua_State *lua) {
    spot at = locate(lua, lua_touserdata(lua, 1), false);
    lua_pushinteger(lua, at.type->kind == DIO_LIST ? dio_list_count(*(dio_list *)at.value) : 0);
    return 1;
}

// The upvalues are the view, and the iterator of a table that has its keys.
static int continue_pairs(lua_State *lua) {
    for (;;) {
        lua_settop(lua, 0);
        lua_pushvalue(lua, lua_upvalueindex(2));
        lua_call(lua, 0, 1);
        lua_pushvalue(lua, 1);
        if (lua_isnil(lua, 1) || lua_gettable(lua, lua_upvalueindex(1)) != LUA_TNIL)
            return 2;
    }
}

// In the same order as its copy's, whatever order a map's keys were added in.
static int each_part(lua_State *lua) {
    spot at = locate(lua, lua_touserdata(lua, 1), false);
    lua_settop(lua, 1);
    lua_pushcfunction(lua, script_pairs);
    lua_newtable(lua);
    script_add_parts(lua, at.type, at.value);
    lua_call(lua, 1, 1);
    lua_pushcclosure(lua, continue_pairs, 2);
    return 1;
}

static int to_string(lua_State *lua) {
    const view *self = lua_touserdata(lua, 1);
    spot at = find(script_host_of(lua), self, false);
    script_vector vector;
    if (at.value && script_vector_of(at.type, at.value, &vector))
        return script_vector_text(lua);
    if (!at.value) {
        lua_pushfstring(lua, "view of %s", self->field->declared.name);
        return 1;
    }
    script_host *host = script_host_of(lua);
    dio_node shown = dio_write_value(host->game, at.type, at.value, script_scratch(lua));
    dio_text_truncate(&host->text, 0);
    dio_write_json(&shown, false, &host->text);
    lua_pushstring(lua, host->text.bytes);
    return 1;
}

void script_open_views(lua_State *lua) {
    static const luaL_Reg methods[] = {{"__index", read_part}, {"__newindex", write_part}, {"__len", length},
                                       {"__pairs", each_part}, {"__tostring", to_string},  {0}};
    script_add_metatable(lua, SCRIPT_VIEW_METATABLE, methods);
    script_add_metatable(lua, SCRIPT_VIEW_METATABLE, script_vector_operators);
}
