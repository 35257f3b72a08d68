// The library `gui`: translations, and what the layout has made of an entity.
#include "binding.h"

#include <diorama/gui.h>

static const dio_gui_service *check_gui(lua_State *lua) {
    return script_need_service(lua, "gui", "this game runs without the GUI");
}

static dio_widget_report describe(lua_State *lua) {
    const dio_gui_service *gui = check_gui(lua);
    dio_entity entity = script_check_living(lua, 1);
    return gui->describe(gui->state, entity, script_scratch(lua));
}

static void push_pair(lua_State *lua, float x, float y) {
    script_push_vector(lua, (script_vector){.count = 2, .parts = {x, y}});
}

static int text(lua_State *lua) {
    lua_pushstring(lua, describe(lua).text);
    return 1;
}

static int has_focus(lua_State *lua) {
    lua_pushboolean(lua, describe(lua).focused);
    return 1;
}

static int box(lua_State *lua) {
    dio_widget_report seen = describe(lua);
    if (!seen.on_screen) {
        lua_pushnil(lua);
        return 1;
    }
    push_pair(lua, seen.box.x, seen.box.y);
    push_pair(lua, seen.box.width, seen.box.height);
    return 2;
}

static int pointer(lua_State *lua) {
    dio_widget_report seen = describe(lua);
    if (seen.on_screen)
        push_pair(lua, seen.pointer.x, seen.pointer.y);
    else
        lua_pushnil(lua);
    return 1;
}

static int translate(lua_State *lua) {
    const dio_gui_service *gui = check_gui(lua);
    lua_pushstring(lua, gui->translate(gui->state, script_check_text(lua, 1)));
    return 1;
}

static int languages(lua_State *lua) {
    const dio_gui_service *gui = check_gui(lua);
    lua_newtable(lua);
    for (uint32_t i = 0; gui->language_at(gui->state, i); i++) {
        lua_pushstring(lua, gui->language_at(gui->state, i));
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

void script_open_gui(lua_State *lua) {
    static const luaL_Reg functions[] = {{"box", box},
                                         {"has_focus", has_focus},
                                         {"languages", languages},
                                         {"pointer", pointer},
                                         {"text", text},
                                         {"translate", translate},
                                         {0}};
    script_add_library(lua, "gui", functions);
}
