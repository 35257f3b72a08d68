// A game's sources: folders and archives that are searched in order. Paths use `/`, start at a source's root, and
// never leave it, not even through a symbolic link.
#pragma once

#include <diorama/diagnostics.h>

DIO_BEGIN_API

typedef struct dio_source dio_source;

typedef enum dio_path_kind { DIO_PATH_ABSENT, DIO_PATH_FILE, DIO_PATH_FOLDER } dio_path_kind;

// Opens a folder or an archive on disk. Its files are shown to the user as `label`/PATH, or as PATH if that is "".
// On failure returns null and sets `reason`, which is null if nothing is there.
dio_source *dio_source_open(const char *location, const char *label, const char **reason);
// The same for a folder or an archive that `path` names inside `parent`, which must outlive it. Where the parent is
// a folder, the path may also be absolute or climb out of it.
dio_source *dio_source_open_within(const dio_source *parent, const char *path, const char **reason);
// If all that an archive holds is in one folder, as when that folder was packed by name, makes the folder its root.
// A folder with the name `kept` stays where it is.
void dio_source_unwrap(dio_source *source, const char *kept);
void dio_source_close(dio_source *source);

// What a file would hold if a change were saved.
typedef struct dio_unsaved_file {
    const char *location; // a source's folder, a `/`, and a path whose folders exist
    const char *bytes;    // null if the file is deleted
    size_t size;
} dio_unsaved_file;

// Makes a folder read as if these were saved. They must outlive it.
void dio_source_use_unsaved(dio_source *source, const dio_unsaved_file *files, uint32_t count);

// The folder on disk, or null for an archive.
const char *dio_source_folder(const dio_source *source);
// How a path in this source is shown to the user.
const char *dio_source_display(const dio_source *source, const char *path, dio_arena *arena);
dio_path_kind dio_source_probe(const dio_source *source, const char *path);
// Appends the file's bytes to `out`. A failure is reported at `blame`.
bool dio_source_read(const dio_source *source, const char *path, dio_text *out, dio_place blame,
                     dio_diagnostics *diagnostics);

typedef DIO_ARRAY(const char *) dio_paths;

// Appends the paths of the files in `folder`, sorted, leaving out names that start with a dot.
void dio_source_list(const dio_source *source, const char *folder, bool recursive, dio_arena *arena, dio_paths *paths);

// Joins the two and resolves `.` and `..`. Returns null if the result would lie above the root.
const char *dio_path_join(dio_arena *arena, const char *folder, const char *path);
// "a/b" for "a/b/c.yml", and "" for "c.yml".
const char *dio_path_folder(dio_arena *arena, const char *path);
// "c.yml" for "a/b/c.yml": a pointer into `path`.
const char *dio_path_name(const char *path);
// "c" for "a/b/c.yml".
const char *dio_path_stem(dio_arena *arena, const char *path);
// Whether the extension is that of YAML, JSON or MessagePack.
bool dio_path_is_document(const char *path);

// Files outside the sources, by their names on disk.
bool dio_read_file(const char *location, dio_text *out, dio_diagnostics *diagnostics);
// Replaces the file in one step, so that a crash or a full disk leaves the old one whole. Makes missing folders.
bool dio_write_file(const char *location, const void *bytes, size_t size, dio_diagnostics *diagnostics);

DIO_END_API
