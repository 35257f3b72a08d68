// Adding scenes to the game's list and taking them off it, and making a game where there is none.
#include "sites.h"

#include <unistd.h>

const char *name_in_game(const request *asked, const char *path) {
    const dio_file *settings = asked->game ? dio_outline_root_file(dio_outline_root(asked->game, 0)) : NULL;
    if (settings)
        return dio_arena_format(asked->arena, "%.*s%s", (int)(strlen(settings->name) - strlen(settings->path)),
                                settings->name, path);
    bool has_data = access(dio_arena_format(asked->arena, "%s/data/.", editor_of(asked)->folder), F_OK) == 0;
    return dio_arena_format(asked->arena, "%s%s", has_data ? "data/" : "", path);
}

static site start_game_file(const request *asked) {
    site made = {.file = find_file(asked, name_in_game(asked, "game.yml")),
                 .route = dio_route_key(asked->arena, dio_make_list(NULL, 0), "game")};
    record settings = new_record(asked->arena);
    put_text(&settings, "name", dio_path_name(editor_of(asked)->folder));
    settings.node.style = DIO_BLOCK;
    return made.file && set_at(asked, made.file, made.route, settings.node) ? made : (site){0};
}

// A mod's game.yml adds to the list of the one that it builds on.
static dio_route route_of_scenes(const request *asked, site game) {
    const dio_node *keys = node_at(game.file, game.route);
    const dio_entry *patch = dio_node_find_key(keys, "+scenes"),
                    *list = patch ? patch : dio_node_find_key(keys, "scenes");
    bool inherits = asked->game && dio_outline_root(asked->game, 1).from;
    return dio_route_key(asked->arena, game.route, list ? list->key.text : inherits ? "+scenes" : "scenes");
}

// Beside the last scene's.
static const char *path_for_scene(const request *asked, const char *name) {
    const char *folder = "";
    for (uint32_t i = 1; asked->game && dio_outline_root(asked->game, i).from; i++)
        folder = dio_path_folder(asked->arena, dio_outline_root_file(dio_outline_root(asked->game, i))->path);
    return dio_arena_format(asked->arena, "%s%s%s.yml", folder, *folder ? "/" : "", name);
}

static dio_node add_scene(const request *asked) {
    const char *name = asked->parameters[0]->text, *path = path_for_scene(asked, name);
    if (!check_name(asked, name))
        return dio_make_null();
    if (strcmp(name, "game") == 0 || strcmp(name, "config") == 0 ||
        (asked->game && find_outline(editor_of(asked), name).from))
        return refuse_call(asked, "the name '%s' is taken", name);
    site game = asked->game ? find_site(asked, dio_outline_root(asked->game, 0)) : start_game_file(asked);
    open_file *file = game.file ? find_file(asked, name_in_game(asked, path)) : NULL;
    if (!file)
        return dio_make_null();
    if (!file->disk.exists)
        replace_file_bytes(file, "scene:\n", strlen("scene:\n"));
    dio_route list = route_of_scenes(asked, game);
    const dio_node *listed = node_at(game.file, list), *items = NULL;
    uint32_t count = listed ? dio_node_several(listed, &items) : 0;
    record entry = new_record(asked->arena);
    put_text(&entry, "source", path);
    bool is_block = !count || (items[count - 1].kind == DIO_NODE_MAP && items[count - 1].count &&
                               items[count - 1].place.start == items[count - 1].entries->key.place.start);
    entry.node.style = is_block ? DIO_BLOCK : DIO_PLAIN;
    dio_amendment change = {DIO_AMEND_INSERT, dio_route_index(asked->arena, list, count),
                            .value = count && items->kind == DIO_NODE_SCALAR ? entry.node.entries->value : entry.node};
    if (clear_way(asked, game.file, change.route))
        change_file(asked, game.file, change);
    label_step(asked, "Add the scene %s", name);
    note_new_node(editor_of(asked), name);
    return *asked->parameters[0];
}

dio_node delete_scene(const request *asked, dio_outline_node scene) {
    site game = find_site(asked, dio_outline_root(asked->game, 0));
    dio_route list = route_of_scenes(asked, game);
    uint32_t count = 0, index = UINT32_MAX;
    for (; dio_outline_root(asked->game, count + 1).from; count++)
        index = is_same_node(dio_outline_root(asked->game, count + 1), scene) ? count : index;
    const dio_node *listed = node_at(game.file, list);
    if (index == UINT32_MAX || !listed || listed->kind != DIO_NODE_LIST || listed->count != count)
        return refuse_call(asked, "'%s' cannot be deleted here, since it is not in the list of the game's scenes",
                           dio_outline_name(scene));
    change_file(asked, game.file,
                (dio_amendment){DIO_AMEND_REMOVE, .route = dio_route_index(asked->arena, list, index)});
    label_step(asked, "Delete the scene %s", dio_outline_name(scene));
    return dio_make_null();
}

const editor_method scene_methods[] = {
    {{"scene.add", add_scene, 1, {{"name", TEXT}}}, WORLDLESS | WRITES},
    {{0}, 0},
};
