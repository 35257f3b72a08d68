// An event as a handler gets it: a table of its data and attributes, with the method `emit`.
#include "binding.h"

#include <diorama/properties.h>

#include <string.h>

int script_send(lua_State *lua, int index, dio_entity to) {
    dio_game *game = script_game(lua);
    const script_host *host = script_host_of(lua);
    dio_event_desc desc = {.type = script_check_text(lua, index), .to = to, .source = host->call->entity};
    script_scratch(lua);
    desc.data = script_to_map(lua, index + 1, SCRIPT_READ_NOW);
    // An entity may tell of its own end, and no reference can start from it then.
    desc.source = dio_alive(host->world, desc.source) ? desc.source : 0;
    desc.source_node = host->call->node_name;
    dio_diagnostics faults = {0};
    if (!to || dio_alive(host->world, to))
        dio_send(game, &desc, &faults);
    return script_finish(lua, &faults);
}

static int emit(lua_State *lua) {
    if (!lua_istable(lua, 1))
        script_raise(lua, "emit is a method: write event:emit(type, data), with a colon");
    return script_send(lua, 2, 0);
}

// Any spelling of a name finds it, as in a file. Of several keys that fold the same, the least is taken.
static int read_folded(lua_State *lua) {
    const char *wanted = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "", *best = NULL;
    if (strcmp(wanted, "emit") == 0) {
        lua_pushcfunction(lua, emit);
        return 1;
    }
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : NULL;
        if (key && dio_same_key(key, wanted) && (!best || strcmp(key, best) < 0))
            best = key;
    }
    lua_pushstring(lua, best);
    lua_rawget(lua, 1);
    return 1;
}

void script_push_event(lua_State *lua, const dio_event *event) {
    if (!event) {
        lua_pushnil(lua);
        return;
    }
    lua_createtable(lua, 0, 4);
    if (dio_any_type(event->data))
        script_add_parts(lua, dio_any_type(event->data), dio_any_value(event->data));
    lua_pushstring(lua, event->type);
    lua_setfield(lua, -2, "type");
    if (event->to) {
        script_push_entity(lua, event->to);
        lua_setfield(lua, -2, "to");
    }
    if (event->source_node) {
        script_push_entity(lua, event->source);
        lua_setfield(lua, -2, "source_entity");
        lua_pushstring(lua, event->source_node);
        lua_setfield(lua, -2, "source_node");
    }
    if (dio_any_type(event->trigger_data)) {
        script_push_copy(lua, dio_any_type(event->trigger_data), dio_any_value(event->trigger_data));
        lua_setfield(lua, -2, "trigger_data");
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_EVENT_METATABLE);
    lua_setmetatable(lua, -2);
}

void script_call_handler(lua_State *lua, const dio_event *event) {
    script_push_event(lua, event);
    script_push_entity(lua, script_host_of(lua)->call->entity);
    lua_call(lua, 2, 0);
}

void script_open_events(lua_State *lua) {
    script_add_metatable(lua, SCRIPT_EVENT_METATABLE, (const luaL_Reg[]){{"__index", read_folded}, {0}});
}
