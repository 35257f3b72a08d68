// The library `picking`: what is at a place on the screen, or along a line.
#include "binding.h"

#include <diorama/picking.h>

#include <string.h>

static const dio_picking_service *picking_of(lua_State *lua) {
    return script_need_service(lua, "picking", "this needs the picking module, which the game was not given");
}

static dio_pick_filter read_filter(lua_State *lua, int index) {
    dio_pick_filter filter = {0};
    if (lua_isnoneornil(lua, index))
        return filter;
    script_detach(lua, index);
    luaL_checktype(lua, index, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "?";
        if (strcmp(key, "with") == 0 && lua_type(lua, -1) == LUA_TSTRING)
            filter.with = script_check_component(lua, lua_tostring(lua, -1));
        else if (strcmp(key, "alpha") == 0 && lua_type(lua, -1) == LUA_TNUMBER)
            filter.alpha = (float)lua_tonumber(lua, -1);
        else if (strcmp(key, "ignore") == 0)
            filter.ignored = script_read_ignored(lua, script_scratch(lua), &filter.ignored_count);
        else if (strcmp(key, "widgets") == 0)
            filter.no_widgets = !lua_toboolean(lua, -1);
        else
            script_raise(lua, "bad option '%s': picking takes ignore, widgets, a name as with, and a number as alpha",
                         key);
    }
    return filter;
}

static dio_picks ask(lua_State *lua, bool along) {
    const dio_picking_service *picking = picking_of(lua);
    dio_vec3 from = script_check_finite_point(lua, 1), to = along ? script_check_finite_point(lua, 2) : from;
    dio_pick_filter filter = read_filter(lua, 2 + along);
    dio_view view = dio_current_view(script_game(lua));
    return along ? picking->along(picking->state, &view, from, to, &filter)
                 : picking->at(picking->state, &view, (dio_vec2){from.x, from.y}, &filter);
}

static void push_pick(lua_State *lua, const dio_pick *pick) {
    script_push_hit(lua, &(dio_hit){pick->entity, pick->point, pick->normal, pick->distance});
    script_push_entity(lua, pick->part);
    lua_setfield(lua, -2, "part");
    lua_pushboolean(lua, pick->widget);
    lua_setfield(lua, -2, "widget");
}

static int push_front(lua_State *lua, dio_picks picks) {
    lua_pushnil(lua);
    if (picks.count)
        push_pick(lua, picks.items);
    return 1;
}

static int push_every(lua_State *lua, dio_picks picks) {
    lua_createtable(lua, (int)picks.count, 0);
    for (uint32_t i = 0; i < picks.count; i++) {
        push_pick(lua, &picks.items[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int at(lua_State *lua) {
    return push_front(lua, ask(lua, false));
}

static int all_at(lua_State *lua) {
    return push_every(lua, ask(lua, false));
}

static int along(lua_State *lua) {
    return push_front(lua, ask(lua, true));
}

static int all_along(lua_State *lua) {
    return push_every(lua, ask(lua, true));
}

static int bounds(lua_State *lua) {
    const dio_picking_service *picking = picking_of(lua);
    dio_view view = dio_current_view(script_game(lua));
    dio_bounds box;
    if (!picking->bounds(picking->state, &view, script_check_living(lua, 1), &box)) {
        lua_pushnil(lua);
        return 1;
    }
    script_push_point(lua, box.least);
    script_push_point(lua, box.most);
    return 2;
}

void script_open_picking(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"all_along", all_along}, {"all_at", all_at}, {"along", along}, {"at", at}, {"bounds", bounds}, {0}};
    script_add_library(lua, "picking", functions);
}
