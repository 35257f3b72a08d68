// Holding back what a system adds, removes and destroys until it ends. An entity that it has spawned is in none of
// its families, so that is changed at once.
#include "systems.h"

#include <diorama/properties.h>

static script_turn *turn_for(lua_State *lua, dio_entity entity) {
    script_turn *job = script_host_of(lua)->call->turn;
    return job && dio_alive(job->run.world, entity) && !dio_run_is_new(&job->run, entity) ? job : NULL;
}

static uint64_t key_of(dio_entity entity, const dio_component *component) {
    return (uint64_t)component->index << 32 | (uint32_t)entity;
}

// Roughly what the engine keeps for each, so that a runaway loop meets the memory limit.
enum { COMMAND_BYTES = 64 };

bool script_must_defer_adding(lua_State *lua, dio_entity entity, const dio_component *component) {
    const script_turn *job = turn_for(lua, entity);
    return job && ((!component->implicit && !dio_get(job->run.world, entity, component)) ||
                   dio_table_find(&job->system->leaving, key_of(entity, component)));
}

typedef struct late_write {
    dio_string property;
    dio_document value;
    dio_place place;
} late_write;

static void write_late(dio_game *game, dio_entity entity, const void *data) {
    late_write write = *(const late_write *)data;
    dio_diagnostics faults = {.blamed = write.place};
    if (dio_alive(dio_game_world(game), entity))
        dio_set_property(game, entity, dio_string_text(write.property), dio_document_root(write.value), false, &faults);
    dio_log_diagnostics(game, &faults);
    dio_string_set(&write.property, NULL);
    dio_value_release(dio_schema_type(dio_game_schema(game), "std.document"), &write.value);
}

void script_defer_property(lua_State *lua, dio_entity entity, const char *property_path, const dio_node *value) {
    const script_call *call = script_host_of(lua)->call;
    script_charge(lua, COMMAND_BYTES);
    late_write write = {.place = call->place};
    dio_string_set(&write.property, property_path);
    dio_document_set(&write.value, value);
    dio_defer(&call->turn->run, entity, write_late, &write, sizeof write);
}

bool script_remove_component(lua_State *lua, dio_entity entity, const dio_component *component) {
    script_check_writable(lua, component);
    script_turn *job = turn_for(lua, entity);
    if (!job)
        return dio_remove(script_host_of(lua)->world, entity, component);
    script_charge(lua, COMMAND_BYTES);
    dio_table_insert(&job->system->leaving, key_of(entity, component));
    dio_defer_remove(&job->run, entity, component);
    return dio_get(job->run.world, entity, component);
}

bool script_defer_destroying(lua_State *lua, dio_entity entity) {
    const script_turn *job = turn_for(lua, entity);
    if (job) {
        script_charge(lua, COMMAND_BYTES);
        dio_defer_destroy(&job->run, entity);
    }
    return job;
}
