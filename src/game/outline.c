// The roots of a game's outline, and what a tool asks about its blueprints.
#include "game.h"

#include <diorama/outline.h>

dio_outline_node dio_outline_root(const dio_game *game, uint32_t index) {
    const scene *listed = index && index <= game->scenes.count ? &game->scenes.items[index - 1] : NULL;
    return (dio_outline_node){.from = !index            ? game->root_factory
                                      : !listed         ? NULL
                                      : listed->current ? listed->current
                                                        : listed->plain};
}

dio_outline_node dio_outline_of(const dio_game *game, dio_entity entity) {
    origin made = dio_alive(game->world, entity) ? origin_of(&game->library, entity) : (origin){0};
    return (dio_outline_node){.from = made.from, .node = made.node};
}

static void add_parameters_of(dio_game *game, const blueprint *found, dio_table *seen, dio_arena *arena,
                              dio_node *list) {
    if (!found || seen->count > DIO_MAX_BLUEPRINT_DEPTH || dio_table_insert(seen, (uintptr_t)found)->number++)
        return;
    describe_parameters(found->keys, arena, list);
    // The one instance of a template takes all its source's parameters from there.
    bool passes_on = !dio_node_find_key(found->keys, "instances");
    for (uint32_t i = 0; found->keys->kind == DIO_NODE_MAP && i < found->keys->count; i++) {
        const char *key = dio_blueprint_key(found->keys->entries[i].key.text);
        const dio_node *names = NULL;
        bool names_layers = key && (strcmp(key, "import") == 0 || (passes_on && strcmp(key, "source") == 0));
        for (uint32_t j = 0; names_layers && j < dio_node_several(&found->keys->entries[i].value, &names); j++) {
            dio_diagnostics ignored = {0};
            whereabouts from = {.holder = found->file, .entry = found->kind == BLUEPRINT_ENTRY ? found->name : NULL};
            add_parameters_of(game, find_blueprint(&game->library, from, &names[j], NULL, &ignored), seen, arena, list);
            dio_diagnostics_free(&ignored);
        }
    }
}

dio_node dio_blueprint_parameters(dio_game *game, const char *name, const dio_file *holder, dio_arena *arena) {
    dio_node list = dio_make_list(NULL, 0), named = dio_make_string(arena, name);
    dio_diagnostics ignored = {0};
    dio_table seen = {0};
    add_parameters_of(game, find_blueprint(&game->library, (whereabouts){.holder = holder}, &named, NULL, &ignored),
                      &seen, arena, &list);
    dio_table_free(&seen);
    dio_diagnostics_free(&ignored);
    return list;
}

// What follows the folder in which a search would find it, or null.
static const char *name_in_roots(const shelf *files, uint32_t source, const char *path) {
    for (uint32_t i = 0; i < files->roots.count; i++) {
        size_t length = strlen(files->roots.items[i]);
        if (dio_starts_with(path, files->roots.items[i]) && (!length || path[length] == '/'))
            return path + length + (length > 0);
    }
    return source >= files->game_count ? path : NULL;
}

// Without its extension, and with `a/a` as `a`.
static const char *shorten(const char *name, dio_arena *arena) {
    char *shorter = dio_arena_string(arena, name, (size_t)(strrchr(name, '.') - name));
    const char *folder = dio_path_folder(arena, shorter);
    return *folder && strcmp(dio_path_name(folder), dio_path_name(shorter)) == 0 ? folder : shorter;
}

void dio_blueprint_names(dio_game *game, const dio_source *source, const char *path, dio_arena *arena,
                         dio_paths *names) {
    shelf *files = &game->library.files;
    uint32_t index = 0;
    while (index < files->sources.count && files->sources.items[index].source != source)
        index++;
    const char *name =
        index < files->sources.count && holds_blueprints(path) ? name_in_roots(files, index, path) : NULL;
    if (!name)
        return;
    // It is read apart from the shelf, where a reload would take it for one that the game uses.
    dio_diagnostics ignored = {0};
    const dio_file *file = shelf_read(files, (shelved_path){index, path}, arena, DIO_NOWHERE, &ignored);
    const dio_node *root = file ? dio_parse(arena, file, dio_format_of(path), &ignored) : NULL;
    bool has_entries = root && root->kind == DIO_NODE_MAP && is_catalogue(file, root);
    if (!has_entries && (!root || root->kind != DIO_NODE_LIST))
        DIO_PUSH(names, shorten(name, arena));
    for (uint32_t i = 0; has_entries && i < root->count; i++)
        if (!is_remark(&root->entries[i]))
            DIO_PUSH(names, dio_arena_format(arena, "%s#%s", shorten(name, arena), root->entries[i].key.text));
    dio_diagnostics_free(&ignored);
}

const char *dio_blueprint_folder(const dio_game *game) {
    const dio_paths *roots = &game->library.files.roots;
    for (uint32_t i = 0; i < roots->count; i++)
        if (dio_source_probe(dio_game_source(game, game->root_source->file->source), roots->items[i]) ==
            DIO_PATH_FOLDER)
            return roots->items[i];
    return roots->count ? roots->items[0] : "";
}
