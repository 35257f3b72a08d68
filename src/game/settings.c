// The settings in game.yml. They are needed before any blueprint can be read, since they name the kits and the
// roots, so the files that it builds on are followed here, by the same rules; the resolver reads the rest later.
#include "../blueprint/resolver.h"
#include "../files/spelling.h"
#include "game.h"

#include <stdlib.h>

typedef struct settings_reader {
    dio_game *game;
    dio_component whole; // so that the settings are edited as a component is
    context where;
    const edit *edits, **edits_end;
    dio_table visited;
    dio_diagnostics *diagnostics;
} settings_reader;

const dio_type *settings_type(const dio_game *game) {
    return dio_schema_type(game->schema, "std.game-settings");
}

const void *setting(const dio_type *type, const void *value, const char *name) {
    return (const char *)value + dio_type_field(type, name)->offset;
}

const void *game_setting(const dio_game *game, const char *name) {
    return setting(settings_type(game), game->settings, name);
}

static void follow_imports(settings_reader *input, const blueprint *file, int depth);

static void collect_settings(settings_reader *input, const blueprint *file, int depth) {
    const dio_node *keys = file->keys;
    if (keys->kind != DIO_NODE_MAP || depth > DIO_MAX_BLUEPRINT_DEPTH ||
        dio_table_insert(&input->visited, (uintptr_t)file)->number++)
        return;
    follow_imports(input, file, depth);
    dio_arena *arena = game_arena(input->game);
    dio_entry *entries = dio_arena_allocate(arena, keys->count * sizeof *entries);
    dio_node settings = {
        .kind = DIO_NODE_MAP, .entries = entries, .place = keys->place, .has_placeholder = keys->has_placeholder};
    for (uint32_t i = 0; i < keys->count; i++)
        if (is_game_setting(input->game->schema, keys->entries[i].key.text))
            entries[settings.count++] = keys->entries[i];
    edit change = {.component = &input->whole,
                   .node = dio_arena_copy(arena, &settings, sizeof settings),
                   .where = &input->where,
                   .key = keys->place,
                   .kind = EDIT_PATCH};
    edit *kept = dio_arena_copy(arena, &change, sizeof change);
    *input->edits_end = kept;
    input->edits_end = &kept->next;
}

// What is not a game file, or is not found without the roots, is the resolver's to report.
static void follow_imports(settings_reader *input, const blueprint *file, int depth) {
    library *self = &input->game->library;
    for (const dio_entry *entry = file->keys->entries; entry < file->keys->entries + file->keys->count; entry++) {
        const dio_node *names = NULL;
        uint32_t count = key_of(entry->key.text) == KEY_IMPORT ? dio_node_several(&entry->value, &names) : 0;
        for (uint32_t i = 0; i < count; i++) {
            bool missing;
            const blueprint *base =
                find_blueprint(self, (whereabouts){.holder = file->file}, &names[i], &missing, input->diagnostics);
            if (base && base->kind == BLUEPRINT_GAME)
                collect_settings(input, base, depth + 1);
        }
    }
}

static const blueprint *find_game_file(dio_game *game, dio_diagnostics *diagnostics) {
    library *self = &game->library;
    const char *name = game->game_config ? game->game_config->text : "game";
    shelved_path found = shelf_search(&self->files, (whereabouts){0}, SEARCH_DOCUMENT, name, NULL);
    if (!found.path && !game->game_config) // Sophia's other name for it
        found = shelf_search(&self->files, (whereabouts){0}, SEARCH_DOCUMENT, "init", NULL);
    dio_place place = game->game_config ? game->game_config->place : DIO_NOWHERE;
    if (!found.path) {
        dio_diagnostic *fault = dio_report(diagnostics, DIO_MISSING_FILE, place, "cannot find %s in the game's sources",
                                           game->game_config ? name : "game.yml");
        dio_hint(diagnostics, fault, "a game is a folder with game.yml in it, or in its data/ folder");
        shelf_hint(&self->files, (whereabouts){0}, game->game_config ? name : "game.yml", fault, diagnostics);
        hint_respelling(diagnostics, fault, "data/game.yml",
                        respell_path(game->home, "data/game.yml", game_arena(game)));
        return NULL;
    }
    self->game_path = found.path;
    blueprint *file = NULL;
    if (blueprints_in(self, shelf_document(&self->files, found, place, diagnostics), &file, diagnostics) &&
        file->kind == BLUEPRINT_GAME) {
        if (file->keys->kind == DIO_NODE_NULL)
            dio_report(diagnostics, DIO_LIKELY_SLIP, file->keys->place,
                       "the game's file is empty, so it has no scenes");
        return file;
    }
    if (file)
        dio_report_expected(diagnostics, file->keys, "the game's settings under 'game'");
    return NULL;
}

static void read_roots(dio_game *game, dio_diagnostics *diagnostics) {
    shelf *files = &game->library.files;
    dio_list roots = *(const dio_list *)game_setting(game, "blueprints");
    for (uint32_t i = 0; i < dio_list_count(roots); i++) {
        const dio_node *root = dio_document_root(((const dio_document *)dio_list_items(roots))[i]);
        if (!dio_node_text(root))
            dio_report_expected(diagnostics, root, "a folder");
        else if (shelf_check_name((whereabouts){0}, root, diagnostics))
            DIO_PUSH(&files->roots, dio_path_join(game_arena(game), "", root->text));
    }
}

bool read_settings(dio_game *game, dio_diagnostics *diagnostics) {
    library *self = &game->library;
    const dio_type *type = settings_type(game);
    if (!(game->root_source = find_game_file(game, diagnostics)))
        return false;
    settings_reader input = {.game = game,
                             .diagnostics = diagnostics,
                             .edits_end = &input.edits,
                             .whole = {.size = type->size,
                                       .name = "game",
                                       .value = {.declared.name = "game", .type = type, .defaults = type->defaults}}};
    collect_settings(&input, game->root_source, 0);
    game->settings = dio_arena_allocate(game_arena(game), type->size);
    dio_value_copy(type, game->settings, type->defaults);
    editor edits = make_editor(self, NULL, diagnostics);
    bool present = true;
    for (const edit *change = input.edits; change; change = change->next)
        apply_edit(&edits, change, game->settings, &present, false);
    if (self->checking)
        report_conflicts(&edits, input.edits);
    dio_arena_free(&edits.scratch);
    dio_table_free(&input.visited);
    game->limits = game_setting(game, "limits");
    // Names were looked for without the roots.
    dio_dictionary_free(&self->found);
    read_roots(game, diagnostics);
    return true;
}
