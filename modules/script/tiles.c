// The library `tiles`.
#include "binding.h"

#include <diorama/tilemaps.h>

enum { FURTHEST_CELL = 1 << 24 };

// The layer is the first argument.
static const dio_tilemap_service *check_layer(lua_State *lua, dio_entity *layer) {
    dio_game *game = script_game(lua);
    const dio_tilemap_service *tilemaps = dio_find_service(game, "tilemaps");
    *layer = script_check_living(lua, 1);
    if (!tilemaps)
        script_raise(lua, "this game runs without tilemaps");
    luaL_argcheck(lua, dio_get(dio_game_world(game), *layer, script_check_component(lua, "std.tile-layer")), 1,
                  "an entity with 'tile-layer' expected, such as a child of a map");
    return tilemaps;
}

static int32_t check_index(lua_State *lua, int index) {
    lua_Integer number = luaL_checkinteger(lua, index);
    luaL_argcheck(lua, number >= -FURTHEST_CELL && number <= FURTHEST_CELL, index, "too far from zero");
    return (int32_t)number;
}

static dio_cell check_cell(lua_State *lua) {
    return (dio_cell){check_index(lua, 2), check_index(lua, 3)};
}

static const char *const flip_names[] = {"flip_x", "flip_y", "flip_diagonal"};

static int get(lua_State *lua) {
    dio_entity layer;
    const dio_tilemap_service *tilemaps = check_layer(lua, &layer);
    dio_tile tile;
    if (!tilemaps->get(tilemaps->state, layer, check_cell(lua), &tile)) {
        lua_pushnil(lua);
        return 1;
    }
    const bool flips[] = {tile.flip_x, tile.flip_y, tile.flip_diagonal};
    lua_newtable(lua);
    lua_pushstring(lua, tile.tileset);
    lua_setfield(lua, -2, "tileset");
    lua_pushinteger(lua, tile.id);
    lua_setfield(lua, -2, "id");
    for (size_t i = 0; i < DIO_COUNT(flips); i++) {
        lua_pushboolean(lua, flips[i]);
        lua_setfield(lua, -2, flip_names[i]);
    }
    lua_pushstring(lua, tile.class_name);
    lua_setfield(lua, -2, "class");
    if (tile.properties)
        script_push_node(lua, tile.properties);
    else
        lua_newtable(lua);
    lua_setfield(lua, -2, "properties");
    return 1;
}

// The text stays on the stack.
static const char *optional_text(lua_State *lua, int table, const char *key) {
    return lua_getfield(lua, table, key) == LUA_TNIL ? NULL : script_check_text(lua, lua_gettop(lua));
}

static dio_tile check_tile(lua_State *lua, int index) {
    if (lua_type(lua, index) == LUA_TSTRING)
        return (dio_tile){.class_name = script_check_text(lua, index)};
    if (lua_type(lua, index) == LUA_TNUMBER)
        return (dio_tile){.id = check_index(lua, index)};
    script_detach(lua, index);
    luaL_checktype(lua, index, LUA_TTABLE);
    dio_tile tile = {0};
    if (lua_getfield(lua, index, "id") != LUA_TNIL) {
        tile.id = check_index(lua, lua_gettop(lua));
        tile.tileset = optional_text(lua, index, "tileset");
    } else if (!(tile.class_name = optional_text(lua, index, "class"))) {
        script_raise(lua, "a tile needs 'id' or 'class'");
    }
    bool *const flips[] = {&tile.flip_x, &tile.flip_y, &tile.flip_diagonal};
    for (size_t i = 0; i < DIO_COUNT(flips); i++) {
        lua_getfield(lua, index, flip_names[i]);
        *flips[i] = lua_toboolean(lua, -1);
    }
    return tile;
}

static int set(lua_State *lua) {
    dio_entity layer;
    const dio_tilemap_service *tilemaps = check_layer(lua, &layer);
    dio_cell cell = check_cell(lua);
    luaL_checkany(lua, 4);
    dio_tile tile = lua_isnil(lua, 4) ? (dio_tile){0} : check_tile(lua, 4);
    script_check_writable(lua, script_check_component(lua, "std.tile-layer"));
    script_charge(lua, 2 * sizeof(dio_tile_change));
    dio_diagnostics faults = {0};
    tilemaps->set(tilemaps->state, layer, cell, lua_isnil(lua, 4) ? NULL : &tile, &faults);
    return script_finish(lua, &faults);
}

static int cell_at(lua_State *lua) {
    dio_entity layer;
    const dio_tilemap_service *tilemaps = check_layer(lua, &layer);
    script_vector at;
    luaL_argexpected(lua, script_to_vector(lua, 2, &at), 2, "a vector");
    dio_cell cell = tilemaps->cell_at(tilemaps->state, layer, (dio_vec3){(float)at.parts[0], (float)at.parts[1], 0});
    lua_pushinteger(lua, cell.x);
    lua_pushinteger(lua, cell.y);
    return 2;
}

static int position(lua_State *lua) {
    dio_entity layer;
    const dio_tilemap_service *tilemaps = check_layer(lua, &layer);
    dio_vec3 at = tilemaps->position_of(tilemaps->state, layer, check_cell(lua));
    script_push_vector(lua, (script_vector){.class = SCRIPT_VECTOR, .count = 3, .parts = {at.x, at.y, at.z}});
    return 1;
}

void script_open_tiles(lua_State *lua) {
    static const luaL_Reg functions[] = {{"cell_at", cell_at}, {"get", get}, {"position", position}, {"set", set}, {0}};
    script_add_library(lua, "tiles", functions);
}
