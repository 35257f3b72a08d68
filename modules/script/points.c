// Arguments and results that the libraries about places share.
#include "binding.h"

#include <diorama/physics.h>

#include <math.h>

dio_vec3 script_check_point(lua_State *lua, int index) {
    script_vector vector = {0};
    luaL_argexpected(lua, !lua_isnone(lua, index) && script_to_vector(lua, index, &vector), index, "vector");
    return (dio_vec3){(float)vector.parts[0], (float)vector.parts[1], vector.count > 2 ? (float)vector.parts[2] : 0};
}

dio_vec3 script_check_finite_point(lua_State *lua, int index) {
    dio_vec3 point = script_check_point(lua, index);
    luaL_argcheck(lua, isfinite(point.x) && isfinite(point.y) && isfinite(point.z), index, "the point is not finite");
    return point;
}

void script_push_point(lua_State *lua, dio_vec3 point) {
    script_push_vector(lua, (script_vector){.count = 3, .parts = {point.x, point.y, point.z}});
}

void script_push_hit(lua_State *lua, const dio_hit *hit) {
    lua_createtable(lua, 0, 4);
    script_push_entity(lua, hit->entity);
    lua_setfield(lua, -2, "entity");
    script_push_point(lua, hit->point);
    lua_setfield(lua, -2, "point");
    script_push_point(lua, hit->normal);
    lua_setfield(lua, -2, "normal");
    lua_pushnumber(lua, hit->distance);
    lua_setfield(lua, -2, "distance");
}

uint32_t script_make_list(lua_State *lua) {
    script_detach(lua, -1);
    if (!lua_istable(lua, -1)) {
        lua_createtable(lua, 1, 0);
        lua_insert(lua, -2);
        lua_rawseti(lua, -2, 1);
    }
    return (uint32_t)lua_rawlen(lua, -1);
}

const dio_entity *script_read_ignored(lua_State *lua, dio_arena *arena, uint32_t *count) {
    *count = script_make_list(lua);
    dio_entity *entities = dio_arena_allocate(arena, *count * sizeof *entities);
    for (uint32_t i = 0; i < *count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i + 1);
        if (script_class_of(lua, -1) != SCRIPT_ENTITY)
            script_raise(lua, "'ignore' is an entity, or a list of them");
        entities[i] = script_check_entity(lua, -1);
    }
    return entities;
}
