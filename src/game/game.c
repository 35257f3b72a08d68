// Loading, starting and ending a game, and what can be asked of it.
#include "game.h"

#include <diorama/spawn.h>

#include <stdlib.h>

static void read_game(dio_game *game, const dio_game_desc *desc, dio_diagnostics *diagnostics) {
    library *self = &game->library;
    library_start(self);
    self->schema = game->schema = dio_schema_create();
    if (!open_sources(game, desc, diagnostics) || !read_settings(game, diagnostics))
        return;
    game->name = dio_string_text(*(const dio_string *)setting(settings_type(game), game->settings, "name"));
    read_declarations(game, desc->kits_folder, diagnostics);
    // Without all the declarations, every use of a lost component would be blamed as well.
    if (desc->declarations_only || game->declarations_incomplete)
        return;
    game->world = dio_world_create(game->schema);
    game->time_aware = dio_schema_component(game->schema, "std.time-aware");
    game->name_component = dio_schema_component(game->schema, "std.name");
    library_attach(self, game->schema, game->world);
    game->new_globals = dio_observer_create(game->world, self->global, DIO_ADDED);
    open_post(game);
    watch_births(game);
    read_actions(game, diagnostics);
    open_systems(game, desc);
    join_modules(game, desc);
    join_plugins(game, desc, diagnostics);
    compile_scenes(game, diagnostics);
    if (self->checking)
        check_library(self, diagnostics);
    prepare_modules(game, diagnostics);
    if (self->checking)
        ready_systems(game, false, diagnostics);
}

static dio_game *load(const dio_game_desc *desc, bool checking, dio_diagnostics *diagnostics) {
    dio_game *game = dio_allocate(sizeof *game);
    game->log = desc->log;
    game->log_context = desc->log_context;
    game->full_log = desc->full_log;
    game->random_state = desc->seed;
    game->library.checking = checking;
    if (desc->user_folder)
        game->user_folder = dio_arena_string(game_arena(game), desc->user_folder, strlen(desc->user_folder));
    uint64_t failures = diagnostics->failures;
    read_game(game, desc, diagnostics);
    if (diagnostics->failures == failures)
        return game;
    dio_game_destroy(game);
    return NULL;
}

dio_game *dio_game_load(const dio_game_desc *desc, dio_diagnostics *diagnostics) {
    return load(desc, false, diagnostics);
}

dio_game *load_checked_game(const dio_game_desc *desc, dio_diagnostics *diagnostics) {
    return load(desc, true, diagnostics);
}

bool dio_game_check(const dio_game_desc *desc, dio_diagnostics *diagnostics) {
    dio_game *game = load_checked_game(desc, diagnostics);
    bool good = game;
    dio_game_destroy(game);
    return good;
}

bool dio_game_start(dio_game *game, const char *scene_name, dio_diagnostics *diagnostics) {
    if (!game->world || game->library.root) {
        dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE, "%s",
                   game->world ? "the game has started already" : "only the game's declarations were read");
        return false;
    }
    if (!ready_systems(game, true, diagnostics) || !load_first_scenes(game, scene_name, diagnostics))
        return false;
    dio_game_settle(game);
    return true;
}

void dio_game_destroy(dio_game *game) {
    if (!game)
        return;
    close_systems(game);
    leave_modules(game);
    leave_plugins(game);
    for (uint32_t i = 0; i < game->scenes.count; i++)
        forget_scene(&game->scenes.items[i]);
    if (game->settings)
        dio_value_release(settings_type(game), game->settings);
    free_actions(game);
    close_post(game);
    free_layers(&game->layers);
    dio_world_destroy(game->world);
    library_free(&game->library);
    dio_source_close(game->home);
    dio_schema_destroy(game->schema);
    dio_dictionary_free(&game->text_assets);
    free(game->scenes.items);
    free(game);
}

dio_world *dio_game_world(const dio_game *game) {
    return game->world;
}

const dio_schema *dio_game_schema(const dio_game *game) {
    return game->schema;
}

const dio_config *dio_game_config(const dio_game *game) {
    return &game->config;
}

const dio_limits *dio_game_limits(const dio_game *game) {
    return setting(settings_type(game), game->settings, "limits");
}

const char *dio_game_name(const dio_game *game) {
    return *game->name ? game->name : "Untitled";
}

dio_entity dio_game_root(const dio_game *game) {
    return game->library.root;
}

const blueprint *find_live_blueprint(dio_game *game, const char *name, const dio_file *holder,
                                     dio_diagnostics *diagnostics) {
    library *self = &game->library;
    self->files.attempt++;
    dio_node node = {.kind = DIO_NODE_SCALAR, .text = name, .count = (uint32_t)strlen(name)};
    whereabouts from = {.holder = holder, .shared = self->default_scene ? self->default_scene->shared : NULL};
    uint64_t failures = diagnostics->failures;
    const blueprint *found =
        holder && dio_path_is_document(holder->path) ? find_template_node(self, holder, &node, diagnostics) : NULL;
    // A running entity that names its own file means that file, not the one that it hides.
    from.names_itself = true;
    if (!found)
        found = find_blueprint(self, from, &node, NULL, diagnostics);
    return diagnostics->failures == failures ? found : NULL;
}

dio_factory *dio_find_factory(dio_game *game, const char *name, const dio_file *holder, dio_diagnostics *diagnostics) {
    const blueprint *found = name ? find_live_blueprint(game, name, holder, diagnostics) : NULL;
    return found || !name ? shared_factory(&game->library, found, AS_ENTITY, diagnostics) : NULL;
}
