// The script module, as the game sees it.
#include "host.h"

#include <diorama/modules.h>

#include <stdlib.h>

static void open_sandbox(lua_State *lua, script_call *call) {
    (void)call;
    script_open_sandbox(lua);
}

static void *create(dio_game *game, const dio_module *module) {
    script_host *host = dio_allocate(sizeof *host);
    const dio_schema *schema = host->schema = dio_game_schema(game);
    host->game = game;
    host->world = dio_game_world(game);
    host->module = module;
    host->in_any.boolean = dio_schema_type(schema, "std.bool");
    host->in_any.integer = dio_schema_type(schema, "std.int64");
    host->in_any.real = dio_schema_type(schema, "std.double");
    host->in_any.string = dio_schema_type(schema, "std.string");
    host->in_any.entity = dio_schema_type(schema, "std.entity");
    host->in_any.list = dio_schema_type(schema, "std.list<any>");
    host->in_any.map = dio_schema_type(schema, "std.map<any>");
    host->name = dio_schema_component(schema, "std.name");
    host->behaviors = dio_schema_component(schema, "std.behaviors");
    host->changed_behaviors = dio_observer_create(host->world, host->behaviors, DIO_ADDED | DIO_CHANGED | DIO_REMOVED);
    // With a block to rewind to, a call takes none of its own.
    dio_arena_allocate(&host->scratch, 1);
    script_open_state(host);
    script_run(host, &(script_call){.run = open_sandbox});
    script_provide_service(host);
    script_add_systems(host);
    return host;
}

static void destroy(void *state) {
    script_host *host = state;
    script_free_systems(host);
    script_forget_files(host);
    script_close_state(host);
    for (uint32_t i = 0; i < host->hooks.count; i++) {
        dio_observer_destroy(host->hooks.items[i].changes);
        dio_table_free(&host->hooks.items[i].attached);
    }
    script_forget_changes(host);
    for (uint32_t i = 0; i < SCRIPT_KEPT_QUERIES && host->queries[i].query; i++)
        dio_query_destroy(host->queries[i].query);
    dio_observer_destroy(host->changed_behaviors);
    free(host->hooks.items);
    dio_value_release(host->in_any.map->element, &host->in_transit);
    dio_dictionary_free(&host->event_kinds);
    dio_arena_free(&host->scratch);
    dio_text_free(&host->text);
    free(host);
}

// A file may be required only when some function runs, so `check` compiles all that there are.
static void compile_all(script_host *host, dio_diagnostics *diagnostics) {
    dio_arena scratch = {0};
    dio_paths paths = {0};
    for (uint32_t i = 0; dio_game_source(host->game, i); i++)
        dio_source_list(dio_game_source(host->game, i), "", true, &scratch, &paths);
    for (uint32_t i = 0; i < paths.count; i++) {
        const dio_file *text = dio_ends_with(paths.items[i], ".lua")
                                   ? dio_read_text_asset(host->game, paths.items[i], DIO_NOWHERE, diagnostics)
                                   : NULL;
        if (text)
            script_compile(host, text, diagnostics);
    }
    free(paths.items);
    dio_arena_free(&scratch);
}

static void prepare(void *state, bool checking, dio_diagnostics *diagnostics) {
    script_watch_hooks(state, diagnostics);
    script_watch_changes(state, diagnostics);
    script_check_systems(state, diagnostics);
    script_check_migration(state, diagnostics);
    if (checking)
        compile_all(state, diagnostics);
}

static void settle(void *state) {
    script_host *host = state;
    if (host->hooks.count)
        script_run_hooks(host);
    if (host->watches.count)
        script_announce_changes(host);
    script_listen(host);
}

const dio_module dio_script_module = {.name = "script",
                                      .create = create,
                                      .destroy = destroy,
                                      .validate = script_validate_behaviors,
                                      .prepare = prepare,
                                      .settle = settle,
                                      .receive = script_receive,
                                      .migrate = script_migrate,
                                      .renews = true};
