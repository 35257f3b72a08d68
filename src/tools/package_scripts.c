// The paths that scripts and documents hold as plain strings. `check` cannot follow them, since nothing says that a
// string is a path.
#include "package.h"

#include <stdlib.h>

typedef struct spellings {
    dio_dictionary exact;
    dio_dictionary folded; // by `fold_path` -> one of `exact`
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

// A search may start in any folder, so each tail of a path can name the file. A bare word is too likely to be prose.
static void add_tails(spellings *known, const char *path) {
    for (const char *tail = path; tail && strpbrk(tail, "/."); tail = strchr(tail, '/'), tail += tail != NULL) {
        size_t length = strlen(tail);
        const char *kept = dio_dictionary_insert(&known->exact, tail, length)->text;
        const char *folded = fold_path(tail, length, &known->arena);
        dio_dictionary_insert(&known->folded, folded, strlen(folded))->value.constant = kept;
    }
}

static void check_spelling(spellings *known, const char *whole, dio_place place, dio_diagnostics *diagnostics) {
    const char *path = whole + strspn(whole, "./");
    size_t length = strcspn(path, "#");
    const char *folded = fold_path(path, length, &known->arena);
    const dio_word *meant = dio_dictionary_find(&known->folded, folded, strlen(folded));
    if (!meant || dio_dictionary_find(&known->exact, path, length))
        return;
    dio_diagnostic *fault =
        strchr(path, '\\')
            ? dio_report(diagnostics, DIO_BAD_PATH, place, "the path '%s' has a backslash", whole)
            : dio_report(diagnostics, DIO_BAD_PATH, place, "the letter case of the path '%s' is wrong", whole);
    dio_hint(diagnostics, fault, "did you mean '%s'?", (const char *)meant->value.constant);
}

static void check_string(spellings *known, dio_place place, dio_dictionary *names, dio_diagnostics *diagnostics) {
    const char *whole = dio_arena_string(&known->arena, place.file->text + place.start, place.end - place.start);
    const char *name = dio_path_name(whole);
    dio_dictionary_insert(names, name, strlen(name));
    check_spelling(known, whole, place, diagnostics);
}

// Only a value with a folder and an extension is surely a path: any other may be an id, or words for the player.
static void check_values(spellings *known, const dio_node *node, dio_diagnostics *diagnostics) {
    for (uint32_t i = 0; node->kind == DIO_NODE_MAP && i < node->count; i++)
        check_values(known, &node->entries[i].value, diagnostics);
    for (uint32_t i = 0; node->kind == DIO_NODE_LIST && i < node->count; i++)
        check_values(known, &node->items[i], diagnostics);
    const char *slash = node->kind == DIO_NODE_SCALAR ? strpbrk(node->text, "/\\") : NULL;
    if (slash && strchr(slash, '.'))
        check_spelling(known, node->text, node->place, diagnostics);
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

// Steps over a long bracket such as [==[ ... ]==], if one opens here.
static const char *skip_long_bracket(const char *at, dio_arena *arena) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[')
        return at;
    const char *end = strstr(at, dio_arena_format(arena, "]%.*s]", (int)level, at + 1));
    return end ? end + level + 2 : at + strlen(at);
}

static void read_strings(spellings *known, const dio_file *file, dio_dictionary *names, dio_diagnostics *diagnostics) {
    for (const char *at = file->text; *(at += strcspn(at, "\"'-["));) {
        const char *end = at + 1;
        if (*at == '"' || *at == '\'') {
            while (*end && *end != *at)
                end += *end == '\\' && end[1] ? 2 : 1;
            check_string(known, (dio_place){file, (uint32_t)(at + 1 - file->text), (uint32_t)(end - file->text)}, names,
                         diagnostics);
            end += *end != '\0';
        } else if (*at == '-' && at[1] == '-') {
            end = skip_long_bracket(at + 2, &known->arena);
            end += end == at + 2 ? strcspn(end, "\r\n") : 0;
        } else if (*at == '[') {
            end = skip_long_bracket(at, &known->arena);
            end += end == at;
        }
        at = end;
    }
}

void read_script_paths(dio_game *game, dio_dictionary *names, dio_diagnostics *diagnostics) {
    spellings known = {0};
    dio_paths paths = {0};
    for (uint32_t i = 0; dio_game_source(game, i); i++)
        dio_source_list(dio_game_source(game, i), "", true, &known.arena, &paths);
    for (uint32_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        add_tails(&known, path);
        if (dio_path_is_document(path) || dio_ends_with(path, ".lua"))
            add_tails(&known, dio_arena_string(&known.arena, path, (size_t)(strrchr(path, '.') - path)));
    }
    for (uint32_t i = 0; i < paths.count; i++) {
        bool is_script = dio_ends_with(paths.items[i], ".lua") && !dio_starts_with(paths.items[i], "tests/");
        const dio_file *file = is_script ? dio_read_text_asset(game, paths.items[i], DIO_NOWHERE, diagnostics) : NULL;
        if (file)
            read_strings(&known, file, names, diagnostics);
    }
    check_documents(&known, &game->library.files, diagnostics);
    free(paths.items);
    dio_dictionary_free(&known.exact);
    dio_dictionary_free(&known.folded);
    dio_arena_free(&known.arena);
}
