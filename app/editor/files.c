// Listing, reading and changing the game's files as such.
#include "store.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static const char *kind_by_extension(const char *path) {
    static const char *const kinds[][2] = {{"image", ".png.jpg.jpeg.gif.bmp.webp.svg.tga."},
                                           {"model", ".gltf.glb.obj.fbx.dae.stl.ply.mesh."},
                                           {"sound", ".wav.ogg.flac.mp3.opus."},
                                           {"font", ".ttf.otf."},
                                           {"map", ".tmx.tmj."},
                                           {"script", ".lua."}};
    char extension[16] = {0};
    const char *dot = strrchr(dio_path_name(path), '.');
    for (size_t i = 0; dot && i < sizeof extension - 2 && (!i || dot[i - 1]); i++)
        extension[i] = (char)(dot[i] ? tolower((uint8_t)dot[i]) : '.');
    for (size_t i = 0; dot && i < DIO_COUNT(kinds); i++)
        if (strstr(kinds[i][1], extension))
            return kinds[i][0];
    return dio_ends_with(path, ".mesh.yaml") ? "model" : "other";
}

static void add_file_row(const request *asked, dio_node *rows, const char *file, const char *name, const char *kind) {
    record row = new_record(asked->arena);
    put_text(&row, "file", file);
    put_text(&row, "name", name);
    put_text(&row, "kind", kind);
    dio_list_node_add(asked->arena, rows, row.node);
}

static const char *scene_in(const dio_game *game, const char *file) {
    for (uint32_t i = 1; game && dio_outline_root(game, i).from; i++) {
        const dio_file *own = dio_outline_root_file(dio_outline_root(game, i));
        if (own && strcmp(own->name, file) == 0)
            return dio_outline_name(dio_outline_root(game, i));
    }
    return NULL;
}

static void list_source(const request *asked, const dio_source *source, dio_dictionary *listed, dio_node *rows) {
    dio_paths paths = {0}, blueprints = {0};
    dio_source_list(source, "", true, asked->arena, &paths);
    for (uint32_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i], *file = dio_source_display(source, path, asked->arena);
        if (dio_dictionary_insert(listed, file, strlen(file))->value.number++)
            continue;
        const char *scene = scene_in(asked->game, file);
        blueprints.count = 0;
        if (asked->game && !scene)
            dio_blueprint_names(asked->game, source, path, asked->arena, &blueprints);
        for (uint32_t j = 0; j < blueprints.count; j++)
            add_file_row(asked, rows, file, blueprints.items[j], "blueprint");
        if (!blueprints.count)
            add_file_row(asked, rows, file, scene ? scene : path, scene ? "scene" : kind_by_extension(path));
    }
    free(paths.items);
    free(blueprints.items);
}

// The game's folder comes last, for what lies beside its sources, and for all when there is no world.
static dio_node list_files(const request *asked) {
    dio_node rows = dio_make_list(NULL, 0);
    dio_dictionary listed = {0};
    for (uint32_t i = 0; asked->game && dio_game_source(asked->game, i); i++)
        list_source(asked, dio_game_source(asked->game, i), &listed, &rows);
    for (uint32_t i = 0; asked->game && dio_game_kit(asked->game, i); i++)
        list_source(asked, dio_game_kit(asked->game, i), &listed, &rows);
    const char *reason;
    dio_source *folder = dio_source_open(editor_of(asked)->folder, "", &reason);
    if (folder)
        list_source(asked, folder, &listed, &rows);
    dio_source_close(folder);
    dio_dictionary_free(&listed);
    return rows;
}

static const char *version_of(const open_file *file, dio_arena *arena) {
    uint64_t hash = XXH3_64bits(file->disk.bytes.bytes, file->disk.bytes.length);
    return dio_arena_format(arena, "%016" PRIx64, hash);
}

static dio_node describe_tree(const dio_node *key, dio_node value, dio_arena *arena) {
    record tree = new_record(arena);
    dio_place place = key ? key->place : value.place;
    if (key)
        put_text(&tree, "key", key->text);
    put_number(&tree, "line", dio_place_line(place));
    put_number(&tree, "column", dio_place_column(place));
    bool is_map = value.kind == DIO_NODE_MAP, is_list = value.kind == DIO_NODE_LIST;
    dio_node members = dio_make_list(NULL, 0);
    for (uint32_t i = 0; (is_map || is_list) && i < value.count; i++)
        dio_list_node_add(arena, &members,
                          is_map ? describe_tree(&value.entries[i].key, value.entries[i].value, arena)
                                 : describe_tree(NULL, value.items[i], arena));
    put_node(&tree,
             is_map    ? "entries"
             : is_list ? "items"
                       : "value",
             is_map || is_list ? members : dio_node_copy(arena, &value));
    return tree.node;
}

// Null for a file that is not text.
static const dio_file *decode(const open_file *file, dio_arena *arena) {
    dio_diagnostics ignored = {0};
    const dio_file *text = dio_format_of(file->name) == DIO_MESSAGEPACK
                               ? NULL
                               : dio_file_decode(arena, file->name, dio_text_string(&file->disk.bytes),
                                                 file->disk.bytes.length, false, &ignored);
    dio_diagnostics_free(&ignored);
    return text;
}

static open_file *need_file(const request *asked) {
    open_file *file = find_file(asked, asked->parameters[0]->text);
    if (file && !file->disk.exists)
        dio_report(asked->diagnostics, DIO_MISSING_FILE, DIO_NOWHERE, "there is no file '%s'", file->name);
    return has_failed(asked) ? NULL : file;
}

