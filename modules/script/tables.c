// The functions of `table` whose standard versions can loop for ever inside C, given a length that lies, or whose
// result varies: the standard sort picks its pivots by the clock. These also work on the view of a list.
#include "binding.h"

#include <limits.h>

static lua_Integer length_of(lua_State *lua, int index) {
    luaL_argexpected(lua, lua_istable(lua, index) || script_class_of(lua, index) == SCRIPT_VIEW, index, "table");
    lua_Integer length = luaL_len(lua, index);
    luaL_argcheck(lua, length >= 0 && length < INT_MAX, index, "its length is out of range");
    return length;
}

// Copies `count` items, in the direction that is safe when the two ranges overlap.
static void move_items(lua_State *lua, int source, lua_Integer from, int target, lua_Integer to, lua_Integer count) {
    bool backwards = to > from && lua_rawequal(lua, source, target);
    for (lua_Integer i = 0; i < count; i++) {
        script_check_clock(lua);
        lua_geti(lua, source, from + (backwards ? count - 1 - i : i));
        lua_seti(lua, target, to + (backwards ? count - 1 - i : i));
    }
}

static int insert(lua_State *lua) {
    lua_Integer end = length_of(lua, 1) + 1, position = lua_gettop(lua) == 3 ? luaL_checkinteger(lua, 2) : end;
    if (lua_gettop(lua) != 2 && lua_gettop(lua) != 3)
        script_raise(lua, "wrong number of arguments to 'insert'");
    luaL_argcheck(lua, position >= 1 && position <= end, 2, "position out of bounds");
    if (script_class_of(lua, 1) == SCRIPT_VIEW) {
        script_insert_item(lua, position);
        return 0;
    }
    move_items(lua, 1, position, 1, position + 1, end - position);
    lua_seti(lua, 1, position);
    return 0;
}

static int remove_item(lua_State *lua) {
    lua_Integer length = length_of(lua, 1), position = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, position == length || (position >= 1 && position <= length + 1), 2, "position out of bounds");
    lua_geti(lua, 1, position);
    if (script_class_of(lua, 1) == SCRIPT_VIEW) {
        script_detach(lua, -1);
        script_remove_item(lua, position);
        return 1;
    }
    move_items(lua, 1, position + 1, 1, position, length - position);
    lua_pushnil(lua);
    lua_seti(lua, 1, position < length ? length : position);
    return 1;
}

static int move(lua_State *lua) {
    lua_Integer from = luaL_checkinteger(lua, 2), last = luaL_checkinteger(lua, 3), to = luaL_checkinteger(lua, 4);
    int target = lua_isnoneornil(lua, 5) ? 1 : 5;
    if (last >= from) {
        luaL_argcheck(lua, from > 0 || last < LUA_MAXINTEGER + from, 3, "too many elements to move");
        luaL_argcheck(lua, to <= LUA_MAXINTEGER - (last - from), 4, "destination wrap around");
        move_items(lua, 1, from, target, to, last - from + 1);
    }
    lua_pushvalue(lua, target);
    return 1;
}

enum { LIST = 1, COMPARE, SORTED, SPARE };

// Whether the value on top comes before the one under it.
static bool top_comes_first(lua_State *lua) {
    script_check_clock(lua);
    if (lua_isnil(lua, COMPARE))
        return lua_compare(lua, -1, -2, LUA_OPLT);
    lua_pushvalue(lua, COMPARE);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -4);
    lua_call(lua, 2, 1);
    bool first = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return first;
}

// Merges the runs of SORTED that start at `left` and `middle` into SPARE.
static void merge(lua_State *lua, lua_Integer left, lua_Integer middle, lua_Integer end) {
    for (lua_Integer to = left, right = middle; to < end; to++) {
        lua_rawgeti(lua, SORTED, left);
        lua_rawgeti(lua, SORTED, right);
        bool from_right = left == middle || (right < end && top_comes_first(lua));
        lua_remove(lua, from_right ? -2 : -1);
        lua_rawseti(lua, SPARE, to);
        right += from_right;
        left += !from_right;
    }
}

// Stable, so items that compare equal stay in their order.
static int sort(lua_State *lua) {
    lua_Integer end = length_of(lua, LIST) + 1;
    if (!lua_isnoneornil(lua, COMPARE))
        luaL_checktype(lua, COMPARE, LUA_TFUNCTION);
    lua_settop(lua, COMPARE);
    bool is_view = script_class_of(lua, LIST) == SCRIPT_VIEW;
    lua_createtable(lua, (int)end, 0);
    lua_createtable(lua, (int)end, 0);
    for (lua_Integer i = 1; i < end; i++) {
        lua_geti(lua, LIST, i);
        if (is_view)
            script_detach(lua, -1);
        lua_rawseti(lua, SORTED, i);
    }
    for (lua_Integer run = 1; run < end - 1; run *= 2) {
        for (lua_Integer left = 1; left < end; left += 2 * run)
            merge(lua, left, left + run < end ? left + run : end, left + 2 * run < end ? left + 2 * run : end);
        lua_insert(lua, SORTED);
    }
    move_items(lua, SORTED, 1, LIST, 1, end - 1);
    return 0;
}

void script_secure_tables(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"insert", insert}, {"move", move}, {"remove", remove_item}, {"sort", sort}, {0}};
    luaL_setfuncs(lua, functions, 0);
}
