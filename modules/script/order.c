// `pairs` and `next` in a fixed order. Lua's own follows its hash tables, which are seeded from addresses.
//
// Numbers come first, from the least; then strings, byte by byte; false and true; entities, in the order in which
// events reach them; and tables, functions and coroutines, in the order in which they were made.
#include "binding.h"

#include <stdlib.h>
#include <string.h>

typedef enum key_rank { NUMBER_KEY, STRING_KEY, BOOLEAN_KEY, ENTITY_KEY, OBJECT_KEY } key_rank;

typedef struct sort_key {
    key_rank rank;
    uint32_t position; // in the list of keys as Lua gave them
    union {
        double number;
        const char *text;
        uint64_t order;
    };
    int64_t detail; // settles a tie: an integer exactly, or an entity's handle; of a string, its length
} sort_key;

static bool is_builtin(lua_State *lua, int index) {
    if (!lua_iscfunction(lua, index))
        return false;
    bool has_upvalue = lua_getupvalue(lua, index, 1);
    lua_pop(lua, has_upvalue);
    return !has_upvalue;
}

static sort_key key_at(lua_State *lua, int index) {
    size_t length;
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER: {
        // The only float that an integer can round to, and yet not be, is 2^63, which is above them all.
        lua_Integer integer = lua_tointeger(lua, index);
        return (sort_key){NUMBER_KEY, .number = lua_tonumber(lua, index),
                          .detail = lua_isinteger(lua, index) ? integer - (integer > 0) : INT64_MAX};
    }
    case LUA_TSTRING: {
        const char *text = lua_tolstring(lua, index, &length);
        return (sort_key){STRING_KEY, .text = text, .detail = (int64_t)length};
    }
    case LUA_TBOOLEAN: return (sort_key){BOOLEAN_KEY, .order = (uint64_t)lua_toboolean(lua, index)};
    case LUA_TTHREAD:
        return (sort_key){OBJECT_KEY, .order = script_allocation_number(lua_getextraspace(lua_tothread(lua, index)))};
    default: break;
    }
    if (script_class_of(lua, index) == SCRIPT_ENTITY) {
        const script_entity *entity = lua_touserdata(lua, index);
        return (sort_key){ENTITY_KEY, .order = entity->order, .detail = (int64_t)entity->handle};
    }
    if (lua_isuserdata(lua, index) || is_builtin(lua, index))
        script_raise(lua, "a table whose key is a vector, a view or a built-in function has no order to go through");
    return (sort_key){OBJECT_KEY, .order = script_allocation_number(lua_topointer(lua, index))};
}

static int compare_keys(const void *first, const void *second) {
    const sort_key *one = first, *other = second;
    if (one->rank != other->rank)
        return one->rank < other->rank ? -1 : 1;
    int sign = one->rank == NUMBER_KEY ? (one->number > other->number) - (one->number < other->number)
               : one->rank == STRING_KEY
                   ? memcmp(one->text, other->text, (size_t)(one->detail < other->detail ? one->detail : other->detail))
                   : (one->order > other->order) - (one->order < other->order);
    return sign ? sign : (one->detail > other->detail) - (one->detail < other->detail);
}

// Replaces the list on top by a sorted one.
static void sort_keys(lua_State *lua, uint32_t count) {
    sort_key *keys = lua_newuserdatauv(lua, count * sizeof *keys, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -2, i + 1);
        keys[i] = key_at(lua, -1);
        keys[i].position = i + 1;
        lua_pop(lua, 1);
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    lua_createtable(lua, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -3, keys[i].position);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_replace(lua, -3);
    lua_pop(lua, 1);
}

lua_Integer script_push_sorted_keys(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, 6, NULL);
    lua_newtable(lua);
    uint32_t count = 0;
    bool in_order = true;
    for (lua_pushnil(lua); lua_next(lua, index);) {
        lua_copy(lua, -2, -1);
        count++;
        in_order = in_order && lua_isinteger(lua, -1) && lua_tointeger(lua, -1) == count;
        lua_rawseti(lua, -3, count);
    }
    if (!in_order && count > 1)
        sort_keys(lua, count);
    return count;
}

// Pushes the first key after `*position` in the list that the table still has, and its value; or else nil.
static int push_following(lua_State *lua, int table, int keys, lua_Integer *position) {
    while (lua_rawgeti(lua, keys, ++*position) != LUA_TNIL) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) != LUA_TNIL)
            return 2;
        lua_pop(lua, 2);
    }
    return 1;
}

static int continue_pairs(lua_State *lua) {
    lua_Integer position = lua_tointeger(lua, lua_upvalueindex(3));
    int count = push_following(lua, lua_upvalueindex(1), lua_upvalueindex(2), &position);
    lua_pushinteger(lua, position);
    lua_replace(lua, lua_upvalueindex(3));
    return count;
}

int script_pairs(lua_State *lua) {
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    script_push_sorted_keys(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, continue_pairs, 3);
    return 1;
}

// `next(t)` mostly asks whether a table is empty, so it sorts nothing.
static int push_least(lua_State *lua) {
    sort_key least = {0};
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        sort_key key = key_at(lua, -2);
        if (lua_isnil(lua, 2) || compare_keys(&key, &least) < 0) {
            least = key;
            lua_copy(lua, -2, 2);
        }
    }
    lua_settop(lua, 2);
    lua_pushvalue(lua, 2);
    return lua_rawget(lua, 1) == LUA_TNIL ? 1 : 2;
}

// How many of the sorted keys on top come no later than the one at index 2.
static lua_Integer position_of_key(lua_State *lua, lua_Integer count) {
    sort_key wanted = key_at(lua, 2);
    lua_Integer low = 0, high = count;
    while (low < high) {
        lua_Integer middle = (low + high + 1) / 2;
        lua_rawgeti(lua, -1, middle);
        sort_key key = key_at(lua, -1);
        lua_pop(lua, 1);
        if (compare_keys(&key, &wanted) <= 0)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static void remember_traversal(lua_State *lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_TRAVERSALS);
    lua_pushvalue(lua, 1);
    lua_rotate(lua, -3, -1);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

// The sorted keys are kept from one step to the next, with the position reached at index 0.
int script_next(lua_State *lua) {
    enum { TABLE = 1, KEY, KEYS };
    lua_settop(lua, KEY);
    script_detach(lua, TABLE);
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    if (lua_isnil(lua, KEY)) {
        lua_pushnil(lua);
        remember_traversal(lua);
        return push_least(lua);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_TRAVERSALS);
    lua_pushvalue(lua, TABLE);
    bool known = lua_rawget(lua, -2) == LUA_TTABLE;
    lua_replace(lua, KEYS);
    lua_Integer position = known && lua_rawgeti(lua, KEYS, 0) ? lua_tointeger(lua, -1) : 0;
    if (!position || !lua_rawgeti(lua, KEYS, position) || !lua_rawequal(lua, -1, KEY)) {
        lua_settop(lua, KEY);
        position = position_of_key(lua, script_push_sorted_keys(lua, TABLE));
        lua_pushvalue(lua, KEYS);
        remember_traversal(lua);
    }
    int count = push_following(lua, TABLE, KEYS, &position);
    lua_pushinteger(lua, position);
    lua_rawseti(lua, KEYS, 0);
    return count;
}
