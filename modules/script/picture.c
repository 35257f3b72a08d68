// The libraries `animation`, `camera` and `window`.
#include "binding.h"

#include <diorama/animation.h>
#include <diorama/input.h>
#include <diorama/models.h>
#include <diorama/vectors.h>
#include <diorama/view.h>

static int play(lua_State *lua) {
    dio_game *game = script_game(lua);
    dio_entity entity = script_check_living(lua, 1);
    const char *clip = script_check_text(lua, 2);
    const dio_component *of_model = script_check_component(lua, "std.model-animation");
    dio_models *models = dio_find_service(game, "models");
    dio_diagnostics faults = {0};
    if (models && dio_get(dio_game_world(game), entity, of_model)) {
        script_check_writable(lua, of_model);
        dio_play_model_clip(models, entity, clip, lua_toboolean(lua, 3), &faults);
        return script_finish(lua, &faults);
    }
    script_check_writable(lua, dio_schema_component(dio_game_schema(game), "std.animation"));
    script_check_writable(lua, dio_schema_component(dio_game_schema(game), "std.sprite"));
    dio_play_clip(game, entity, clip, lua_toboolean(lua, 3), &faults);
    return script_finish(lua, &faults);
}

static int push_point(lua_State *lua, dio_vec2 point) {
    script_push_vector(lua, (script_vector){.count = 2, .parts = {point.x, point.y}});
    return 1;
}

static int push_place(lua_State *lua, dio_vec3 place) {
    script_push_vector(lua, (script_vector){.count = 3, .parts = {place.x, place.y, place.z}});
    return 1;
}

static dio_vec3 check_place(lua_State *lua, int index) {
    script_vector place = {0};
    luaL_argexpected(lua, script_to_vector(lua, index, &place), index, "vector");
    return (dio_vec3){(float)place.parts[0], (float)place.parts[1], place.count > 2 ? (float)place.parts[2] : 0};
}

static int to_world(lua_State *lua) {
    dio_vec3 point = check_place(lua, 1);
    dio_view view = dio_current_view(script_game(lua));
    return push_point(lua, dio_screen_to_world(&view, (dio_vec2){point.x, point.y}));
}

static int to_screen(lua_State *lua) {
    dio_view view = dio_current_view(script_game(lua));
    dio_vec3 shown = dio_project(&view, check_place(lua, 1));
    push_point(lua, (dio_vec2){shown.x, shown.y});
    if (view.camera.projection == DIO_FLAT)
        return 1;
    lua_pushnumber(lua, shown.z);
    return 2;
}

static dio_ray check_ray(lua_State *lua) {
    dio_vec3 point = check_place(lua, 1);
    dio_view view = dio_current_view(script_game(lua));
    return dio_screen_ray(&view, (dio_vec2){point.x, point.y});
}

static int ray(lua_State *lua) {
    dio_ray sight = check_ray(lua);
    return push_place(lua, sight.origin) + push_place(lua, sight.direction);
}

static int to_ground(lua_State *lua) {
    dio_ray sight = check_ray(lua);
    float height = (float)luaL_optnumber(lua, 2, 0), distance = (height - sight.origin.y) / sight.direction.y;
    dio_vec3 met = dio_vec3_along(sight.origin, sight.direction, distance);
    if (distance >= 0 && isfinite(distance))
        return push_place(lua, (dio_vec3){met.x, height, met.z});
    lua_pushnil(lua);
    return 1;
}

static int aim(lua_State *lua) {
    dio_game *game = script_game(lua);
    dio_entity entity = script_check_living(lua, 1);
    script_check_writable(lua, dio_schema_component(dio_game_schema(game), "std.transform"));
    dio_aim(game, entity, check_place(lua, 2));
    return 0;
}

static int current(lua_State *lua) {
    script_push_entity(lua, dio_current_camera(script_game(lua)));
    return 1;
}

static int size(lua_State *lua) {
    return push_point(lua, dio_window_size(script_game(lua)));
}

static int is_fullscreen(lua_State *lua) {
    lua_pushboolean(lua, dio_game_config(script_game(lua))->fullscreen);
    return 1;
}

static int set_fullscreen(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TBOOLEAN);
    dio_set_fullscreen(script_game(lua), lua_toboolean(lua, 1));
    return 0;
}

void script_open_picture(lua_State *lua) {
    static const luaL_Reg animation[] = {{"play", play}, {0}};
    static const luaL_Reg camera[] = {{"aim", aim},
                                      {"current", current},
                                      {"ray", ray},
                                      {"to_ground", to_ground},
                                      {"to_screen", to_screen},
                                      {"to_world", to_world},
                                      {0}};
    static const luaL_Reg window[] = {
        {"is_fullscreen", is_fullscreen}, {"set_fullscreen", set_fullscreen}, {"size", size}, {0}};
    script_add_library(lua, "animation", animation);
    script_add_library(lua, "camera", camera);
    script_add_library(lua, "window", window);
}
