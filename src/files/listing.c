// What a source's folders hold.
#include "ledger.h"
#include "source.h"
#include "spelling.h"
#include "watcher.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

// Folders below this are not listed.
enum { DEEPEST_FOLDER = 32 };

typedef struct listing {
    const char *folder;
    dio_arena *arena;
    dio_paths found;
} listing;

// macOS adds a folder of its own to the archives that it makes.
static void add_name(void *context, const char *name) {
    listing *list = context;
    if (*name != '.' && strcmp(name, "__MACOSX") != 0)
        DIO_PUSH(&list->found, dio_path_join(list->arena, list->folder, name));
}

void list_unwitnessed(const dio_source *source, const char *folder, dio_arena *arena, dio_paths *paths) {
    listing list = {folder, arena, *paths};
    char *location = join_location(source->root, folder);
    if (source->packed)
        archive_list(source->packed, location, add_name, &list);
    else if (disk_probe_within(source->root, location) == DIO_PATH_FOLDER)
        disk_list(location, add_name, &list);
    free(location);
    *paths = list.found;
}

void dio_source_unwrap(dio_source *source, const char *kept) {
    dio_arena scratch = {0};
    listing list = {"", &scratch, {0}};
    if (source->packed)
        archive_list(source->packed, source->root, add_name, &list);
    const char *only = list.found.count == 1 ? list.found.items[0] : NULL;
    if (only && strcmp(only, kept) != 0 && dio_source_probe(source, only) == DIO_PATH_FOLDER) {
        char *root = join_location(source->root, only);
        free(source->root);
        source->root = root;
    }
    free(list.found.items);
    dio_arena_free(&scratch);
}

static int compare_paths(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

// A symbolic link can lead back to a folder above it, so the folders inside a linked one are not listed.
static bool is_linked_folder(const dio_source *source, const char *path) {
    char *location = join_location(source->root, path), *real = source->packed ? NULL : realpath(location, NULL);
    bool linked = real && strcmp(real, location) != 0;
    free(real);
    free(location);
    return linked;
}

// The names come in no particular order.
static uint64_t digest_of_names(const listing *list) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < list->found.count; i++) {
        const char *name = dio_path_name(list->found.items[i]);
        digest += XXH3_64bits(name, strlen(name));
    }
    return digest;
}

static void list_folder(const dio_source *source, const char *folder, int levels, dio_arena *arena, dio_paths *paths) {
    listing list = {folder, arena, {0}};
    char *location = join_location(source->root, folder);
    const char *name = dio_source_display(source, folder, arena);
    // The root is listed only to suggest a name, and is where screenshots and recordings go.
    watch_listing(source->packed || !*folder ? NULL : source->told.watcher, location);
    if (source->told.ledger)
        list_known(source->told.ledger, name, add_name, &list);
    if (source->packed) {
        archive_list(source->packed, location, add_name, &list);
    } else {
        disk_list(location, add_name, &list);
        note_answer(source->journal, ASKED_NAMES, location, digest_of_names(&list), 0);
    }
    for (uint32_t i = 0; i < source->unsaved_count; i++) {
        const char *unsaved = source->unsaved[i].location;
        if (strcmp(dio_path_folder(arena, unsaved), location) == 0 && disk_probe(unsaved) == DIO_PATH_ABSENT)
            add_name(&list, dio_path_name(unsaved));
    }
    free(location);
    if (list.found.count)
        qsort(list.found.items, list.found.count, sizeof *list.found.items, compare_paths);
    for (uint32_t i = 0; i < list.found.count; i++) {
        const char *path = list.found.items[i];
        if (i && strcmp(path, list.found.items[i - 1]) == 0)
            continue;
        dio_path_kind kind = inspect_path(source, path, NULL, NULL);
        if (kind == DIO_PATH_FILE)
            DIO_PUSH(paths, path);
        else if (kind == DIO_PATH_FOLDER && levels)
            list_folder(source, path, is_linked_folder(source, path) ? 0 : levels - 1, arena, paths);
    }
    if (source->told.ledger)
        note_listing(source->told.ledger, name);
    free(list.found.items);
}

void dio_source_list(const dio_source *source, const char *folder, bool recursive, dio_arena *arena, dio_paths *paths) {
    if (dio_source_probe(source, folder) == DIO_PATH_FOLDER)
        list_folder(source, folder, recursive ? DEEPEST_FOLDER : 0, arena, paths);
}

uint64_t digest_of_folder(const char *location) {
    dio_arena scratch = {0};
    listing list = {"", &scratch, {0}};
    disk_list(location, add_name, &list);
    uint64_t digest = digest_of_names(&list);
    free(list.found.items);
    dio_arena_free(&scratch);
    return digest;
}
