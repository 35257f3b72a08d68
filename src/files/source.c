// One interface over folders and archives.
#include "journal.h"
#include "ledger.h"
#include "spelling.h"
#include "storage.h"
#include "watcher.h"
#include "witnesses.h"

#include <stdlib.h>
#include <string.h>

#include <xxhash.h>

// Folders below this are not listed.
enum { DEEPEST_FOLDER = 32 };

struct dio_source {
    char *label;
    char *root;      // the folder on disk, or the folder within `packed`
    archive *packed; // null for a folder on disk
    bool owns_archive;
    const dio_unsaved_file *unsaved;
    uint32_t unsaved_count;
    witnesses told;
    journal *journal;
};

static char *joined(const char *folder, const char *path) {
    dio_text text = {0};
    dio_text_format(&text, "%s%s%s", folder, *folder && *path ? "/" : "", path);
    return text.bytes;
}

static dio_source *make_source(const char *label, const char *root, archive *packed, bool owns_archive) {
    dio_source *source = dio_allocate(sizeof *source);
    *source = (dio_source){dio_duplicate(label),         dio_duplicate(root), packed, owns_archive, NULL, 0, {0},
                           dio_allocate(sizeof(journal))};
    return source;
}

// Stands for the folder that a location leads to, for the archive as it is now, or for nothing being there. Zero if
// that cannot be told.
static uint64_t identity_of(const char *location) {
    dio_path_kind kind = disk_probe(location);
    if (kind == DIO_PATH_FILE)
        return stamp_of(location);
    char *real = kind == DIO_PATH_FOLDER ? realpath(location, NULL) : NULL;
    uint64_t identity = XXH3_64bits(real, real ? strlen(real) : 0);
    free(real);
    return identity;
}

static dio_source *open_location(const char *location, const char *label, const char **reason) {
    *reason = NULL;
    dio_path_kind kind = disk_probe(location);
    if (kind == DIO_PATH_FILE) {
        archive *packed = archive_open_file(location, reason);
        return packed ? make_source(label, "", packed, true) : NULL;
    }
    char *root = kind == DIO_PATH_FOLDER ? realpath(location, NULL) : NULL;
    dio_source *source = root ? make_source(label, root, NULL, false) : NULL;
    free(root);
    return source;
}

dio_source *dio_source_open(const char *location, const char *label, const char **reason) {
    uint64_t identity = identity_of(location);
    dio_source *source = open_location(location, label, reason);
    if (source)
        note_answer(source->journal, ASKED_IDENTITY, location, identity, 0);
    return source;
}

// A file that is a symbolic link changes with its target.
static void watch_with_target(dio_watcher *watching, const char *location) {
    char *real = watching ? realpath(location, NULL) : NULL;
    watch_location(watching, location);
    if (real)
        watch_location(watching, real);
    free(real);
}

dio_source *open_witnessed(const char *location, const char *label, witnesses told, const char **reason) {
    watch_with_target(told.watcher, location);
    dio_source *source = dio_source_open(location, label, reason);
    if (source)
        source->told = told;
    return source;
}

static dio_source *open_in_folder(const dio_source *parent, const char *path, const char *label, const char **reason) {
    char *location = joined(*path == '/' ? "" : parent->root, path);
    note_answer(parent->journal, ASKED_IDENTITY, location, identity_of(location), 0);
    dio_source *source = open_witnessed(location, label, parent->told, reason);
    free(location);
    return source;
}

static dio_source *open_in_archive(const dio_source *parent, const char *path, const char *label, const char **reason) {
    dio_path_kind kind = dio_source_probe(parent, path);
    char *inner = joined(parent->root, path);
    dio_source *source = kind == DIO_PATH_FOLDER ? make_source(label, inner, parent->packed, false) : NULL;
    dio_text bytes = {0};
    if (kind == DIO_PATH_FILE && !(*reason = archive_read(parent->packed, inner, &bytes))) {
        archive *packed = archive_open_bytes(bytes, reason);
        source = packed ? make_source(label, "", packed, true) : NULL;
    } else {
        dio_text_free(&bytes);
    }
    free(inner);
    return source;
}

