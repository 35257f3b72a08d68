// Loading, starting and ending a game, and what can be asked of it.
#include "game.h"

#include "../files/watcher.h"
#include "../replay/tape.h"

#include <diorama/package.h>

#include <stdlib.h>

static const char *keep_text(dio_arena *arena, const char *text) {
    return text ? dio_arena_string(arena, text, strlen(text)) : NULL;
}

// A reload needs the description again.
static lasting *keep_desc(const dio_game_desc *desc) {
    lasting *kept = dio_allocate(sizeof *kept);
    dio_arena *arena = &kept->arena;
    const char **mods = dio_arena_allocate(arena, desc->mod_count * sizeof *mods);
    for (uint32_t i = 0; i < desc->mod_count; i++)
        mods[i] = keep_text(arena, desc->mods[i]);
    kept->desc = *desc;
    kept->desc.path = keep_text(arena, desc->path);
    kept->desc.mods = mods;
    kept->desc.kits_folder = keep_text(arena, desc->kits_folder);
    kept->desc.user_folder = keep_text(arena, desc->user_folder);
    kept->desc.plugins_folder = keep_text(arena, desc->plugins_folder);
    kept->desc.record = keep_text(arena, desc->record);
    kept->desc.replay = keep_text(arena, desc->replay);
    kept->desc.modules = dio_arena_copy(arena, desc->modules, desc->module_count * sizeof *desc->modules);
    return kept;
}

bool has_warnings(const dio_diagnostics *diagnostics, uint32_t skipped) {
    for (uint32_t i = skipped; i < diagnostics->list.count; i++)
        if (diagnostics->list.items[i]->severity != DIO_NOTE)
            return true;
    return false;
}

static dio_game *load(const dio_game_desc *desc, bool checking, dio_diagnostics *diagnostics) {
    dio_game *game = dio_allocate(sizeof *game);
    game->lasting = keep_desc(desc);
    bool watching = desc->watch && !desc->replay && !dio_is_package(desc->path ? desc->path : ".");
    game->lasting->witnesses.watcher = watching ? dio_watcher_create() : NULL;
    game->library.checking = checking;
    uint64_t failures = diagnostics->failures;
    uint32_t listed = diagnostics->list.count;
    bool readable = checking || open_tape(game, diagnostics);
    game->random_state = game->lasting->desc.seed;
    if (readable && read_foundations(game, true, diagnostics) && !desc->declarations_only)
        build_edition(game, NULL, diagnostics);
    game->lasting->is_loaded = true;
    game->was_warned = has_warnings(diagnostics, listed);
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
    deed start = {ENTRY_START, .name = scene_name};
    if (!begin_deed(game, &start, diagnostics))
        return false;
    bool good = ready_systems(game, true, diagnostics) && load_first_scenes(game, start.name, diagnostics);
    if (good)
        dio_game_settle(game);
    return end_deed(game, good);
}

void dio_game_destroy(dio_game *game) {
    if (!game)
        return;
    if (game->lasting->keeper)
        game->lasting->close_keeper(game);
    log_system_timings(game);
    game->lasting->is_loaded = false;
    close_edition(game, true);
    close_tape(game);
    dio_watcher_destroy(game->lasting->witnesses.watcher);
    free(game->lasting->hashed_ids.items);
    dio_text_free(&game->lasting->notice);
    for (uint32_t i = 0; i < game->lasting->retired.count; i++)
        free_factory(game->lasting->retired.items[i]);
    free(game->lasting->retired.items);
    dio_arena_free(&game->lasting->arena);
    dio_text_free(&game->leftovers);
    free(game->lasting);
    free(game->world);
    free(game);
}

dio_world *dio_game_world(const dio_game *game) {
    return game->world;
}

const dio_schema *dio_game_schema(const dio_game *game) {
    return game->schema;
}

void dio_set_fullscreen(dio_game *game, bool fullscreen) {
    game->config.fullscreen = fullscreen;
    game->lasting->chose_fullscreen = true;
}

const dio_config *dio_game_config(const dio_game *game) {
    return &game->config;
}

const dio_limits *dio_game_limits(const dio_game *game) {
    return game->limits;
}

const char *dio_game_name(const dio_game *game) {
    return *game->name ? game->name : "Untitled";
}

const char *game_version(const dio_game *game) {
    return dio_string_text(*(const dio_string *)game_setting(game, "version"));
}

const dio_node *dio_game_migration(const dio_game *game) {
    const dio_node *function = dio_document_root(*(const dio_document *)game_setting(game, "migrate"));
    return function->kind == DIO_NODE_NULL ? NULL : function;
}

// The game's name becomes one harmless part of a path.
const char *player_folder(const dio_game *game, dio_arena *arena) {
    char *folder = dio_arena_format(arena, "%.100s", dio_game_name(game));
    folder[dio_utf8_valid_length(folder, strlen(folder))] = '\0';
    for (char *at = folder; *at; at++)
        if ((uint8_t)*at < ' ' || strchr("/\\:*?\"<>|", *at) || (at == folder && *at == '.'))
            *at = '_';
    return dio_arena_format(arena, "%s/%s", game->lasting->desc.user_folder, folder);
}

dio_entity dio_game_root(const dio_game *game) {
    return game->library.root;
}
