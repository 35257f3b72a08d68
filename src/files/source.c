// Opening sources, and reading from them.
#include "source.h"

#include "ledger.h"
#include "watcher.h"

#include <stdlib.h>
#include <string.h>

char *join_location(const char *folder, const char *path) {
    dio_text text = {0};
    dio_text_format(&text, "%s%s%s", folder, *folder && *path ? "/" : "", path);
    return text.bytes;
}

static dio_source *make_source(const char *label, const char *root, archive *packed, bool owns_archive) {
    dio_source *source = dio_allocate(sizeof *source);
    *source = (dio_source){.label = dio_duplicate(label),
                           .root = dio_duplicate(root),
                           .packed = packed,
                           .owns_archive = owns_archive,
                           .journal = dio_allocate(sizeof(journal))};
    return source;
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
    char *location = join_location(*path == '/' ? "" : parent->root, path);
    note_answer(parent->journal, ASKED_IDENTITY, location, identity_of(location), 0);
    dio_source *source = open_witnessed(location, label, parent->told, reason);
    free(location);
    return source;
}

static dio_source *open_in_archive(const dio_source *parent, const char *path, const char *label, const char **reason) {
    dio_path_kind kind = dio_source_probe(parent, path);
    char *inner = join_location(parent->root, path);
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

dio_path_kind inspect_path(const dio_source *source, const char *path, dio_text *out, const char **reason) {
    dio_arena scratch = {0};
    ledger *noting = source->told.ledger;
    char *location = join_location(source->root, path);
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
    char *location = source->told.watcher && !source->packed ? join_location(source->root, path) : NULL;
    if (location)
        watch_with_target(source->told.watcher, location);
    free(location);
}

dio_path_kind dio_source_probe(const dio_source *source, const char *path) {
    watch_path(source, path);
    return inspect_path(source, path, NULL, NULL);
}

static bool report_unread(const dio_source *source, const char *path, const char *reason, dio_place blame,
                          dio_diagnostics *diagnostics) {
    if (!reason)
        return true;
    dio_arena scratch = {0};
    dio_report(diagnostics, reason == file_too_large ? DIO_OVER_LIMIT : DIO_UNREADABLE, blame, "cannot read '%s': %s",
               dio_source_display(source, path, &scratch), reason);
    dio_arena_free(&scratch);
    return false;
}

bool dio_source_read(const dio_source *source, const char *path, dio_text *out, dio_place blame,
                     dio_diagnostics *diagnostics) {
    const char *reason = NULL;
    watch_path(source, path);
    inspect_path(source, path, out, &reason);
    return report_unread(source, path, reason, blame, diagnostics);
}

bool source_file_fits(const dio_source *source, const char *path, dio_place blame, dio_diagnostics *diagnostics) {
    char *location = join_location(source->root, path);
    uint64_t size = source->packed ? archive_size(source->packed, location) : disk_size(location);
    free(location);
    return report_unread(source, path, size > DIO_MAX_FILE_BYTES ? file_too_large : NULL, blame, diagnostics);
}