dio_source *open_labelled_within(const dio_source *parent, const char *path, const char *label, const char **reason) {
    dio_arena scratch = {0};
    const char *inside = *path == '/' ? NULL : dio_path_join(&scratch, "", path);
    dio_source *source = NULL;
    *reason = NULL;
    if (!parent->packed)
        source = open_in_folder(parent, path, label, reason);
    else if (inside)
        source = open_in_archive(parent, inside, label, reason);
    if (source)
        source->told = parent->told;
    dio_arena_free(&scratch);
    return source;
}

const char *label_within(const dio_source *parent, const char *path, dio_arena *arena) {
    const char *inside = *path == '/' ? NULL : dio_path_join(arena, "", path);
    return dio_source_display(parent, inside ? inside : path, arena);
}

dio_source *dio_source_open_within(const dio_source *parent, const char *path, const char **reason) {
    dio_arena scratch = {0};
    dio_source *source = open_labelled_within(parent, path, label_within(parent, path, &scratch), reason);
    dio_arena_free(&scratch);
    return source;
}

void dio_source_close(dio_source *source) {
    if (!source)
        return;
    if (source->owns_archive)
        archive_close(source->packed);
    free_journal(source->journal);
    free(source->journal);
    free(source->label);
    free(source->root);
    free(source);
}

void dio_source_use_unsaved(dio_source *source, const dio_unsaved_file *files, uint32_t count) {
    source->unsaved = files;
    source->unsaved_count = source->packed ? 0 : count;
}

static const dio_unsaved_file *find_unsaved(const dio_source *source, const char *location) {
    for (uint32_t i = 0; i < source->unsaved_count; i++)
        if (strcmp(source->unsaved[i].location, location) == 0)
            return &source->unsaved[i];
    return NULL;
}

static dio_path_kind probe_folder(const dio_source *source, const char *location) {
    const dio_unsaved_file *unsaved = find_unsaved(source, location);
    if (unsaved)
        return unsaved->bytes ? DIO_PATH_FILE : DIO_PATH_ABSENT;
    dio_path_kind kind = disk_probe_within(source->root, location);
    note_answer(source->journal, ASKED_KIND, location, kind, 0);
    return kind;
}

// The answer is zero if the file cannot be read.
static const char *read_and_digest(const char *location, dio_text *out, answer *read) {
    size_t start = out->length;
    read->stamp = stamp_of(location);
    const char *reason = disk_read(location, DIO_MAX_FILE_BYTES, out);
    read->digest = reason ? 0 : XXH3_64bits(dio_text_string(out) + start, out->length - start);
    read->stamp = reason ? 0 : read->stamp;
    return reason;
}

static const char *read_from_folder(const dio_source *source, const char *location, dio_text *out) {
    const dio_unsaved_file *unsaved = find_unsaved(source, location);
    if (unsaved) {
        dio_text_append(out, unsaved->bytes, unsaved->size);
        return NULL;
    }
    answer read;
    const char *reason = read_and_digest(location, out, &read);
    note_answer(source->journal, ASKED_BYTES, location, read.digest, read.stamp);
    return reason;
}

const char *dio_source_folder(const dio_source *source) {
    return source->packed ? NULL : source->root;
}

const char *dio_source_display(const dio_source *source, const char *path, dio_arena *arena) {
    bool separate = *source->label && *path && !dio_ends_with(source->label, "/");
    return dio_arena_format(arena, "%s%s%s", source->label, separate ? "/" : "", path);
}

