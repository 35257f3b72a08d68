// The library `physics`: queries, forces and impulses.
#include "binding.h"

#include <diorama/physics.h>
#include <diorama/shapes.h>

#include <string.h>

static const dio_physics_service *physics_of(lua_State *lua) {
    return script_need_service(lua, "physics", "this needs a physics module, which the game was not given");
}

// A number is about z, as all turning in 2D is.
static dio_vec3 check_turning(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TNUMBER ? (dio_vec3){.z = (float)lua_tonumber(lua, index)}
                                               : script_check_point(lua, index);
}

static void read_mask(lua_State *lua, dio_arena *arena, dio_probe *probe) {
    probe->mask_count = script_make_list(lua);
    const char **names = dio_arena_allocate(arena, probe->mask_count * sizeof *names);
    for (uint32_t i = 0; i < probe->mask_count; i++, lua_pop(lua, 1)) {
        if (lua_rawgeti(lua, -1, i + 1) != LUA_TSTRING)
            script_raise(lua, "'mask' is a layer's name, or a list of them");
        names[i] = dio_arena_format(arena, "%s", lua_tostring(lua, -1));
    }
    probe->mask = names;
}

static void read_options(lua_State *lua, int index, dio_probe *probe) {
    dio_arena *arena = script_scratch(lua);
    if (lua_isnoneornil(lua, index))
        return;
    luaL_checktype(lua, index, LUA_TTABLE);
    script_detach(lua, index);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "?";
        if (strcmp(key, "mask") == 0)
            read_mask(lua, arena, probe);
        else if (strcmp(key, "ignore") == 0)
            probe->ignored = script_read_ignored(lua, arena, &probe->ignored_count);
        else if (strcmp(key, "regions") == 0)
            probe->regions = lua_toboolean(lua, -1);
        else if (strcmp(key, "rotation") == 0)
            probe->rotation = check_turning(lua, lua_gettop(lua));
        else
            script_raise(lua, "bad option '%s': a query takes mask, ignore, regions and rotation", key);
    }
}

static const dio_type *shape_type(lua_State *lua) {
    return dio_schema_type(dio_game_schema(script_game(lua)), "std.shape");
}

// The caller releases it.
static dio_shape *check_shape(lua_State *lua, int index) {
    const dio_type *type = shape_type(lua), *shown = NULL;
    const void *viewed = script_class_of(lua, index) == SCRIPT_VIEW ? script_view_value(lua, index, &shown) : NULL;
    if (shown == type) {
        dio_shape *shape = dio_arena_allocate(&script_host_of(lua)->scratch, sizeof *shape);
        dio_value_copy(type, shape, viewed);
        return shape;
    }
    return script_to_value(lua, index, 0,
                           &(dio_field){.declared.name = "shape", .type = type, .defaults = type->defaults});
}

// The arguments are a shape if `shaped`, a place, where to if it moves, and options.
static dio_hits ask(lua_State *lua, bool shaped, bool moves) {
    const dio_physics_service *physics = physics_of(lua);
    dio_probe probe = {.position = script_check_point(lua, 1 + shaped)};
    dio_vec3 to = moves ? script_check_point(lua, 2 + shaped) : probe.position;
    read_options(lua, 2 + shaped + moves, &probe);
    dio_shape *shape = shaped ? check_shape(lua, 1) : NULL;
    probe.shape = shape;
    dio_hits hits = {0};
    dio_diagnostics faults = {0};
    if (moves)
        physics->cast(physics->state, &probe, to, &hits, &faults);
    else
        physics->overlap(physics->state, &probe, &hits, &faults);
    if (shape)
        dio_value_release(shape_type(lua), shape);
    script_raise_if(lua, &faults);
    return hits;
}

static void push_entity(lua_State *lua, const dio_hit *hit) {
    script_push_entity(lua, hit->entity);
}

static int push_first(lua_State *lua, dio_hits hits) {
    if (hits.count)
        script_push_hit(lua, hits.items);
    else
        lua_pushnil(lua);
    return 1;
}

static int push_all(lua_State *lua, dio_hits hits, void (*push)(lua_State *, const dio_hit *)) {
    lua_createtable(lua, (int)hits.count, 0);
    for (uint32_t i = 0; i < hits.count; i++) {
        push(lua, &hits.items[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int cast_ray(lua_State *lua) {
    return push_first(lua, ask(lua, false, true));
}

static int cast_ray_all(lua_State *lua) {
    return push_all(lua, ask(lua, false, true), script_push_hit);
}

static int cast_shape(lua_State *lua) {
    return push_first(lua, ask(lua, true, true));
}

static int at_point(lua_State *lua) {
    return push_all(lua, ask(lua, false, false), push_entity);
}

static int in_shape(lua_State *lua) {
    return push_all(lua, ask(lua, true, false), push_entity);
}

static int outline(lua_State *lua) {
    dio_arena *arena = script_scratch(lua); // before the shape is in it, since asking for it empties it
    dio_shape *shape = check_shape(lua, 1);
    dio_polygon found = dio_shape_outline(shape, arena);
    lua_createtable(lua, (int)found.count, 0);
    for (uint32_t i = 0; i < found.count; i++) {
        script_push_point(lua, (dio_vec3){found.points[i].x, found.points[i].y, 0});
        lua_rawseti(lua, -2, i + 1);
    }
    dio_value_release(shape_type(lua), shape);
    return 1;
}

// A force or a torque is an impulse for as long as one of the entity's ticks.
static int push_body(lua_State *lua, bool angular, bool lasting) {
    const dio_physics_service *physics = physics_of(lua);
    dio_game *game = script_game(lua);
    dio_entity entity = script_check_living(lua, 1);
    script_check_writable(lua, dio_schema_component(dio_game_schema(game), "std.dynamic-body"));
    float seconds = lasting ? dio_time_scale(game, entity) / DIO_TICKS_PER_SECOND : 1;
    dio_vec3 given = angular ? check_turning(lua, 2) : script_check_point(lua, 2);
    dio_vec3 impulse = {given.x * seconds, given.y * seconds, given.z * seconds};
    bool placed = !angular && !lua_isnoneornil(lua, 3);
    dio_vec3 at = placed ? script_check_point(lua, 3) : (dio_vec3){0};
    dio_diagnostics faults = {0};
    if (angular)
        physics->apply_angular_impulse(physics->state, entity, impulse, &faults);
    else
        physics->apply_impulse(physics->state, entity, impulse, placed ? &at : NULL, &faults);
    return script_finish(lua, &faults);
}

static int apply_impulse(lua_State *lua) {
    return push_body(lua, false, false);
}

static int apply_force(lua_State *lua) {
    return push_body(lua, false, true);
}

static int apply_angular_impulse(lua_State *lua) {
    return push_body(lua, true, false);
}

static int apply_torque(lua_State *lua) {
    return push_body(lua, true, true);
}

void script_open_physics(lua_State *lua) {
    static const luaL_Reg functions[] = {{"apply_angular_impulse", apply_angular_impulse},
                                         {"apply_force", apply_force},
                                         {"apply_impulse", apply_impulse},
                                         {"apply_torque", apply_torque},
                                         {"at_point", at_point},
                                         {"cast_ray", cast_ray},
                                         {"cast_ray_all", cast_ray_all},
                                         {"cast_shape", cast_shape},
                                         {"in_shape", in_shape},
                                         {"outline", outline},
                                         {0}};
    script_add_library(lua, "physics", functions);
}
