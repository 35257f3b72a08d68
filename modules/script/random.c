// The library `random`, and `math.random`. Both draw on the game's one generator, which is seeded and saved.
#include "binding.h"

// Drawing again past the span favours no number.
static lua_Integer between(lua_State *lua, lua_Integer least, lua_Integer most) {
    dio_game *game = script_game(lua);
    if (least > most)
        script_raise(lua, "there is no whole number from %lld to %lld", least, most);
    uint64_t span = (uint64_t)most - (uint64_t)least, mask = span ? UINT64_MAX >> __builtin_clzll(span) : 0, drawn;
    do
        drawn = dio_random_bits(game) & mask;
    while (drawn > span);
    drawn += (uint64_t)least;
    return (lua_Integer)drawn;
}

static int integer(lua_State *lua) {
    lua_pushinteger(lua, between(lua, luaL_checkinteger(lua, 1), luaL_checkinteger(lua, 2)));
    return 1;
}

static int number(lua_State *lua) {
    bool ranged = lua_gettop(lua);
    double least = ranged ? luaL_checknumber(lua, 1) : 0, most = ranged ? luaL_checknumber(lua, 2) : 1;
    lua_pushnumber(lua, least + dio_random(script_game(lua)) * (most - least));
    return 1;
}

static int chance(lua_State *lua) {
    double probability = luaL_checknumber(lua, 1);
    lua_pushboolean(lua, dio_random(script_game(lua)) < probability);
    return 1;
}

static int pick(lua_State *lua) {
    lua_Integer length = luaL_len(lua, 1);
    if (length > 0)
        lua_geti(lua, 1, between(lua, 1, length));
    return length > 0;
}

static int shuffle(lua_State *lua) {
    lua_settop(lua, 1);
    for (lua_Integer last = luaL_len(lua, 1); last > 1; last--) {
        lua_Integer places[] = {between(lua, 1, last), last};
        for (int i = 0; i < 2; i++) {
            lua_geti(lua, 1, places[i]);
            if (lua_isuserdata(lua, 1))
                script_detach(lua, -1);
        }
        lua_seti(lua, 1, places[0]);
        lua_seti(lua, 1, places[1]);
        script_check_clock(lua);
    }
    return 1;
}

static int seed(lua_State *lua) {
    dio_random_seed(script_game(lua), (uint64_t)luaL_checkinteger(lua, 1));
    return 0;
}

static int standard_random(lua_State *lua) {
    luaL_argcheck(lua, lua_gettop(lua) <= 2, 3, "there are at most two");
    if (lua_gettop(lua) != 1)
        return lua_gettop(lua) ? integer(lua) : number(lua);
    lua_Integer most = luaL_checkinteger(lua, 1);
    lua_pushinteger(lua, most ? between(lua, 1, most) : between(lua, LUA_MININTEGER, LUA_MAXINTEGER));
    return 1;
}

void script_secure_math(lua_State *lua) {
    luaL_setfuncs(lua, (const luaL_Reg[]){{"random", standard_random}, {"randomseed", seed}, {0}}, 0);
}

void script_open_random(lua_State *lua) {
    static const luaL_Reg functions[] = {{"chance", chance},
                                         {"integer", integer},
                                         {"number", number},
                                         {"pick", pick},
                                         {"seed", seed},
                                         {"shuffle", shuffle},
                                         {0}};
    script_add_library(lua, "random", functions);
}
