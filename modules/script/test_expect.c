// `expect`, which compares values part by part and says where they differ.
#include "testing.h"

#include <math.h>

enum { DEEPEST_COMPARISON = 64, DEEPEST_DESCRIPTION = 3, MOST_DESCRIBED_PARTS = 12 };

static const char *describe(lua_State *lua, int index, int depth);

static const char *describe_table(lua_State *lua, int index, int depth) {
    dio_arena *scratch = &script_host_of(lua)->scratch;
    const char *text = "";
    lua_Integer count = script_push_sorted_keys(lua, index);
    int keys = lua_gettop(lua);
    for (lua_Integer i = 1; i <= count && i <= MOST_DESCRIBED_PARTS; i++) {
        bool named = lua_rawgeti(lua, keys, i) == LUA_TSTRING;
        const char *key = named ? dio_arena_format(scratch, "%.40s = ", lua_tostring(lua, -1))
                          : lua_tointeger(lua, -1) == i
                              ? ""
                              : dio_arena_format(scratch, "[%s] = ", describe(lua, keys + 1, depth + 1));
        lua_rawget(lua, index);
        text = dio_arena_format(scratch, "%s%s%s%s", text, i > 1 ? ", " : "", key, describe(lua, keys + 1, depth + 1));
        lua_settop(lua, keys);
    }
    return dio_arena_format(scratch, "{%s%s}", text, count > MOST_DESCRIBED_PARTS ? ", ..." : "");
}

// The text is in the scratch arena, whose floor the caller raises over it, since a __tostring may use the API.
static const char *describe(lua_State *lua, int index, int depth) {
    script_host *host = script_host_of(lua);
    luaL_checkstack(lua, 8, NULL);
    int top = lua_gettop(lua);
    host->call->scratch_floor = host->scratch;
    const char *text;
    if (lua_istable(lua, index))
        text = depth < DEEPEST_DESCRIPTION ? describe_table(lua, index, depth) : "{...}";
    else if (lua_type(lua, index) == LUA_TNUMBER && !lua_isinteger(lua, index))
        text = dio_arena_format(&host->scratch, "%.7g", lua_tonumber(lua, index));
    else
        text = dio_arena_format(&host->scratch, lua_type(lua, index) == LUA_TSTRING ? "\"%.200s\"" : "%.200s",
                                script_push_text(lua, index, NULL));
    host->call->scratch_floor = host->scratch;
    lua_settop(lua, top);
    return text;
}

// Components hold single floats, which are good for seven digits.
static bool is_near(lua_State *lua, int actual, int expected, double tolerance) {
    if (tolerance < 0 && lua_isinteger(lua, actual) && lua_isinteger(lua, expected))
        return lua_rawequal(lua, actual, expected);
    double one = lua_tonumber(lua, actual), other = lua_tonumber(lua, expected);
    return one == other ||
           fabs(one - other) <= (tolerance < 0 ? fmax(1e-4, fmin(fabs(one), fabs(other)) * 1e-6) : tolerance);
}

// A vector becomes a table with both its names and its numbers, so that either can be expected of it.
static void spread_vector(lua_State *lua, int index, bool both_ways) {
    script_vector vector = *(script_vector *)lua_touserdata(lua, index);
    lua_newtable(lua);
    for (int i = 0; i < vector.count; i++) {
        lua_pushnumber(lua, vector.parts[i]);
        lua_setfield(lua, -2, (char[]){"xyzw"[i], 0});
        if (both_ways) {
            lua_pushnumber(lua, vector.parts[i]);
            lua_rawseti(lua, -2, i + 1);
        }
    }
}

static bool compare(lua_State *lua, double tolerance, int depth);

// The two tables are at `actual` and after it.
static bool compare_parts(lua_State *lua, int actual, double tolerance, int depth) {
    for (lua_Integer i = 1, count = script_push_sorted_keys(lua, actual + 1); i <= count; i++) {
        int keys = lua_gettop(lua);
        lua_rawgeti(lua, keys, i);
        for (int table = actual; table <= actual + 1; table++) {
            lua_pushvalue(lua, keys + 1);
            lua_rawget(lua, table);
        }
        if (!compare(lua, tolerance, depth + 1)) {
            bool named = lua_type(lua, keys + 1) == LUA_TSTRING;
            lua_pushfstring(lua, named ? ".%s" : "[%s]",
                            named ? lua_tostring(lua, keys + 1) : describe(lua, keys + 1, 0));
            lua_insert(lua, -2);
            lua_concat(lua, 2);
            return false;
        }
        lua_settop(lua, keys);
    }
    return true;
}

// Compares the actual value and the expected one on top. If they differ, it pushes "PATH: expected...".
static bool compare(lua_State *lua, double tolerance, int depth) {
    int actual = lua_gettop(lua) - 1, expected = actual + 1;
    script_check_clock(lua);
    luaL_checkstack(lua, 16, NULL);
    if (depth == DEEPEST_COMPARISON)
        script_raise(lua, "the expected value holds itself, or nests too deeply");
    script_detach(lua, actual);
    script_detach(lua, expected);
    bool is_vector = script_class_of(lua, actual) == SCRIPT_VECTOR;
    for (int index = actual; index <= expected; index++) {
        if (script_class_of(lua, index) == SCRIPT_VECTOR)
            spread_vector(lua, index, index == actual);
        else
            lua_pushvalue(lua, index);
    }
    bool same = lua_rawequal(lua, actual, expected);
    if (!same && lua_type(lua, actual) == LUA_TNUMBER && lua_type(lua, expected) == LUA_TNUMBER)
        same = is_near(lua, actual, expected, tolerance);
    if (!same && lua_istable(lua, -1) && lua_istable(lua, -2)) {
        bool wants_empty = script_push_sorted_keys(lua, expected + 2) == 0;
        if (wants_empty ? script_push_sorted_keys(lua, expected + 1) == 0
                        : is_vector || lua_rawlen(lua, expected + 1) == lua_rawlen(lua, expected + 2))
            return compare_parts(lua, expected + 1, tolerance, depth);
    }
    if (!same) {
        const char *wanted = describe(lua, expected, 0);
        lua_pushfstring(lua, ": expected %s, but got %s", wanted, describe(lua, actual, 0));
    }
    return same;
}

int script_expect(lua_State *lua) {
    luaL_checkany(lua, 2);
    double tolerance = luaL_optnumber(lua, 3, -1);
    lua_settop(lua, 2);
    if (compare(lua, tolerance, 0))
        return 0;
    const char *complaint = lua_tostring(lua, -1);
    script_raise(lua, "%s%s", *complaint == ':' ? "" : "at ", complaint + (*complaint == ':' ? 2 : *complaint == '.'));
}
