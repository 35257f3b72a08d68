// The library `game`: finding and making entities, events, and time.
#include "binding.h"

#include <diorama/properties.h>
#include <diorama/spawn.h>

#include <stdlib.h>

// What the engine takes for an entity, roughly, so that a runaway loop of spawns meets the memory limit.
enum { ENTITY_BYTES = 128 };

static int root(lua_State *lua) {
    script_push_entity(lua, dio_game_root(script_game(lua)));
    return 1;
}

static int find(lua_State *lua) {
    script_push_entity(lua, dio_find_entity(script_game(lua), script_check_text(lua, 1), NULL));
    return 1;
}

static uint32_t read_terms(lua_State *lua, dio_term terms[DIO_MAX_TERMS]) {
    int count = lua_gettop(lua);
    luaL_checkstring(lua, 1);
    luaL_argcheck(lua, count <= DIO_MAX_TERMS, DIO_MAX_TERMS + 1, "too many components");
    for (int i = 0; i < count; i++) {
        const char *name = luaL_checkstring(lua, i + 1);
        terms[i] = (dio_term){.component = script_component_at(lua, i + 1, *name == '-'),
                              .access = *name == '-' ? DIO_WITHOUT : DIO_READ};
    }
    return (uint32_t)count;
}

typedef struct match {
    uint64_t order;
    dio_entity entity;
} match;

static int compare_matches(const void *one, const void *other) {
    uint64_t first = ((const match *)one)->order, second = ((const match *)other)->order;
    return (first > second) - (first < second);
}

static bool has_terms(const script_query *kept, const dio_term *terms, uint32_t count) {
    bool same = kept->term_count == count;
    for (uint32_t i = 0; same && i < count; i++)
        same = kept->terms[i].component == terms[i].component && kept->terms[i].access == terms[i].access;
    return same;
}

// Making a query looks at every table, and scripts ask for the same few in each tick.
static dio_query *query_for(script_host *host, const dio_term *terms, uint32_t count) {
    for (uint32_t i = 0; i < SCRIPT_KEPT_QUERIES && host->queries[i].query; i++)
        if (has_terms(&host->queries[i], terms, count))
            return host->queries[i].query;
    script_query *oldest = &host->queries[host->queries_made++ % SCRIPT_KEPT_QUERIES];
    if (oldest->query)
        dio_query_destroy(oldest->query);
    *oldest = (script_query){.query = dio_query_create(host->world, terms, count), .term_count = count};
    for (uint32_t i = 0; i < count; i++)
        oldest->terms[i] = terms[i];
    return oldest->query;
}

// Storage is in an order that depends on what has happened, which a save does not keep; so they are sorted. With no
// `matches` they are only counted.
static uint32_t run_query(lua_State *lua, match **matches) {
    dio_game *game = script_game(lua);
    dio_term terms[DIO_MAX_TERMS] = {0};
    uint32_t term_count = read_terms(lua, terms), count = 0;
    dio_query *query = query_for(script_host_of(lua), terms, term_count);
    for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);)
        count += batch.count;
    if (matches) {
        match *next = *matches = dio_arena_allocate(script_scratch(lua), count * sizeof *next);
        for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);)
            for (uint32_t i = 0; i < batch.count; i++)
                *next++ = (match){dio_entity_rank(game, batch.entities[i]), batch.entities[i]};
        qsort(*matches, count, sizeof *next, compare_matches);
    }
    return count;
}

static int query(lua_State *lua) {
    match *matches;
    uint32_t count = run_query(lua, &matches);
    lua_createtable(lua, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        script_push_entity(lua, matches[i].entity);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int first(lua_State *lua) {
    match *matches;
    script_push_entity(lua, run_query(lua, &matches) ? matches->entity : 0);
    return 1;
}

static int count(lua_State *lua) {
    lua_pushinteger(lua, run_query(lua, NULL));
    return 1;
}

static dio_entity make(lua_State *lua, const char *name, const dio_node *parameters, dio_entity owner) {
    dio_game *game = script_game(lua);
    uint32_t before = dio_world_entity_count(dio_game_world(game));
    dio_diagnostics faults = {0};
    dio_factory *from = dio_find_factory(game, name, script_calling_file(lua), &faults);
    dio_entity made = from ? dio_spawn_with(from, owner, parameters, &faults) : 0;
    script_raise_if(lua, &faults);
    script_charge(lua, (size_t)(dio_world_entity_count(dio_game_world(game)) - before) * ENTITY_BYTES);
    return made;
}

dio_entity script_spawn(lua_State *lua, int index, dio_entity owner) {
    const char *name = script_check_text(lua, index);
    script_scratch(lua);
    return make(lua, name, script_to_map(lua, index + 1, SCRIPT_KEPT), owner);
}

static int spawn(lua_State *lua) {
    script_push_entity(lua, script_spawn(lua, 1, script_optional_entity(lua, 3)));
    return 1;
}

static int create(lua_State *lua) {
    script_push_entity(lua, make(lua, NULL, NULL, script_optional_entity(lua, 1)));
    return 1;
}

static int send(lua_State *lua) {
    return script_send(lua, 1, 0);
}

static int tick(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)dio_game_tick(script_game(lua)));
    return 1;
}

static int seconds(lua_State *lua) {
    lua_pushnumber(lua, (double)dio_game_tick(script_game(lua)) / DIO_TICKS_PER_SECOND);
    return 1;
}

static int read_text(lua_State *lua) {
    dio_game *game = script_game(lua);
    const char *name = script_check_text(lua, 1), *path = dio_find_asset(game, name, script_calling_file(lua));
    if (!path)
        return 0;
    dio_diagnostics faults = {0};
    const dio_file *file = dio_read_text_asset(game, path, DIO_NOWHERE, &faults);
    if (file && file->encoding == DIO_BINARY)
        dio_report(&faults, DIO_WRONG_TYPE, DIO_NOWHERE, "'%s' is MessagePack, not text", path);
    script_raise_if(lua, &faults);
    if (file)
        luaL_gsub(lua, luaL_gsub(lua, file->text, "\r\n", "\n"), "\r", "\n");
    return file != NULL;
}

static int quit(lua_State *lua) {
    dio_game_quit(script_game(lua));
    return 0;
}

void script_open_game(lua_State *lua) {
    static const luaL_Reg functions[] = {{"count", count},
                                         {"create", create},
                                         {"find", find},
                                         {"first", first},
                                         {"query", query},
                                         {"quit", quit},
                                         {"read", read_text},
                                         {"root", root},
                                         {"send", send},
                                         {"spawn", spawn},
                                         {"tick", tick},
                                         {"time", seconds},
                                         {0}};
    script_add_library(lua, "game", functions);
}
