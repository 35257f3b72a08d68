// An edition is what one reading of the game's files makes: all but the world, unless its declarations are new too. A
// game has one, and a reload makes the next.
#include "game.h"

#include <stdlib.h>

bool read_foundations(dio_game *game, bool declaring, dio_diagnostics *diagnostics) {
    const dio_game_desc *desc = &game->lasting->desc;
    library *self = &game->library;
    library_start(self);
    self->schema = game->schema = declaring ? dio_schema_create() : game->schema;
    if (!open_sources(game, desc, diagnostics) || !read_settings(game, diagnostics))
        return false;
    game->name = dio_string_text(*(const dio_string *)game_setting(game, "name"));
    read_declarations(game, declaring, diagnostics);
    // Without all the declarations, every use of a lost component would be blamed as well.
    return !game->declarations_incomplete;
}

static void open_world(dio_game *game) {
    dio_world *made = dio_world_create(game->schema);
    // Whoever holds the world's address finds it there after a reload too.
    if (game->world) {
        *game->world = *made;
        free(made);
    } else {
        game->world = made;
    }
    game->new_globals = dio_observer_create(game->world, dio_schema_component(game->schema, "std.global"), DIO_ADDED);
    open_post(game);
}

void build_edition(dio_game *game, const dio_game *previous, dio_diagnostics *diagnostics) {
    const dio_game_desc *desc = &game->lasting->desc;
    library *self = &game->library;
    bool is_new_world = !game->new_globals;
    if (is_new_world)
        open_world(game);
    game->fast_forward = dio_schema_component(game->schema, "std.fast-forward");
    game->time_aware = dio_schema_component(game->schema, "std.time-aware");
    game->name_component = dio_schema_component(game->schema, "std.name");
    library_attach(self, game->schema, game->world);
    watch_births(game);
    read_actions(game, diagnostics);
    open_systems(game, desc);
    join_modules(game, previous, is_new_world);
    if (is_new_world)
        join_plugins(game, desc, diagnostics);
    game->loaded_module_count = is_new_world ? game->modules.count : previous->loaded_module_count;
    if (previous)
        carry_systems(game, previous->systems, diagnostics);
    compile_scenes(game, diagnostics);
    if (self->checking) {
        check_library(self, diagnostics);
        check_names(game, diagnostics);
        note_hidden_components(game, diagnostics);
    }
    prepare_modules(game, diagnostics);
    if (self->checking)
        ready_systems(game, false, diagnostics);
    // A file that has been blamed where it is named would be blamed again.
    if (self->checking && !dio_diagnostics_find(diagnostics, DIO_OVER_LIMIT))
        shelf_check_sizes(&self->files, diagnostics);
}

void retire_factories(dio_game *game) {
    library *self = &game->library;
    for (uint32_t i = 0; i < game->lasting->retired.count; i++)
        game->lasting->retired.items[i]->plain = NULL;
    for (uint32_t i = 0; i < self->factories.count; i++) {
        factory *old = self->factories.items[i];
        if (!old->is_public)
            continue;
        self->factories.items[i] = dio_allocate(sizeof *old);
        *self->factories.items[i] = *old;
        *old = (factory){.library = self, .address = dio_duplicate(old->source ? old->source->address : "")};
        DIO_PUSH(&game->lasting->retired, old);
    }
}

void close_edition(dio_game *game, bool whole) {
    close_systems(game);
    leave_modules(game, whole);
    if (whole)
        leave_plugins(game);
    for (uint32_t i = 0; i < game->scenes.count; i++)
        forget_scene(&game->scenes.items[i]);
    if (game->settings)
        dio_value_release(settings_type(game), game->settings);
    free_actions(game);
    free_layers(&game->layers);
    if (whole)
        close_post(game);
    if (whole && game->world)
        empty_world(game->world);
    library_free(&game->library);
    dio_source_close(game->home);
    if (whole)
        dio_schema_destroy(game->schema);
    dio_dictionary_free(&game->text_assets);
    free(game->scenes.items);
}
