// Finding what a view shows, and reading it.
#include "views.h"

#include <diorama/properties.h>

#include <string.h>

spot view_take_step(spot at, const step *next, bool writing) {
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

spot view_unwrap(spot at, bool writing) {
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

static spot find(const script_host *host, const view *self, bool writing) {
    if (self->outer) {
        spot outer = find(host, self->outer, writing);
        return outer.value ? view_unwrap(view_take_step(outer, self->from_outer, writing), writing) : outer;
    }
    char *whole = component_of(host, self, writing);
    if (!whole)
        return (spot){0};
    const char *defaults = self->component->value.defaults;
    return view_unwrap((spot){self->field->type, whole + self->offset, defaults + self->offset, NULL}, writing);
}

static _Noreturn void raise_lost(lua_State *lua, const view *self) {
    const script_host *host = script_host_of(lua);
    if (!dio_alive(host->world, self->entity))
        script_raise(lua, "the entity whose '%s' this was is not there any more", self->component->name);
    if (!dio_get(host->world, self->entity, self->component))
        script_raise(lua, "the entity no longer has the component '%s'", self->component->name);
    script_raise(lua, "this part of '%s' is not there any more", self->component->name);
}

spot view_locate(lua_State *lua, const view *self, bool writing) {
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
    spot at = view_locate(lua, lua_touserdata(lua, index), false);
    *type = at.type;
    return at.value;
}

void script_detach(lua_State *lua, int index) {
    if (script_class_of(lua, index) != SCRIPT_VIEW)
        return;
    index = lua_absindex(lua, index);
    spot at = view_locate(lua, lua_touserdata(lua, index), false);
    script_push_copy(lua, at.type, at.value);
    lua_replace(lua, index);
}

_Noreturn void view_raise_unknown_field(lua_State *lua, const dio_type *type) {
    const char *name = script_push_text(lua, 2, NULL);
    dio_diagnostics faults = {0};
    dio_report_unknown_field(&faults, type, name, DIO_NOWHERE);
    script_raise_if(lua, &faults);
    script_raise(lua, "%s has no field '%s'", type->declared.name, name);
}

bool view_read_step(lua_State *lua, const dio_type *type, step *next) {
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
    spot part = view_unwrap(view_take_step(at, next, false), false);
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
    spot at = view_locate(lua, self, false);
    step next;
    bool possible = view_read_step(lua, at.type, &next);
    if (possible)
        push_part(lua, self, at, &next);
    if ((possible && !lua_isnil(lua, -1)) || push_vector_method(lua, at))
        return 1;
    if (!possible && has_fields(at.type) && lua_type(lua, 2) != LUA_TNUMBER)
        view_raise_unknown_field(lua, at.type);
    if (!possible && at.type->kind == DIO_LIST && !at.any)
        script_raise(lua, "'%s' is a list, so it has no '%s'; use a number, or table.insert and table.remove",
                     self->field->declared.name, script_push_text(lua, 2, NULL));
    return 0;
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

static int length(lua_State *lua) {
    spot at = view_locate(lua, lua_touserdata(lua, 1), false);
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
    spot at = view_locate(lua, lua_touserdata(lua, 1), false);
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
    static const luaL_Reg methods[] = {{"__index", read_part}, {"__newindex", view_write_part}, {"__len", length},
                                       {"__pairs", each_part}, {"__tostring", to_string},       {0}};
    script_add_metatable(lua, SCRIPT_VIEW_METATABLE, methods);
    script_add_metatable(lua, SCRIPT_VIEW_METATABLE, script_vector_operators);
}
