// The game's files and blueprints, as running code names them.
#include "game.h"

#include <diorama/spawn.h>

// An asset's path was checked when it was read from a file, but running code can put anything in the field.
static shelved_path locate(dio_game *game, const char *path) {
    dio_arena scratch = {0};
    const char *inside = dio_path_join(&scratch, "", path);
    shelved_path found = inside ? shelf_locate(&game->library.files, inside) : (shelved_path){0};
    dio_arena_free(&scratch);
    return found;
}

bool dio_read_asset(dio_game *game, const char *path, dio_text *out, dio_diagnostics *diagnostics) {
    shelved_path found = locate(game, path);
    return found.path && dio_source_read(game->library.files.sources.items[found.source].source, found.path, out,
                                         DIO_NOWHERE, diagnostics);
}

static whereabouts whereabouts_now(const dio_game *game, const dio_file *holder) {
    const scene_context *current = game->library.default_scene;
    return (whereabouts){.holder = holder, .shared = current ? current->shared : NULL};
}

const char *dio_find_asset(dio_game *game, const char *name, const dio_file *holder) {
    return shelf_search(&game->library.files, whereabouts_now(game, holder), SEARCH_ASSET, name, NULL).path;
}

void dio_hint_asset(dio_game *game, const char *name, const dio_file *holder, dio_diagnostic *fault,
                    dio_diagnostics *diagnostics) {
    shelf_hint(&game->library.files, whereabouts_now(game, holder), name, fault, diagnostics);
}

const dio_file *dio_read_text_asset(dio_game *game, const char *path, dio_place blame, dio_diagnostics *diagnostics) {
    const dio_word *known = dio_dictionary_find(&game->text_assets, path, strlen(path));
    if (known && known->value.constant)
        return known->value.constant;
    shelved_path found = locate(game, path);
    if (!found.path) {
        dio_hint_asset(game, path, NULL, dio_report(diagnostics, DIO_MISSING_FILE, blame, "cannot find '%s'", path),
                       diagnostics);
        return NULL;
    }
    const dio_file *file = shelf_read(&game->library.files, found, game_arena(game), blame, diagnostics);
    if (file)
        dio_dictionary_insert(&game->text_assets, path, strlen(path))->value.constant = file;
    return file;
}

const dio_file *dio_read_hidden_asset(dio_game *game, const dio_file *file, dio_diagnostics *diagnostics) {
    shelf *files = &game->library.files;
    for (uint32_t source = file->source + 1; source < files->sources.count; source++)
        if (dio_source_probe(files->sources.items[source].source, file->path) == DIO_PATH_FILE)
            return shelf_read(files, (shelved_path){source, file->path}, game_arena(game), DIO_NOWHERE, diagnostics);
    return NULL;
}

const blueprint *find_live_blueprint(dio_game *game, const char *name, const dio_file *holder,
                                     dio_diagnostics *diagnostics) {
    library *self = &game->library;
    self->files.attempt++;
    dio_node node = {.kind = DIO_NODE_SCALAR, .text = name, .count = (uint32_t)strlen(name)};
    whereabouts from = whereabouts_now(game, holder);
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
    factory *made = found || !name ? shared_factory(&game->library, found, AS_ENTITY, diagnostics) : NULL;
    if (made)
        made->is_public = true;
    return made;
}

const dio_source *dio_game_source(const dio_game *game, uint32_t index) {
    return index < game->library.files.game_count ? game->library.files.sources.items[index].source : NULL;
}

const dio_source *dio_game_kit(const dio_game *game, uint32_t index) {
    const shelf *files = &game->library.files;
    return index < files->sources.count - files->game_count ? files->sources.items[files->game_count + index].source
                                                            : NULL;
}
