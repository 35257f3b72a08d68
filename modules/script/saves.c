// The libraries `saves` and `profile`, and the game's migration function.
#include "binding.h"

#include <diorama/slots.h>

static int save(lua_State *lua) {
    dio_game *game = script_game(lua);
    const char *slot = script_check_text(lua, 1);
    dio_save_desc desc = {.entity = script_optional_entity(lua, 3)};
    script_scratch(lua);
    desc.about = script_to_map(lua, 2, SCRIPT_KEPT);
    dio_diagnostics faults = {0};
    dio_request_save(game, slot, &desc, &faults);
    return script_finish(lua, &faults);
}

static int load(lua_State *lua) {
    dio_diagnostics faults = {0};
    dio_request_load(script_game(lua), script_check_text(lua, 1), &faults);
    return script_finish(lua, &faults);
}

static int delete_slot(lua_State *lua) {
    dio_diagnostics faults = {0};
    bool deleted = dio_delete_slot(script_game(lua), script_check_text(lua, 1), &faults);
    script_raise_if(lua, &faults);
    lua_pushboolean(lua, deleted);
    return 1;
}

static void push_slot(lua_State *lua, const dio_node *slot) {
    lua_newtable(lua);
    for (uint32_t i = 0; i < slot->count; i++) {
        script_push_name(lua, slot->entries[i].key.text);
        script_push_node(lua, &slot->entries[i].value);
        lua_rawset(lua, -3);
    }
}

static int list(lua_State *lua) {
    dio_game *game = script_game(lua);
    dio_diagnostics faults = {0};
    dio_node slots;
    dio_list_slots(game, script_scratch(lua), &slots, &faults);
    script_raise_if(lua, &faults);
    lua_createtable(lua, (int)slots.count, 0);
    for (uint32_t i = 0; i < slots.count; i++) {
        push_slot(lua, &slots.items[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int push_from_profile(lua_State *lua, const char *key) {
    dio_game *game = script_game(lua);
    dio_node value = dio_profile_get(game, key, script_scratch(lua));
    script_push_node(lua, &value);
    return 1;
}

static int get(lua_State *lua) {
    lua_settop(lua, 2);
    push_from_profile(lua, script_check_text(lua, 1));
    if (lua_isnil(lua, -1))
        lua_pop(lua, 1);
    return 1;
}

static int all(lua_State *lua) {
    return push_from_profile(lua, NULL);
}

static int set(lua_State *lua) {
    dio_game *game = script_game(lua);
    const char *key = script_check_text(lua, 1);
    lua_settop(lua, 2);
    script_scratch(lua);
    const dio_node *value = script_to_node(lua, 2, SCRIPT_KEPT);
    dio_diagnostics faults = {0};
    dio_profile_set(game, key, value, &faults);
    return script_finish(lua, &faults);
}

static int version(lua_State *lua) {
    lua_pushstring(lua, dio_profile_version(script_game(lua)));
    return 1;
}

void script_open_saves(lua_State *lua) {
    static const luaL_Reg slots[] = {{"delete", delete_slot}, {"list", list}, {"load", load}, {"save", save}, {0}};
    static const luaL_Reg profile[] = {{"all", all}, {"get", get}, {"set", set}, {"version", version}, {0}};
    script_add_library(lua, "saves", slots);
    script_add_library(lua, "profile", profile);
}

void script_check_migration(script_host *host, dio_diagnostics *diagnostics) {
    const dio_node *function = dio_game_migration(host->game);
    if (function && function->kind == DIO_NODE_SCALAR)
        host->service.check_function(host, function, diagnostics);
    else if (function)
        dio_report_expected(diagnostics, function, "a function, as in saves.lua#migrate");
}

typedef struct migration {
    const dio_node *function, *lost;
    const char *version;
    bool has_used_all;
} migration;

static void run_migration(lua_State *lua, script_call *call) {
    migration *job = call->context;
    script_push_named_function(lua, job->function);
    lua_pushstring(lua, job->version);
    script_push_node(lua, job->lost);
    lua_call(lua, 2, 1);
    job->has_used_all = lua_toboolean(lua, -1);
}

dio_migration_result script_migrate(void *state, const char *saved_version, const dio_node *lost,
                                    dio_diagnostics *diagnostics) {
    script_host *host = state;
    migration job = {dio_game_migration(host->game), lost, saved_version, false};
    if (!job.function)
        return DIO_MIGRATED;
    script_fault fault;
    bool good = script_try(
        host, &(script_call){run_migration, &job, dio_game_root(host->game), .place = job.function->place}, &fault);
    if (!good)
        script_report(&fault, diagnostics);
    dio_arena_free(&fault.arena);
    return !good ? DIO_MIGRATION_FAILED : job.has_used_all ? DIO_MIGRATED_ALL : DIO_MIGRATED;
}
