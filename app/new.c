// `diorama new`.
#include "commands.h"

#include <diorama/editing.h>

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const editor_files[][2] = {
    {".vscode/settings.json", "{\n"
                              "  \"yaml.schemas\": {\n"
                              "    \"./.schemas/game.schema.json\": \"game.yml\",\n"
                              "    \"./.schemas/scene.schema.json\": \"scenes/**/*.yml\",\n"
                              "    \"./.schemas/blueprint.schema.json\": \"blueprints/**/*.yml\",\n"
                              "    \"./.schemas/declarations.schema.json\": \"ecs/**/*.yml\"\n"
                              "  }\n"
                              "}\n"},
    {".vscode/extensions.json", "{\"recommendations\": [\"redhat.vscode-yaml\", \"sumneko.lua\"]}\n"},
    {".luarc.json", "{\n"
                    "  \"runtime.version\": \"Lua 5.4\",\n"
                    "  \"runtime.builtin\": {\"os\": \"disable\", \"io\": \"disable\", \"debug\": \"disable\"},\n"
                    "  \"workspace.library\": [\".types\"],\n"
                    "  \"diagnostics.disable\": [\"lowercase-global\"]\n"
                    "}\n"},
};

// Says why a game cannot be made there, or returns null.
static const char *obstacle(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing)
        return errno == ENOENT ? NULL : errno == ENOTDIR ? "it is not a folder" : strerror(errno);
    const struct dirent *entry = readdir(listing);
    while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0))
        entry = readdir(listing);
    const char *reason = entry ? "the folder is not empty" : NULL;
    closedir(listing);
    return reason;
}

// Those with C code are left out, since only the engine's own build can make them.
static dio_paths list_examples(const dio_source *examples, dio_arena *arena) {
    dio_paths files = {0}, names = {0};
    dio_source_list(examples, "", true, arena, &files);
    for (uint32_t i = 0; i < files.count; i++) {
        const char *name = dio_path_folder(arena, files.items[i]);
        if (strcmp(dio_path_name(files.items[i]), "game.yml") == 0 && !strchr(name, '/') &&
            dio_source_probe(examples, dio_arena_format(arena, "%s/CMakeLists.txt", name)) == DIO_PATH_ABSENT)
            DIO_PUSH(&names, name);
    }
    free(files.items);
    return names;
}

static int check_example(const invocation *call, const dio_source *examples, const char *wanted, dio_arena *arena) {
    dio_paths names = list_examples(examples, arena);
    const char *all = "";
    bool found = false;
    for (uint32_t i = 0; i < names.count; i++) {
        found |= strcmp(names.items[i], wanted) == 0;
        all = dio_arena_format(arena, "%s%s%s", all, i ? ", " : "", names.items[i]);
    }
    free(names.items);
    return found ? STATUS_DONE : usage_error(call->command, "--from takes one of %s, not '%s'", all, wanted);
}

// The folder's own name as a file must write it: in UTF-8, and with nothing that reads as a parameter.
static dio_node game_name(const char *folder, dio_arena *arena) {
    char *resolved = realpath(folder, NULL);
    dio_text name = {0};
    for (const char *at = dio_path_name(resolved ? resolved : folder); *at;) {
        const char *end = at + dio_utf8_valid_length(at, strlen(at));
        for (; at < end; at++)
            dio_text_format(&name, "%s%c", dio_starts_with(at, "$(") ? "$" : "", *at);
        if (*at) {
            dio_text_put(&name, '?');
            at++;
        }
    }
    dio_node node = dio_make_string(arena, dio_text_string(&name));
    dio_text_free(&name);
    free(resolved);
    return node;
}

// A name of its own also keeps the game's saves and settings apart from the example's.
static void name_game(const char *folder, dio_arena *arena, dio_diagnostics *diagnostics) {
    const char *location = dio_arena_format(arena, "%s/game.yml", folder);
    dio_text old = {0}, changed = {0};
    const dio_file *file = dio_read_file(location, &old, diagnostics)
                               ? dio_file_decode(arena, location, dio_text_string(&old), old.length, false, diagnostics)
                               : NULL;
    const dio_node *root = file ? dio_parse(arena, file, DIO_YAML, diagnostics) : NULL;
    const dio_node *name = dio_node_find(dio_node_find(root, "game"), "name");
    dio_editing *editing = name ? dio_editing_open(file, DIO_YAML, diagnostics) : NULL;
    if (editing) {
        dio_edit_replace(editing, dio_editing_find(editing, name->place)->node, game_name(folder, arena));
        if (dio_editing_write(editing, &changed))
            dio_write_file(location, changed.bytes, changed.length, diagnostics);
        dio_editing_close(editing);
    }
    dio_text_free(&old);
    dio_text_free(&changed);
}

