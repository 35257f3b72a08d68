#include "shelf.h"

#include "../files/source.h"
#include "../files/spelling.h"

#include <stdlib.h>
#include <string.h>

static const char *const extensions[] = {"", ".yml", ".yaml", ".json", ".msgpack"};

void shelf_add(shelf *files, dio_source *source, bool kit) {
    DIO_PUSH(&files->sources, (shelved_source){.source = source});
    files->game_count += !kit;
}

static void free_documents(dio_dictionary *documents) {
    for (uint32_t i = 0; i < documents->words.count; i++)
        dio_arena_free(&((document *)documents->words.items[i].value.pointer)->revision_arena);
    dio_dictionary_free(documents);
}

void shelf_free(shelf *files) {
    for (uint32_t i = 0; i < files->sources.count; i++) {
        dio_source_close(files->sources.items[i].source);
        dio_dictionary_free(&files->sources.items[i].probed);
        free_documents(&files->sources.items[i].documents);
    }
    free(files->sources.items);
    free(files->roots.items);
    dio_arena_free(&files->arena);
}

bool shelf_is_mod(const shelf *files, uint32_t source) {
    return source + 1 < files->game_count;
}

// The word's text outlives the search that made the path.
static dio_word probe(shelf *files, uint32_t source, const char *path, size_t length) {
    shelved_source *shelved = &files->sources.items[source];
    const dio_word *known = dio_dictionary_find(&shelved->probed, path, length);
    if (known)
        return *known;
    // Most candidates lie in a folder that does not exist, which is asked of the disk only once.
    size_t folder_length = length;
    while (folder_length && path[--folder_length] != '/') {
    }
    bool possible = !folder_length || probe(files, source, path, folder_length).value.number - 1 == DIO_PATH_FOLDER;
    dio_word *word = dio_dictionary_insert(&shelved->probed, path, length);
    word->value.number = 1 + (possible ? dio_source_probe(shelved->source, word->text) : DIO_PATH_ABSENT);
    return *word;
}

enum { LONGEST_PATH = 4096 };

dio_path_kind shelf_probe(shelf *files, uint32_t source, const char *path) {
    size_t length = strlen(path);
    return length > LONGEST_PATH ? DIO_PATH_ABSENT
                                 : (dio_path_kind)(probe(files, source, path, length).value.number - 1);
}

static shelved_path locate_among(shelf *files, const char *path, uint32_t first_source, uint32_t end_source) {
    for (uint32_t source = first_source; source < end_source; source++)
        if (shelf_probe(files, source, path) == DIO_PATH_FILE)
            return (shelved_path){source, probe(files, source, path, strlen(path)).text};
    return (shelved_path){0};
}

shelved_path shelf_locate(shelf *files, const char *path) {
    return locate_among(files, path, 0, files->sources.count);
}

// A folder to look in, and the sources in which to do it.
typedef struct search_folder {
    const char *folder;
    uint32_t first_source, end_source;
} search_folder;

typedef DIO_ARRAY(search_folder) search_folders;

static void add_folder(search_folders *folders, const char *folder, uint32_t first_source, uint32_t end_source) {
    for (uint32_t i = 0; folder && i < folders->count; i++) {
        const search_folder *earlier = &folders->items[i];
        if (strcmp(earlier->folder, folder) == 0 && earlier->first_source <= first_source &&
            first_source < earlier->end_source)
            first_source = earlier->end_source;
    }
    if (folder && first_source < end_source)
        DIO_PUSH(folders, (search_folder){folder, first_source, end_source});
}

static bool is_relative(const char *name) {
    return dio_starts_with(name, "./") || dio_starts_with(name, "../");
}

static search_folders folders_for(const shelf *files, whereabouts from, const char *name, dio_arena *scratch) {
    search_folders folders = {0};
    uint32_t all = files->sources.count, game = files->game_count;
    const char *beside = from.holder ? dio_path_folder(scratch, from.holder->path) : NULL;
    if (*name == '/' || is_relative(name)) {
        add_folder(&folders, *name == '/' || !beside ? "" : beside, 0, all);
        return folders;
    }
    uint32_t near = from.holder && from.holder->source >= game ? all : game;
    add_folder(&folders, from.home, 0, near);
    add_folder(&folders, beside, 0, near);
    add_folder(&folders, from.shared, 0, game);
    for (uint32_t i = 0; i < files->roots.count; i++)
        add_folder(&folders, files->roots.items[i], 0, game);
    add_folder(&folders, "", 0, game);
    add_folder(&folders, "blueprints", game, all);
    add_folder(&folders, "", game, all);
    return folders;
}

