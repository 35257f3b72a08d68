// The library `input`: actions, contexts and bindings.
#include "binding.h"

#include <diorama/input.h>

static const dio_action *check_action(lua_State *lua) {
    dio_diagnostics faults = {0};
    const dio_action *action = dio_find_action(script_game(lua), script_check_text(lua, 1), &faults);
    script_raise_if(lua, &faults);
    return action;
}

static int value(lua_State *lua) {
    const dio_action *action = check_action(lua);
    if (action->type == DIO_STICK || action->type == DIO_TOUCH)
        script_push_vector(lua, (script_vector){.count = 2, .parts = {action->value.x, action->value.y}});
    else
        lua_pushnumber(lua, action->value.x);
    return 1;
}

static int pressed(lua_State *lua) {
    lua_pushboolean(lua, check_action(lua)->pressed);
    return 1;
}

static int just_pressed(lua_State *lua) {
    lua_pushboolean(lua, check_action(lua)->just_pressed);
    return 1;
}

static int just_released(lua_State *lua) {
    lua_pushboolean(lua, check_action(lua)->just_released);
    return 1;
}

static int control(lua_State *lua) {
    lua_pushnumber(lua, dio_control_value(script_game(lua), script_check_text(lua, 1)));
    return 1;
}

static int actions(lua_State *lua) {
    const dio_game *game = script_game(lua);
    lua_newtable(lua);
    for (uint32_t i = 0; dio_action_at(game, i); i++) {
        lua_pushstring(lua, dio_action_at(game, i)->name);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int push_context(lua_State *lua) {
    dio_diagnostics faults = {0};
    dio_push_context(script_game(lua), script_check_text(lua, 1), &faults);
    return script_finish(lua, &faults);
}

static int pop_context(lua_State *lua) {
    lua_pushboolean(lua, dio_pop_context(script_game(lua), script_check_text(lua, 1)));
    return 1;
}

static int bindings(lua_State *lua) {
    dio_diagnostics faults = {0};
    const dio_node *bound = dio_action_bindings(script_game(lua), script_check_text(lua, 1), &faults);
    script_raise_if(lua, &faults);
    script_push_node(lua, bound);
    return 1;
}

static int bind(lua_State *lua) {
    static const dio_node none = {.kind = DIO_NODE_LIST};
    const char *action = check_action(lua)->name;
    script_scratch(lua);
    const dio_node *controls = lua_isnoneornil(lua, 2) ? NULL : script_to_node(lua, 2, SCRIPT_KEPT);
    bool empty = controls && controls->kind == DIO_NODE_MAP && !controls->count;
    dio_diagnostics faults = {0};
    dio_bind_action(script_game(lua), action, empty ? &none : controls, &faults);
    return script_finish(lua, &faults);
}

void script_open_input(lua_State *lua) {
    static const luaL_Reg functions[] = {{"actions", actions},
                                         {"bind", bind},
                                         {"bindings", bindings},
                                         {"control", control},
                                         {"just_pressed", just_pressed},
                                         {"just_released", just_released},
                                         {"pop_context", pop_context},
                                         {"pressed", pressed},
                                         {"push_context", push_context},
                                         {"value", value},
                                         {0}};
    script_add_library(lua, "input", functions);
}
