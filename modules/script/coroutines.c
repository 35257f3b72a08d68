// Coroutines that the time limit can reach. Each has a hook of its own, so the watchdog is told which one runs.
#include "host.h"

// Lua before 5.4.5 does not count the C stack from one closing coroutine into the next.
enum { DEEPEST_CLOSING = 8 };

static lua_State *check_coroutine(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTHREAD);
    return lua_tothread(lua, 1);
}

// Calls upvalue 1, a standard function whose first argument is the coroutine that it runs. The call is protected so
// that control is always seen to come back.
static int run_within(lua_State *lua, bool closing) {
    script_host *host = script_host_of(lua);
    lua_State *coroutine = check_coroutine(lua);
    // This copy keeps the coroutine from being collected for as long as the watchdog could look at it.
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_rotate(lua, 1, 2);
    host->closing_depth += closing;
    atomic_store(&host->running, coroutine);
    int status = lua_pcall(lua, lua_gettop(lua) - 2, LUA_MULTRET, 0);
    atomic_store(&host->running, lua);
    host->closing_depth -= closing;
    script_check_clock(lua);
    return status == LUA_OK ? lua_gettop(lua) - 1 : lua_error(lua);
}

static int resume(lua_State *lua) {
    return run_within(lua, false);
}

// A coroutine that died inside the hook still has hooks off, so nothing could stop its __close methods.
static int close_coroutine(lua_State *lua) {
    lua_State *coroutine = check_coroutine(lua);
    if (script_host_of(lua)->closing_depth == DEEPEST_CLOSING)
        script_raise(lua, "coroutines close each other more than %d deep", DEEPEST_CLOSING);
    if (lua_status(coroutine) <= LUA_YIELD || !lua_gethook(coroutine))
        return run_within(lua, true);
    lua_pushboolean(lua, false);
    lua_pushliteral(lua, "the coroutine has run too long");
    return 2;
}

// The upvalues are `resume`, `close` and the coroutine.
static int resume_wrapped(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, lua_upvalueindex(3));
    lua_rotate(lua, 1, 2);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    if (lua_toboolean(lua, 1))
        return lua_gettop(lua) - 1;
    if (lua_status(lua_tothread(lua, lua_upvalueindex(3))) > LUA_YIELD) {
        lua_pushvalue(lua, lua_upvalueindex(2));
        lua_pushvalue(lua, lua_upvalueindex(3));
        lua_call(lua, 1, 2);
    }
    return lua_error(lua);
}

static int wrap(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_State *coroutine = lua_newthread(lua);
    lua_pushvalue(lua, 1);
    lua_xmove(lua, coroutine, 1);
    lua_pushcclosure(lua, resume_wrapped, 3);
    return 1;
}

// Leaves the new function on the stack.
static void replace(lua_State *lua, int library, const char *name, lua_CFunction function) {
    lua_getfield(lua, library, name);
    lua_pushcclosure(lua, function, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, library, name);
}

void script_secure_coroutines(lua_State *lua) {
    int library = lua_gettop(lua);
    replace(lua, library, "resume", resume);
    replace(lua, library, "close", close_coroutine);
    lua_pushcclosure(lua, wrap, 2);
    lua_setfield(lua, library, "wrap");
}
