// Writing through a view.
#include "views.h"

#include <float.h>
#include <math.h>
#include <string.h>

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
    void *value = convert_part(lua, self, type, view_locate(lua, self, false), next), *slot;
    spot at = view_locate(lua, self, true);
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
        slot = view_take_step(at, next, true).value;
    type = next->field ? next->field->type : entries_of(at).type->element;
    dio_value_assign(type, slot, value);
    dio_value_release(type, value);
}

// A scalar that takes the place of its like needs no new block.
static bool overwrite(lua_State *lua, const view *self, spot at, const step *next) {
    spot part = view_take_step(at, next, false);
    bool in_any = part.value && part.type->kind == DIO_ANY;
    const dio_type *type = in_any ? script_type_in_any(lua, 3) : part.type;
    if (!part.value || (in_any && dio_any_type(*(dio_any *)part.value) != type) || !script_is_scalar_for(lua, 3, type))
        return false;
    script_store_scalar(lua, 3, type,
                        view_unwrap(view_take_step(view_locate(lua, self, true), next, true), true).value);
    return true;
}

static void write_any_part(lua_State *lua, const view *self) {
    spot at = view_locate(lua, self, false);
    const dio_type *type = type_for_key(lua, at, lua_type(lua, 2) == LUA_TNUMBER);
    const char *name = self->field->declared.name;
    step next;
    if (!view_read_step(lua, type, &next) && has_fields(type))
        view_raise_unknown_field(lua, type);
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
    else if (next.key && view_take_step(at, &next, false).value)
        dio_map_remove((dio_map *)entries_of(view_locate(lua, self, true)).value, next.key);
    else if (!next.key)
        script_remove_item(lua, next.index + 1);
}

int view_write_part(lua_State *lua) {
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
    const dio_type *type = type_for_key(lua, view_locate(lua, self, false), true);
    luaL_argexpected(lua, type->kind == DIO_LIST, 1, "list");
    store(lua, self, type, &(step){.index = (uint32_t)position - 1}, true);
}

void script_remove_item(lua_State *lua, lua_Integer position) {
    spot at = view_locate(lua, lua_touserdata(lua, 1), true);
    if (at.type->kind == DIO_LIST)
        dio_list_remove((dio_list *)at.value, (uint32_t)position - 1);
}
