// The globals that every script starts with. Only what is listed here can be reached, so there is no way to the
// operating system, to files, to bytecode, to the debug library or to the collector.
#include "binding.h"

#include <lualib.h>

const char *script_push_text(lua_State *lua, int index, size_t *length) {
    index = lua_absindex(lua, index);
    int type = lua_type(lua, index);
    if (type != LUA_TTABLE && type != LUA_TFUNCTION && type != LUA_TTHREAD)
        return luaL_tolstring(lua, index, length);
    if (luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL) {
        lua_pop(lua, 1);
        return luaL_tolstring(lua, index, length);
    }
    lua_pushstring(lua, lua_typename(lua, type));
    return lua_tolstring(lua, -1, length);
}

static int to_string(lua_State *lua) {
    luaL_checkany(lua, 1);
    script_push_text(lua, 1, NULL);
    return 1;
}

static int refuse_write(lua_State *lua) {
    return luaL_error(lua, lua_tostring(lua, lua_upvalueindex(1)), script_push_text(lua, 2, NULL));
}

static int pairs_behind(lua_State *lua) {
    lua_settop(lua, 0);
    lua_pushvalue(lua, lua_upvalueindex(1));
    return script_pairs(lua);
}

void script_guard(lua_State *lua, int index, const char *refusal) {
    index = lua_absindex(lua, index);
    lua_createtable(lua, 0, 4);
    lua_pushvalue(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_pushvalue(lua, -2);
    lua_pushcclosure(lua, pairs_behind, 1);
    lua_setfield(lua, -2, "__pairs");
    lua_pushstring(lua, refusal);
    lua_pushcclosure(lua, refuse_write, 1);
    lua_setfield(lua, -2, "__newindex");
    lua_pushliteral(lua, "read-only");
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, index);
    lua_pop(lua, 1);
}

// Leaves the table on the stack.
static void publish(lua_State *lua, const char *name) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_BASE);
    lua_newtable(lua);
    lua_pushvalue(lua, -3);
    script_guard(lua, -2, "cannot set '%s': every script shares this library, so it is read-only");
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

void script_add_library(lua_State *lua, const char *name, const luaL_Reg *functions) {
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
    publish(lua, name);
}

void script_add_global(lua_State *lua, const char *name, lua_CFunction function) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_BASE);
    lua_pushcfunction(lua, function);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

void script_add_metatable(lua_State *lua, enum script_registry index, const luaL_Reg *methods) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, index);
    luaL_setfuncs(lua, methods, 0);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 1);
}

static int raw_set(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checkany(lua, 3);
    bool guarded = luaL_getmetafield(lua, 1, "__newindex") != LUA_TNIL && lua_tocfunction(lua, -1) == refuse_write;
    lua_settop(lua, 3);
    (guarded ? lua_settable : lua_rawset)(lua, 1);
    return 1;
}

// A finalizer runs with hooks off, and both it and a weak table would show a script when the collector runs.
static int set_metatable(lua_State *lua) {
    static const char *const refused[] = {"__gc", "__mode"};
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    for (size_t i = 0; lua_istable(lua, 2) && i < DIO_COUNT(refused); i++) {
        lua_pushstring(lua, refused[i]);
        if (lua_rawget(lua, 2) != LUA_TNIL)
            script_raise(lua, "a metatable cannot have %s, since play must not depend on the collector", refused[i]);
    }
    if (luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL)
        script_raise(lua, "cannot change a protected metatable");
    lua_settop(lua, 2);
    lua_setmetatable(lua, 1);
    return 1;
}

// For the error that stops an overdue call, a handler would run inside the hook, where no hook can stop it.
static int handle_unless_overdue(lua_State *lua) {
    if (!script_overdue(script_host_of(lua))) {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_insert(lua, 1);
        lua_call(lua, lua_gettop(lua) - 1, 1);
    }
    return 1;
}

// Upvalue 1 is the standard xpcall. It has none of its own, so it can run in this frame, and can still yield.
static int guarded_xpcall(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, handle_unless_overdue, 1);
    lua_replace(lua, 2);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static int copy(lua_State *lua) {
    luaL_checkany(lua, 1);
    lua_settop(lua, 1);
    if (script_class_of(lua, 1) == SCRIPT_VECTOR)
        script_push_vector(lua, *(script_vector *)lua_touserdata(lua, 1));
    else
        script_detach(lua, 1);
    return 1;
}

static void open_base(lua_State *lua) {
    static const char *const kept[] = {"_VERSION", "assert", "error",  "getmetatable", "ipairs",   "pcall",
                                       "rawequal", "rawget", "rawlen", "select",       "tonumber", "type"};
    static const luaL_Reg own[] = {{"copy", copy},
                                   {"next", script_next},
                                   {"pairs", script_pairs},
                                   {"rawset", raw_set},
                                   {"require", script_require},
                                   {"setmetatable", set_metatable},
                                   {"tostring", to_string},
                                   {0}};
    luaL_requiref(lua, LUA_GNAME, luaopen_base, false);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_BASE);
    for (size_t i = 0; i < DIO_COUNT(kept); i++) {
        lua_getfield(lua, -2, kept[i]);
        lua_setfield(lua, -2, kept[i]);
    }
    luaL_setfuncs(lua, own, 0);
    lua_getfield(lua, -2, "xpcall");
    lua_pushcclosure(lua, guarded_xpcall, 1);
    lua_setfield(lua, -2, "xpcall");
}

static void open_standard_libraries(lua_State *lua) {
    static const struct {
        const char *name;
        lua_CFunction open;
        void (*secure)(lua_State *lua);
    } libraries[] = {{LUA_COLIBNAME, luaopen_coroutine, script_secure_coroutines},
                     {LUA_MATHLIBNAME, luaopen_math, script_secure_math},
                     {LUA_STRLIBNAME, luaopen_string, script_secure_strings},
                     {LUA_TABLIBNAME, luaopen_table, script_secure_tables},
                     {LUA_UTF8LIBNAME, luaopen_utf8, NULL}};
    for (size_t i = 0; i < DIO_COUNT(libraries); i++) {
        lua_pushcfunction(lua, libraries[i].open);
        lua_call(lua, 0, 1);
        if (libraries[i].secure)
            libraries[i].secure(lua);
        publish(lua, libraries[i].name);
    }
}

static void make_weak(lua_State *lua, enum script_registry index, const char *mode) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, index);
    lua_createtable(lua, 0, 1);
    lua_pushstring(lua, mode);
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

void script_open_sandbox(lua_State *lua) {
    static void (*const parts[])(lua_State *) = {
        open_base,           open_standard_libraries, script_open_entities, script_open_views, script_open_vectors,
        script_open_events,  script_open_game,        script_open_scenes,   script_open_input, script_open_gui,
        script_open_random,  script_open_log,         script_open_picture,  script_open_draw,  script_open_sound,
        script_open_tiles,   script_open_models,      script_open_physics,  script_open_saves, script_open_navigation,
        script_open_picking,
    };
    // Taking the indices from luaL_ref keeps it from handing them out again.
    for (int taken = 0; taken < SCRIPT_REGISTRY_END - 1;) {
        lua_newtable(lua);
        taken = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    make_weak(lua, SCRIPT_ENTITIES, "v");
    make_weak(lua, SCRIPT_EXPRESSIONS, "v");
    make_weak(lua, SCRIPT_TRAVERSALS, "k");
    for (size_t i = 0; i < DIO_COUNT(parts); i++) {
        parts[i](lua);
        lua_settop(lua, 0);
    }
}
