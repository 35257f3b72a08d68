// The library `log`, and `print`.
#include "binding.h"

// The level is upvalue 1.
static int write_line(lua_State *lua) {
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&line, i > 1 ? " " : "");
        script_push_text(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    script_charge(lua, lua_rawlen(lua, -1));
    dio_log(script_host_of(lua)->game, (dio_log_level)lua_tointeger(lua, lua_upvalueindex(1)), "%s",
            lua_tostring(lua, -1));
    return 0;
}

void script_open_log(lua_State *lua) {
    static const char *const names[] = {[DIO_LOG_TRACE] = "trace",
                                        [DIO_LOG_DEBUG] = "debug",
                                        [DIO_LOG_INFO] = "info",
                                        [DIO_LOG_WARN] = "warn",
                                        [DIO_LOG_ERROR] = "error"};
    script_add_library(lua, "log", (const luaL_Reg[]){{0}});
    for (size_t level = 0; level < DIO_COUNT(names); level++) {
        lua_pushinteger(lua, (lua_Integer)level);
        lua_pushcclosure(lua, write_line, 1);
        lua_setfield(lua, -2, names[level]);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_BASE);
    lua_getfield(lua, -2, "info");
    lua_setfield(lua, -2, "print");
}
