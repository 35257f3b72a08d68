// The library `navigation`: paths, and where one can stand.
#include "binding.h"

#include <diorama/navigation.h>

#include <math.h>
#include <string.h>

static const dio_navigation_service *navigation_of(lua_State *lua) {
    return script_need_service(lua, "navigation", "this needs the navigation module, which the game was not given");
}

static float read_size(lua_State *lua, const char *key) {
    float size = lua_type(lua, -1) == LUA_TNUMBER ? (float)lua_tonumber(lua, -1) : -1;
    if (!(size >= 0 && isfinite(size)))
        script_raise(lua, "a walker's '%s' is a number that is not negative", key);
    return size;
}

static dio_entity read_entity(lua_State *lua, const char *key) {
    if (script_class_of(lua, -1) != SCRIPT_ENTITY)
        script_raise(lua, "a walker's '%s' is an entity", key);
    return script_check_entity(lua, -1);
}

static dio_walker read_walker(lua_State *lua, int index) {
    dio_walker walker = DIO_DEFAULT_WALKER;
    if (lua_isnoneornil(lua, index))
        return walker;
    script_detach(lua, index);
    luaL_checktype(lua, index, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "?";
        if (strcmp(key, "radius") == 0)
            walker.radius = read_size(lua, key);
        else if (strcmp(key, "step") == 0)
            walker.step = read_size(lua, key);
        else if (strcmp(key, "height") == 0)
            walker.height = read_size(lua, key);
        else if (strcmp(key, "within") == 0)
            walker.within = read_entity(lua, key);
        else if (strcmp(key, "ignore") == 0)
            walker.ignore = read_entity(lua, key);
        else
            script_raise(lua, "bad option '%s': a walker has radius, step, height, within and ignore", key);
    }
    return walker;
}

static void push_waypoint(lua_State *lua, const dio_waypoint *point) {
    lua_createtable(lua, 0, 3);
    script_push_point(lua, point->position);
    lua_setfield(lua, -2, "position");
    script_push_entity(lua, point->area);
    lua_setfield(lua, -2, "area");
    script_push_entity(lua, point->link);
    lua_setfield(lua, -2, "link");
}

static int find_path(lua_State *lua) {
    const dio_navigation_service *navigation = navigation_of(lua);
    dio_vec3 from = script_check_finite_point(lua, 1), to = script_check_finite_point(lua, 2);
    dio_walker walker = read_walker(lua, 3);
    dio_walking_path route;
    if (!navigation->find_path(navigation->state, &walker, from, to, &route)) {
        lua_pushnil(lua);
        return 1;
    }
    lua_createtable(lua, 0, 4);
    lua_createtable(lua, (int)route.count, 0);
    for (uint32_t i = 0; i < route.count; i++) {
        push_waypoint(lua, &route.points[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, "points");
    lua_pushboolean(lua, route.reached);
    lua_setfield(lua, -2, "reached");
    lua_pushnumber(lua, route.length);
    lua_setfield(lua, -2, "length");
    lua_pushnumber(lua, route.cost);
    lua_setfield(lua, -2, "cost");
    return 1;
}

static int area_at(lua_State *lua) {
    const dio_navigation_service *navigation = navigation_of(lua);
    dio_vec3 point = script_check_finite_point(lua, 1);
    dio_walker walker = read_walker(lua, 2);
    script_push_entity(lua, navigation->area_at(navigation->state, &walker, point));
    return 1;
}

static int nearest(lua_State *lua) {
    const dio_navigation_service *navigation = navigation_of(lua);
    dio_vec3 point = script_check_finite_point(lua, 1);
    dio_walker walker = read_walker(lua, 2);
    dio_waypoint found;
    if (!navigation->nearest(navigation->state, &walker, point, &found)) {
        lua_pushnil(lua);
        return 1;
    }
    script_push_point(lua, found.position);
    script_push_entity(lua, found.area);
    return 2;
}

void script_open_navigation(lua_State *lua) {
    static const luaL_Reg functions[] = {{"area_at", area_at}, {"find_path", find_path}, {"nearest", nearest}, {0}};
    script_add_library(lua, "navigation", functions);
}