static void copy_example(const dio_source *examples, const char *example, const char *folder, dio_arena *arena,
                         dio_diagnostics *diagnostics) {
    dio_paths files = {0};
    dio_source_list(examples, example, true, arena, &files);
    for (uint32_t i = 0; i < files.count && !diagnostics->failures; i++) {
        const char *location = dio_arena_format(arena, "%s%s", folder, files.items[i] + strlen(example));
        dio_text bytes = {0};
        if (dio_source_read(examples, files.items[i], &bytes, DIO_NOWHERE, diagnostics))
            dio_write_file(location, dio_text_string(&bytes), bytes.length, diagnostics);
        dio_text_free(&bytes);
    }
    free(files.items);
}

static void set_up_editor(const invocation *call, const char *folder, dio_arena *arena, dio_diagnostics *diagnostics) {
    dio_game_desc desc = describe_game(call, arena);
    desc.path = folder;
    desc.declarations_only = true;
    dio_game *game = dio_game_load(&desc, diagnostics);
    if (!game)
        return;
    const dio_schema *schema = dio_game_schema(game);
    dio_text unprinted = {0};
    write_json_schemas(schema, dio_arena_format(arena, "%s/.schemas", folder), arena, &unprinted, diagnostics);
    write_lua_definitions(schema, dio_arena_format(arena, "%s/.types", folder), arena, &unprinted, diagnostics);
    for (size_t i = 0; i < DIO_COUNT(editor_files); i++)
        dio_write_file(dio_arena_format(arena, "%s/%s", folder, editor_files[i][0]), editor_files[i][1],
                       strlen(editor_files[i][1]), diagnostics);
    dio_text_free(&unprinted);
    dio_game_destroy(game);
}

static int make_game(const invocation *call, const dio_source *examples, const char *example, dio_arena *arena) {
    const char *folder = call->operands[0], *reason = obstacle(folder);
    if (reason) {
        fprintf(stderr, "diorama: error: cannot make a game in '%s': %s\n", folder, reason);
        return STATUS_FAULTY;
    }
    dio_diagnostics diagnostics = {0};
    copy_example(examples, example, folder, arena, &diagnostics);
    if (!diagnostics.failures)
        name_game(folder, arena, &diagnostics);
    if (!diagnostics.failures)
        set_up_editor(call, folder, arena, &diagnostics);
    if (print_faults(&diagnostics) != STATUS_DONE)
        return STATUS_FAULTY;
    dio_text printed = {0};
    dio_text_format(&printed, "Made a game in '%s'. There, 'diorama run' plays it and 'diorama test' tests it.\n",
                    folder);
    return print_result(&printed);
}

static int start_from_example(const invocation *call) {
    if (!*call->operands[0])
        return usage_error(call->command, "'new' needs DIR");
    dio_arena arena = {0};
    const char *example = option_value(call, "from") ? option_value(call, "from") : "starter", *reason;
    const char *location = dio_arena_format(&arena, "%s/example-games", program_folder(&arena));
    dio_source *examples = dio_source_open(location, "examples", &reason);
    if (!examples)
        fprintf(stderr, "diorama: error: the engine's examples were not found in '%s'\n", location);
    int status = examples ? check_example(call, examples, example, &arena) : STATUS_FAULTY;
    if (status == STATUS_DONE)
        status = make_game(call, examples, example, &arena);
    dio_source_close(examples);
    dio_arena_free(&arena);
    return status;
}

const command new_command = {
    .name = "new",
    .operands = "DIR",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Make a small playable game in a new or empty folder, set up for a text editor.",
    .options = {{"from", "EXAMPLE", "start from a copy of this example, such as platformer"}},
    .run = start_from_example,
};