// Reads the file too if there is an `out`, and then sets `reason` if that fails.
static dio_path_kind look_at(const dio_source *source, const char *path, dio_text *out, const char **reason) {
    dio_arena scratch = {0};
    ledger *noting = source->told.ledger;
    char *location = joined(source->root, path);
    const char *name = noting ? dio_source_display(source, path, &scratch) : NULL;
    const file_state *imposed = noting ? imposed_file(noting, name) : NULL;
    file_state found = {.kind = imposed          ? imposed->kind
                                : source->packed ? archive_probe(source->packed, location)
                                                 : probe_folder(source, location)};
    size_t start = out ? out->length : 0;
    if (out && found.kind != DIO_PATH_FILE)
        *reason = "there is no such file";
    else if (out && imposed && imposed->bytes)
        dio_text_append(out, imposed->bytes, imposed->size);
    else if (out)
        *reason =
            source->packed ? archive_read(source->packed, location, out) : read_from_folder(source, location, out);
    if (out && !*reason)
        found = (file_state){DIO_PATH_FILE, dio_text_string(out) + start, out->length - start};
    if (noting)
        note_file(noting, name, found);
    free(location);
    dio_arena_free(&scratch);
    return found.kind;
}

static void watch_path(const dio_source *source, const char *path) {
    char *location = source->told.watcher && !source->packed ? joined(source->root, path) : NULL;
    if (location)
        watch_with_target(source->told.watcher, location);
    free(location);
}

dio_path_kind dio_source_probe(const dio_source *source, const char *path) {
    watch_path(source, path);
    return look_at(source, path, NULL, NULL);
}

bool dio_source_read(const dio_source *source, const char *path, dio_text *out, dio_place blame,
                     dio_diagnostics *diagnostics) {
    const char *reason = NULL;
    watch_path(source, path);
    look_at(source, path, out, &reason);
    if (reason) {
        dio_arena scratch = {0};
        dio_report(diagnostics, reason == file_too_large ? DIO_OVER_LIMIT : DIO_UNREADABLE, blame,
                   "cannot read '%s': %s", dio_source_display(source, path, &scratch), reason);
        dio_arena_free(&scratch);
    }
    return !reason;
}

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
    char *location = joined(source->root, folder);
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
        char *root = joined(source->root, only);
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
    char *location = joined(source->root, path), *real = source->packed ? NULL : realpath(location, NULL);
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
    char *location = joined(source->root, folder);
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
        dio_path_kind kind = look_at(source, path, NULL, NULL);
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

static bool has_same_names(const char *location, const answer *given) {
    dio_arena scratch = {0};
    listing list = {"", &scratch, {0}};
    disk_list(location, add_name, &list);
    bool same = digest_of_names(&list) == given->digest;
    free(list.found.items);
    dio_arena_free(&scratch);
    return same;
}

static bool has_same_bytes(const char *location, answer *given) {
    if (given->stamp && given->stamp == stamp_of(location))
        return true;
    dio_text bytes = {0};
    answer read;
    read_and_digest(location, &bytes, &read);
    dio_text_free(&bytes);
    given->stamp = read.digest == given->digest ? read.stamp : 0;
    return read.digest == given->digest;
}

static bool still_holds(const dio_source *source, question asked, const char *location, answer *given) {
    if (given->standing != ANSWER_GIVEN)
        return given->standing == ANSWER_FORGOTTEN;
    switch (asked) {
    case ASKED_KIND: return disk_probe_within(source->root, location) == given->digest;
    case ASKED_NAMES: return has_same_names(location, given);
    case ASKED_IDENTITY: return given->digest && identity_of(location) == given->digest;
    default: return has_same_bytes(location, given);
    }
}

bool find_changed_files(const dio_source *source, dio_paths *changed) {
    // A recording learns of the files only by their being read.
    if (source->unsaved_count || source->told.ledger)
        return false;
    for (question asked = ASKED_KIND; asked <= ASKED_BYTES; asked++) {
        const dio_dictionary *answers = &source->journal->answers[asked];
        for (uint32_t i = 0; i < answers->words.count; i++) {
            const dio_word *word = &answers->words.items[i];
            if (still_holds(source, asked, word->text, word->value.pointer))
                continue;
            if (asked != ASKED_BYTES)
                return false;
            DIO_PUSH(changed, word->text + strlen(source->root) + 1);
        }
    }
    return true;
}

void set_file_standing(const dio_source *source, const char *path, answer_standing standing) {
    char *location = joined(source->root, path);
    set_standing(source->journal, ASKED_BYTES, location, standing);
    free(location);
}
