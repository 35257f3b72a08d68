// The library `scene`.
#include "binding.h"

#include <diorama/scenes.h>

typedef bool scene_opener(dio_game *game, const char *name, const dio_node *parameters, dio_diagnostics *diagnostics);

static int open_scene(lua_State *lua, scene_opener *open) {
    dio_game *game = script_game(lua);
    const char *name = script_check_text(lua, 1);
    script_scratch(lua);
    const dio_node *parameters = script_to_map(lua, 2, SCRIPT_KEPT);
    dio_diagnostics faults = {0};
    open(game, name, parameters, &faults);
    return script_finish(lua, &faults);
}

static int change(lua_State *lua) {
    return open_scene(lua, dio_change_scene);
}

static int load(lua_State *lua) {
    return open_scene(lua, dio_load_scene);
}

static int unload(lua_State *lua) {
    dio_diagnostics faults = {0};
    dio_unload_scene(script_game(lua), script_check_text(lua, 1), &faults);
    return script_finish(lua, &faults);
}

static int current(lua_State *lua) {
    script_push_entity(lua, dio_current_scene(script_game(lua)));
    return 1;
}

static int of(lua_State *lua) {
    script_push_entity(lua, dio_scene_of(script_game(lua), script_check_entity(lua, 1)));
    return 1;
}

static int attributes(lua_State *lua) {
    dio_game *game = script_game(lua);
    dio_entity entity = script_optional_entity(lua, 1);
    script_push_node(lua, dio_scene_attributes(game, entity ? dio_scene_of(game, entity) : dio_current_scene(game)));
    if (lua_isnil(lua, -1))
        lua_newtable(lua);
    return 1;
}

void script_open_scenes(lua_State *lua) {
    static const luaL_Reg functions[] = {{"attributes", attributes},
                                         {"change", change},
                                         {"current", current},
                                         {"load", load},
                                         {"of", of},
                                         {"unload", unload},
                                         {0}};
    script_add_library(lua, "scene", functions);
}
