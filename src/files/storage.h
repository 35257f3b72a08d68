// The two things that a source can be. A path is relative to its root, and has no `.` or `..` in it.
#pragma once

#include <diorama/files.h>

typedef void name_visitor(void *context, const char *name);

// The reading functions return null, or else why the file could not be read.
extern const char file_too_large[];

dio_path_kind disk_probe(const char *location);
// As disk_probe, but what a symbolic link leads to outside `root` is absent. `root` has its own links resolved.
dio_path_kind disk_probe_within(const char *root, const char *location);
const char *disk_read(const char *location, size_t limit, dio_text *out);
// Reads up to `most` bytes from the start of a file of any size, and reports a failure.
bool read_file_start(const char *location, size_t most, dio_text *out, dio_diagnostics *diagnostics);
// As dio_write_file, but the file that was there stays as LOCATION.previous.
bool write_file_keeping_previous(const char *location, const void *bytes, size_t size, dio_diagnostics *diagnostics);
// A file that is absent is no fault.
bool delete_file(const char *location, dio_diagnostics *diagnostics);
// In nanoseconds since 1970, or 0 if it is absent.
int64_t disk_written_at(const char *location);
// Zero if it is absent.
uint64_t disk_size(const char *location);
void disk_list(const char *location, name_visitor *visit, void *context);

typedef struct archive archive;

// Both return null, and set `reason`, if PhysicsFS does not know the format. The second takes over the bytes.
archive *archive_open_file(const char *location, const char **reason);
archive *archive_open_bytes(dio_text bytes, const char **reason);
void archive_close(archive *packed);
dio_path_kind archive_probe(const archive *packed, const char *path);
uint64_t archive_size(const archive *packed, const char *path);
const char *archive_read(const archive *packed, const char *path, dio_text *out);
void archive_list(const archive *packed, const char *path, name_visitor *visit, void *context);
