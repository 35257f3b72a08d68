// The paths that scripts and documents hold as plain strings. `check` cannot follow them, since nothing says that a
// string is a path.
#include "package.h"

#include <stdlib.h>

typedef struct spelling_set {
    dio_dictionary exact;
    dio_dictionary folded; // by `fold_path` -> one of `exact`
} spelling_set;

typedef struct spellings {
    spelling_set files, blueprints, modules;
    dio_arena arena;
} spellings;

// As Windows compares paths. A script writes each backslash twice.
static const char *fold_path(const char *text, size_t length, dio_arena *arena) {
    char *folded = dio_arena_string(arena, text, length), *to = folded;
    for (const char *at = folded; *at; at++) {
        at += at[0] == '\\' && at[1] == '\\';
        *to++ = (char)(*at == '\\' ? '/' : *at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    }
    *to = '\0';
    return folded;
}

// A search may start in any folder, so each tail of a path can name the file.
static void add_tails(spelling_set *set, const char *path, dio_arena *arena) {
    for (const char *tail = path; tail && *tail; tail = strchr(tail, '/'), tail += tail != NULL) {
        size_t length = strlen(tail);
        const char *kept = dio_dictionary_insert(&set->exact, tail, length)->text;
        const char *folded = fold_path(tail, length, arena);
        dio_dictionary_insert(&set->folded, folded, strlen(folded))->value.constant = kept;
    }
}

// A blueprint or a script also goes by its stem, and `hero/hero.yml` or `dice/init.lua` by its folder.
static void add_names(spellings *known, const char *path) {
    dio_arena *arena = &known->arena;
    bool is_script = dio_ends_with(path, ".lua");
    add_tails(&known->files, path, arena);
    if (!is_script && !dio_path_is_document(path))
        return;
    const char *stem = dio_arena_string(arena, path, (size_t)(strrchr(path, '.') - path)),
               *folder = dio_path_folder(arena, path);
    bool goes_by_folder = strcmp(dio_path_name(stem), is_script ? "init" : dio_path_name(folder)) == 0;
    const char *const names[] = {path, stem, goes_by_folder ? folder : ""};
    for (size_t i = 0; i < DIO_COUNT(names); i++) {
        add_tails(&known->files, names[i], arena);
        add_tails(is_script ? &known->modules : &known->blueprints, names[i], arena);
    }
}

// Words for the player may have a slash or a dot, but hardly a folder and then an extension, or `./` in front.
static bool has_shape_of_path(const char *text) {
    const char *slash = strpbrk(text, "/\\");
    return slash && (strchr(slash, '.') || (slash > text && text + strspn(text, ".") == slash));
}

static void check_spelling(spellings *known, string_role role, const char *whole, dio_place place,
                           dio_diagnostics *diagnostics) {
    const spelling_set *set = role == BLUEPRINT_NAME || role == PERHAPS_BLUEPRINT ? &known->blueprints
                              : role == MODULE_NAME                               ? &known->modules
                                                                                  : &known->files;
    const char *start = whole + strspn(whole, "./");
    char *path = dio_arena_string(&known->arena, start, strcspn(start, "#"));
    // Anywhere else, a bare word is too likely to be prose.
    if (role == ANY_TEXT && !strpbrk(path, "/.\\") && (start == whole || start[-1] != '/'))
        return;
    bool has_dots = role == MODULE_NAME && !strchr(whole, '/') && !dio_ends_with(path, ".lua");
    for (char *dot = path; has_dots && (dot = strchr(dot, '.'));)
        *dot = '/';
    const char *folded = fold_path(path, strlen(path), &known->arena);
    const dio_word *meant = dio_dictionary_find(&set->folded, folded, strlen(folded));
    if (!meant || dio_dictionary_find(&set->exact, path, strlen(path)))
        return;
    bool is_sure = role > PERHAPS_BLUEPRINT || has_shape_of_path(whole), has_backslash = strchr(path, '\\');
    dio_diagnostic *fault =
        !is_sure ? dio_report(diagnostics, DIO_LIKELY_SLIP, place, "if '%s' is a path, %s", whole,
                              has_backslash ? "it has a backslash" : "its letter case is wrong")
        : has_backslash
            ? dio_report(diagnostics, DIO_BAD_PATH, place, "the path '%s' has a backslash", whole)
            : dio_report(diagnostics, DIO_BAD_PATH, place, "the letter case of the path '%s' is wrong", whole);
    dio_hint(diagnostics, fault, "did you mean '%s'?", (const char *)meant->value.constant);
}

static void check_script(spellings *known, const dio_file *file, dio_dictionary *names, dio_diagnostics *diagnostics) {
    script_strings strings = {0};
    list_script_strings(file, &strings);
    for (uint32_t i = 0; i < strings.count; i++) {
        dio_place place = strings.items[i].place;
        const char *whole = dio_arena_string(&known->arena, file->text + place.start, place.end - place.start);
        const char *name = dio_path_name(whole);
        dio_dictionary_insert(names, name, strlen(name));
        check_spelling(known, strings.items[i].role, whole, place, diagnostics);
    }
    free(strings.items);
}

// Only a value with a folder and an extension is surely a path: any other may be an id, or words for the player.
static void check_values(spellings *known, const dio_node *node, dio_diagnostics *diagnostics) {
    for (uint32_t i = 0; node->kind == DIO_NODE_MAP && i < node->count; i++)
        check_values(known, &node->entries[i].value, diagnostics);
    for (uint32_t i = 0; node->kind == DIO_NODE_LIST && i < node->count; i++)
        check_values(known, &node->items[i], diagnostics);
    const char *slash = node->kind == DIO_NODE_SCALAR ? strpbrk(node->text, "/\\") : NULL;
    if (slash && strchr(slash, '.'))
        check_spelling(known, ANY_TEXT, node->text, node->place, diagnostics);
}

static void check_documents(spellings *known, const shelf *files, dio_diagnostics *diagnostics) {
    for (uint32_t source = 0; source < files->game_count; source++) {
        const dio_dictionary *read = &files->sources.items[source].documents;
        for (uint32_t i = 0; i < read->words.count; i++) {
            const document *each = read->words.items[i].value.pointer;
            if (each->root)
                check_values(known, each->root, diagnostics);
        }
    }
}

void read_script_paths(dio_game *game, dio_dictionary *names, dio_diagnostics *diagnostics) {
    spellings known = {0};
    dio_paths paths = {0};
    for (uint32_t i = 0; dio_game_source(game, i); i++)
        dio_source_list(dio_game_source(game, i), "", true, &known.arena, &paths);
    uint32_t own_count = paths.count;
    for (uint32_t i = 0; dio_game_kit(game, i); i++)
        dio_source_list(dio_game_kit(game, i), "", true, &known.arena, &paths);
    for (uint32_t i = 0; i < paths.count; i++)
        add_names(&known, paths.items[i]);
    for (uint32_t i = 0; i < own_count; i++) {
        bool is_script = dio_ends_with(paths.items[i], ".lua") && !dio_starts_with(paths.items[i], "tests/");
        const dio_file *file = is_script ? dio_read_text_asset(game, paths.items[i], DIO_NOWHERE, diagnostics) : NULL;
        if (file)
            check_script(&known, file, names, diagnostics);
    }
    check_documents(&known, &game->library.files, diagnostics);
    free(paths.items);
    spelling_set *const sets[] = {&known.files, &known.blueprints, &known.modules};
    for (size_t i = 0; i < DIO_COUNT(sets); i++) {
        dio_dictionary_free(&sets[i]->exact);
        dio_dictionary_free(&sets[i]->folded);
    }
    dio_arena_free(&known.arena);
}