static dio_node read_game_file(const request *asked) {
    open_file *file = need_file(asked);
    if (!file)
        return dio_make_null();
    const dio_file *text = decode(file, asked->arena);
    const dio_draft *draft = try_draft(asked, file);
    record result = new_record(asked->arena);
    put_text(&result, "text", text ? text->text : NULL);
    put_text(&result, "version", version_of(file, asked->arena));
    put_flag(&result, "writable", is_writable_file(file));
    put_node(&result, "value", draft ? dio_node_copy(asked->arena, dio_draft_root(draft)) : dio_make_null());
    put_node(&result, "tree", draft ? describe_tree(NULL, *dio_draft_root(draft), asked->arena) : dio_make_null());
    return result.node;
}

// A browser's text box knows only LF, so a file that has other line ends keeps them.
static void add_with_line_ends(const dio_file *old, const char *text, dio_text *out) {
    const char *first = old ? old->text + strcspn(old->text, "\r\n") : "";
    const char *line_end = *first != '\r' || strchr(text, '\r') ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
    for (; *text; text++)
        if (*text == '\n')
            dio_text_add(out, line_end);
        else
            dio_text_put(out, *text);
}

static dio_node write_game_file(const request *asked) {
    open_file *file = find_file(asked, asked->parameters[0]->text);
    const dio_node *version = asked->parameters[2];
    if (!file)
        return dio_make_null();
    if (!version && file->disk.exists)
        return refuse_call(asked, "%s exists already; give the version that it is to replace", file->name);
    if (version && (!file->disk.exists || strcmp(version->text, version_of(file, asked->arena)) != 0))
        return refuse_call(asked, "%s has been changed by someone else, so it is left alone", file->name);
    const dio_file *old = decode(file, asked->arena);
    dio_text text = {0}, bytes = {0};
    add_with_line_ends(old, asked->parameters[1]->text, &text);
    dio_file_encode(old ? old->encoding : DIO_UTF8, dio_text_string(&text), text.length, &bytes);
    replace_file_bytes(file, dio_text_string(&bytes), bytes.length);
    dio_text_free(&text);
    dio_text_free(&bytes);
    editor_of(asked)->store->may_break = true;
    label_step(asked, "Write %s", file->name);
    return dio_make_null();
}

static bool read_edit(const request *asked, const dio_node *edit, dio_amendment *change) {
    static const char *const operations[] = {"set", "insert", "remove", "rename"}, *const keys[] = {"op", "path",
                                                                                                    "value", NULL};
    const dio_node *operation = dio_node_find(edit, "op"), *path = dio_node_find(edit, "path"),
                   *value = dio_node_find(edit, "value");
    for (size_t i = 0; operation && dio_node_text(operation) && path && i < DIO_COUNT(operations); i++) {
        if (strcmp(operation->text, operations[i]) != 0 || path->kind != DIO_NODE_LIST ||
            (!value && i != DIO_AMEND_REMOVE))
            continue;
        *change =
            (dio_amendment){.kind = (dio_amendment_kind)i, .route = *path, .value = value ? *value : dio_make_null()};
        return dio_node_check_keys(edit, keys, "an edit", asked->diagnostics);
    }
    dio_report_expected(asked->diagnostics, edit,
                        "an edit: {op, path, value}, where op is set, insert, remove or rename");
    return false;
}

// Whatever holds a map, such as a thread or a state, gets a line for each member.
static bool lay_out_in_lines(dio_node *value) {
    bool is_map = value->kind == DIO_NODE_MAP, holds_map = false;
    for (uint32_t i = 0; (is_map || value->kind == DIO_NODE_LIST) && i < value->count; i++)
        holds_map |= lay_out_in_lines((dio_node *)(is_map ? &value->entries[i].value : &value->items[i]));
    value->style = holds_map ? DIO_BLOCK : value->style;
    return is_map || holds_map;
}

void make_edits(const request *asked, open_file *file, dio_route start, const dio_node *edits) {
    dio_amendment change;
    for (uint32_t i = 0; i < edits->count && !has_failed(asked) && read_edit(asked, &edits->items[i], &change); i++) {
        dio_route whole = dio_make_list(NULL, 0);
        for (uint32_t j = 0; j < start.count + change.route.count; j++)
            dio_list_node_add(asked->arena, &whole,
                              j < start.count ? start.items[j] : change.route.items[j - start.count]);
        change.route = whole;
        change.value = dio_node_copy(asked->arena, &change.value);
        change.in_lines = lay_out_in_lines(&change.value);
        change_file(asked, file, change);
    }
}

static dio_node edit_game_file(const request *asked) {
    make_edits(asked, need_file(asked), dio_make_list(NULL, 0), asked->parameters[1]);
    label_step(asked, "Edit %s", asked->parameters[0]->text);
    return dio_make_null();
}

const editor_method file_methods[] = {
    {{"file.list", list_files, 0, {{0}}}, WORLDLESS},
    {{"file.read", read_game_file, 1, {{"file", TEXT}}}, WORLDLESS},
    {{"file.edit", edit_game_file, 2, {{"file", TEXT}, {"edits", LIST}}}, WORLDLESS | WRITES | MENDS},
    {{"file.write", write_game_file, 2, {{"file", TEXT}, {"text", TEXT}, {"version", TEXT}}},
     WORLDLESS | WRITES | MENDS},
    {{0}, 0},
};
