// Finding the declarations of a game and of its kits.
#include "../schema/registry.h"
#include "game.h"
#include "packages.h"

#include <stdlib.h>

#include <xxhash.h>

bool is_declaration_file(const char *path) {
    return is_among_declarations(path) && (dio_path_is_document(path) || dio_ends_with(path, ".ecs")) &&
           !dio_ends_with(path, ".schema.json");
}

static void add_to_hash(dio_game *game, const dio_file *file) {
    uint64_t hash = XXH3_64bits_withSeed(file->name, strlen(file->name), game->declarations_hash + file->source);
    game->declarations_hash = XXH3_64bits_withSeed(file->text, file->length, hash);
}

static void declare_sources(dio_game *game, uint32_t first, uint32_t end, const char *package, bool declaring,
                            dio_diagnostics *diagnostics) {
    shelf *files = &game->library.files;
    dio_arena *arena = declaring ? &game->schema->arena : game_arena(game);
    DIO_ARRAY(const dio_node *) parsed = {0};
    if (package)
        package = dio_arena_string(arena, package, strlen(package));
    for (uint32_t source = first; source < end; source++) {
        dio_paths paths = {0};
        dio_source_list(files->sources.items[source].source, "ecs", true, game_arena(game), &paths);
        dio_source_list(files->sources.items[source].source, "gen_src", true, game_arena(game), &paths);
        for (uint32_t i = 0; i < paths.count; i++) {
            const char *path = paths.items[i];
            if (!is_declaration_file(path))
                continue;
            const dio_file *file = shelf_read(files, (shelved_path){source, path}, arena, DIO_NOWHERE, diagnostics);
            if (file)
                add_to_hash(game, file);
            const dio_node *documents = file ? dio_parse_all(arena, file, dio_format_of(path), diagnostics) : NULL;
            if (documents)
                DIO_PUSH(&parsed, documents);
            game->declarations_incomplete |= !documents;
        }
        free(paths.items);
    }
    if (declaring)
        schema_declare(game->schema, parsed.items, parsed.count, package, diagnostics);
    free(parsed.items);
}

static void report_unknown_kit(dio_game *game, const char *kits_folder, const dio_node *name,
                               dio_diagnostics *diagnostics) {
    dio_diagnostic *fault = dio_report(diagnostics, DIO_UNKNOWN_NAME, name->place, "there is no kit '%s'", name->text);
    const char *reason;
    dio_source *kits = kits_folder ? dio_source_open(kits_folder, "", &reason) : NULL;
    dio_paths paths = {0};
    if (kits)
        dio_source_list(kits, "", true, game_arena(game), &paths);
    else
        dio_hint(diagnostics, fault, "the engine's folder of kits was not found");
    dio_suggestion suggestion = {.wanted = name->text};
    for (uint32_t i = 0; i < paths.count; i++)
        dio_suggest(&suggestion, dio_arena_string(game_arena(game), paths.items[i], strcspn(paths.items[i], "/")));
    dio_hint_suggestion(diagnostics, fault, suggestion);
    free(paths.items);
    dio_source_close(kits);
    game->declarations_incomplete = true;
}

static void add_kit(dio_game *game, const dio_node *name, bool declaring, dio_diagnostics *diagnostics) {
    const char *kits_folder = game->lasting->desc.kits_folder;
    dio_arena *arena = game_arena(game);
    const char *reason;
    bool is_name = name->count && !name->text[strcspn(name->text, "/.")];
    const char *label = dio_arena_format(arena, "kits/%s", name->text);
    dio_source *kit =
        is_name ? open_packed_folder(game, dio_arena_format(arena, PACKED_KITS "/%s", name->text), label) : NULL;
    if (!kit && kits_folder && is_name)
        kit = dio_source_open(dio_arena_format(arena, "%s/%s", kits_folder, name->text), label, &reason);
    if (!kit) {
        report_unknown_kit(game, kits_folder, name, diagnostics);
        return;
    }
    shelf *files = &game->library.files;
    shelf_add(files, kit, true);
    declare_sources(game, files->sources.count - 1, files->sources.count, name->text, declaring, diagnostics);
}

void read_declarations(dio_game *game, bool declaring, dio_diagnostics *diagnostics) {
    dio_list kits = *(const dio_list *)game_setting(game, "kits");
    dio_dictionary added = {0};
    for (uint32_t i = 0; i < dio_list_count(kits); i++) {
        const dio_node *name = dio_document_root(((const dio_document *)dio_list_items(kits))[i]);
        if (!dio_node_text(name))
            dio_report_expected(diagnostics, name, "the name of a kit");
        else if (!dio_dictionary_insert(&added, name->text, name->count)->value.number++)
            add_kit(game, name, declaring, diagnostics);
    }
    dio_dictionary_free(&added);
    declare_sources(game, 0, game->library.files.game_count, NULL, declaring, diagnostics);
}
