// The libraries `animation`, `camera` and `window`.
#include "binding.h"

#include <diorama/animation.h>
#include <diorama/input.h>
#include <diorama/view.h>

static int play(lua_State *lua) {
    dio_game *game = script_game(lua);
    dio_entity entity = script_check_living(lua, 1);
    const char *clip = script_check_text(lua, 2);
    script_check_writable(lua, dio_schema_component(dio_game_schema(game), "std.animation"));
    script_check_writable(lua, dio_schema_component(dio_game_schema(game), "std.sprite"));
    dio_diagnostics faults = {0};
    dio_play_clip(game, entity, clip, lua_toboolean(lua, 3), &faults);
    return script_finish(lua, &faults);
}

static int push_point(lua_State *lua, dio_vec2 point) {
    script_push_vector(lua, (script_vector){.count = 2, .parts = {point.x, point.y}});
    return 1;
}

static int convert(lua_State *lua, dio_vec2 (*through)(const dio_view *, dio_vec2)) {
    script_vector point;
    luaL_argexpected(lua, script_to_vector(lua, 1, &point), 1, "vector");
    dio_view view = dio_current_view(script_game(lua));
    return push_point(lua, through(&view, (dio_vec2){(float)point.parts[0], (float)point.parts[1]}));
}

static int to_world(lua_State *lua) {
    return convert(lua, dio_screen_to_world);
}

static int to_screen(lua_State *lua) {
    return convert(lua, dio_world_to_screen);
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
    static const luaL_Reg camera[] = {{"current", current}, {"to_screen", to_screen}, {"to_world", to_world}, {0}};
    static const luaL_Reg window[] = {
        {"is_fullscreen", is_fullscreen}, {"set_fullscreen", set_fullscreen}, {"size", size}, {0}};
    script_add_library(lua, "animation", animation);
    script_add_library(lua, "camera", camera);
    script_add_library(lua, "window", window);
}