// Writes the name's spelling number `index`. Returns false after the last.
static bool spell(search_kind kind, const char *path, size_t index, dio_text *out) {
    dio_text_truncate(out, 0);
    dio_text_add(out, path);
    if (kind == SEARCH_ASSET) {
        dio_text_add(out, index ? ".yaml" : "");
        return index < (dio_ends_with(path, ".mesh") ? 2 : 1);
    }
    if (index >= DIO_COUNT(extensions)) {
        dio_text_put(out, '/');
        dio_text_add(out, dio_path_name(path));
    }
    dio_text_add(out, extensions[index % DIO_COUNT(extensions)]);
    return index < 2 * DIO_COUNT(extensions);
}

// Two folders can lead to one file, as `archer/` and the one above it both do to `archer/archer.yml`, so a search
// remembers what it has passed. Paths are compared by address, since each source has one copy of each.
typedef struct search {
    search_kind kind;
    const shelved_path *after; // null once it has been passed
    DIO_ARRAY(const char *) passed;
} search;

// What the search ends with on meeting this file; nothing if it goes on.
static shelved_path meet(shelf *files, search *work, shelved_path met, uint32_t end_source) {
    for (uint32_t i = 0; i < work->passed.count; i++)
        if (work->passed.items[i] == met.path)
            return (shelved_path){0};
    if (!work->after)
        return met;
    DIO_PUSH(&work->passed, met.path);
    if (work->after->source != met.source || strcmp(work->after->path, met.path) != 0)
        return (shelved_path){0};
    work->after = NULL;
    return locate_among(files, met.path, met.source + 1, end_source);
}

static shelved_path search_in(shelf *files, search *work, search_folder where, const char *path) {
    shelved_path found = {0};
    dio_text candidate = {0};
    for (uint32_t source = where.first_source; !found.path && source < where.end_source; source++)
        for (size_t i = 0; !found.path && spell(work->kind, path, i, &candidate); i++) {
            shelved_path met = locate_among(files, candidate.bytes, source, source + 1);
            if (met.path)
                found = meet(files, work, met, where.end_source);
        }
    dio_text_free(&candidate);
    return found;
}

shelved_path shelf_search(shelf *files, whereabouts from, search_kind kind, const char *name,
                          const shelved_path *after) {
    dio_arena scratch = {0};
    search_folders folders = folders_for(files, from, name, &scratch);
    search work = {.kind = kind, .after = after};
    shelved_path found = {0};
    for (uint32_t i = 0; !found.path && i < folders.count; i++) {
        const char *path = dio_path_join(&scratch, folders.items[i].folder, name);
        if (path && *path)
            found = search_in(files, &work, folders.items[i], path);
    }
    free(work.passed.items);
    free(folders.items);
    dio_arena_free(&scratch);
    return found;
}

bool shelf_check_name(whereabouts from, const dio_node *name, dio_diagnostics *diagnostics) {
    if (!strstr(name->text, ".."))
        return true;
    dio_arena scratch = {0};
    const char *start = from.holder && is_relative(name->text) ? dio_path_folder(&scratch, from.holder->path) : "";
    bool inside = dio_path_join(&scratch, start, name->text);
    dio_arena_free(&scratch);
    if (!inside)
        dio_report(diagnostics, DIO_BAD_PATH, name->place, "the path '%s' leaves the game's sources", name->text);
    return inside;
}

static void suggest_from(shelf *files, search_folder where, const char *name, dio_arena *scratch,
                         dio_suggestion *suggestion) {
    const char *prefix = dio_arena_string(scratch, name, (size_t)(dio_path_name(name) - name));
    const char *folder = dio_path_join(scratch, where.folder, prefix);
    dio_paths paths = {0};
    for (uint32_t source = where.first_source; folder && source < where.end_source; source++)
        if (shelf_probe(files, source, folder) == DIO_PATH_FOLDER)
            dio_source_list(files->sources.items[source].source, folder, false, scratch, &paths);
    for (uint32_t i = 0; i < paths.count; i++) {
        dio_suggest(suggestion, dio_path_name(paths.items[i]));
        if (dio_path_is_document(paths.items[i]))
            dio_suggest(suggestion, dio_path_stem(scratch, paths.items[i]));
    }
    free(paths.items);
}

// The name of a file with this stem further down a blueprint root, or null.
static const char *find_below_roots(shelf *files, const char *stem, dio_arena *scratch) {
    const char *found = NULL;
    for (uint32_t i = 0; !found && i < files->roots.count; i++) {
        const char *root = files->roots.items[i];
        dio_paths paths = {0};
        for (uint32_t source = 0; source < files->game_count; source++)
            dio_source_list(files->sources.items[source].source, root, true, scratch, &paths);
        for (uint32_t j = 0; !found && j < paths.count; j++)
            if (dio_path_is_document(paths.items[j]) && strcmp(dio_path_stem(scratch, paths.items[j]), stem) == 0)
                found = dio_path_join(scratch, dio_path_folder(scratch, paths.items[j] + strlen(root)), stem);
        free(paths.items);
    }
    return found;
}

// The folders that were searched are left off, as they were in the name.
static bool hint_other_spelling(shelf *files, search_folder where, const char *name, dio_diagnostic *fault,
                                dio_diagnostics *diagnostics, dio_arena *scratch) {
    const char *path = dio_path_join(scratch, where.folder, name);
    for (uint32_t source = where.first_source; path && source < where.end_source; source++) {
        const char *found = respell_path(files->sources.items[source].source, path, scratch);
        size_t searched = dio_ends_with(path, name) ? strlen(path) - strlen(name) : 0;
        searched = found && strncmp(found, path, searched) == 0 ? searched : 0;
        if (found && hint_respelling(diagnostics, fault, path + searched, found + searched))
            return true;
    }
    return false;
}

static bool is_one_of_many(const dio_diagnostic *fault, const dio_diagnostics *diagnostics) {
    uint32_t alike = 0;
    for (uint32_t i = diagnostics->list.count; i-- && alike <= MOST_SEARCHED_HINTS;)
        alike += diagnostics->list.items[i]->code == fault->code;
    return alike > MOST_SEARCHED_HINTS;
}

void shelf_hint(shelf *files, whereabouts from, const char *name, dio_diagnostic *fault, dio_diagnostics *diagnostics) {
    // Every report of a missing file has a hint about backslashes.
    if (!fault || strchr(name, '\\') || is_one_of_many(fault, diagnostics))
        return;
    dio_arena scratch = {0};
    search_folders folders = folders_for(files, from, name, &scratch);
    dio_suggestion suggestion = {.wanted = dio_path_name(name)};
    for (uint32_t i = 0; i < folders.count; i++)
        suggest_from(files, folders.items[i], name, &scratch, &suggestion);
    const char *below = strchr(suggestion.wanted, '.') ? NULL : find_below_roots(files, suggestion.wanted, &scratch);
    if (below && strcmp(below, name) != 0)
        dio_hint(diagnostics, fault, "did you mean '%s'?", below);
    else if (suggestion.best && strcmp(suggestion.best, suggestion.wanted) != 0)
        dio_hint(diagnostics, fault, "did you mean '%.*s%s'?%s", (int)(suggestion.wanted - name), name, suggestion.best,
                 suggestion.distance ? "" : " Paths are exact, in letter case too");
    for (uint32_t i = 0; i < folders.count; i++)
        if (hint_other_spelling(files, folders.items[i], name, fault, diagnostics, &scratch))
            break;
    free(folders.items);
    dio_arena_free(&scratch);
}

bool shelf_check_size(const shelf *files, shelved_path found, dio_place blame, dio_diagnostics *diagnostics) {
    return source_file_fits(files->sources.items[found.source].source, found.path, blame, diagnostics);
}

void shelf_check_sizes(const shelf *files, dio_diagnostics *diagnostics) {
    for (uint32_t source = 0; source < files->game_count; source++) {
        const dio_dictionary *probed = &files->sources.items[source].probed;
        for (uint32_t i = 0; i < probed->words.count; i++)
            if (probed->words.items[i].value.number - 1 == DIO_PATH_FILE)
                shelf_check_size(files, (shelved_path){source, probed->words.items[i].text}, DIO_NOWHERE, diagnostics);
    }
}

const dio_file *shelf_read(shelf *files, shelved_path found, dio_arena *arena, dio_place blame,
                           dio_diagnostics *diagnostics) {
    const dio_source *source = files->sources.items[found.source].source;
    dio_text bytes = {0};
    dio_file *file = NULL;
    if (dio_source_read(source, found.path, &bytes, blame, diagnostics))
        file = dio_file_decode(arena, dio_source_display(source, found.path, arena), dio_text_string(&bytes),
                               bytes.length, dio_format_of(found.path) == DIO_MESSAGEPACK, diagnostics);
    dio_text_free(&bytes);
    if (file) {
        file->path = dio_arena_string(arena, found.path, strlen(found.path));
        file->source = found.source;
    }
    return file;
}

document *shelf_document(shelf *files, shelved_path found, dio_place blame, dio_diagnostics *diagnostics) {
    dio_slot *slot =
        &dio_dictionary_insert(&files->sources.items[found.source].documents, found.path, strlen(found.path))->value;
    document *known = slot->pointer;
    if (known && known->faulty_in == files->attempt)
        diagnostics->failures++;
    if (known && (!known->faulty_in || known->faulty_in == files->attempt))
        return known;
    document *read = slot->pointer = dio_arena_allocate(&files->arena, sizeof *read);
    uint64_t failures = diagnostics->failures;
    read->file = shelf_read(files, found, &files->arena, blame, diagnostics);
    bool may_translate = files->translate && !dio_path_is_document(found.path);
    if (read->file && !(may_translate && files->translate(files->context, read->file, &read->root, diagnostics)))
        read->root = dio_parse(&files->arena, read->file, dio_format_of(found.path), diagnostics);
    if (diagnostics->failures != failures)
        read->faulty_in = files->attempt;
    return read;
}
