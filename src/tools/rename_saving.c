// Writing the changed files: all of them, or after a failure none.
#include "rename.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

// Replacing a file takes only the right to its folder, so a file's own mark is heeded here.
static bool is_writable(const char *location) {
    struct stat status;
    return stat(location, &status) == 0 && status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH) &&
           access(location, W_OK) == 0;
}

bool check_writable(const plan *work) {
    uint64_t failures = work->diagnostics->failures;
    dio_arena scratch = {0};
    for (uint32_t i = 0; i < work->files.count; i++) {
        const changed_file *changed = work->files.items[i];
        struct stat status;
        if (!is_writable(changed->location) || !is_writable(dio_path_folder(&scratch, changed->location)))
            dio_report(work->diagnostics, DIO_UNWRITABLE, DIO_NOWHERE, "%s would have to change, but it is read-only",
                       changed->file->name);
        else if (changed->new_name && lstat(changed->new_location, &status) == 0)
            dio_report(work->diagnostics, DIO_DUPLICATE, DIO_NOWHERE, "%s exists already", changed->new_name);
    }
    dio_arena_free(&scratch);
    return work->diagnostics->failures == failures;
}

static void add_original(const changed_file *changed, dio_text *out) {
    dio_file_encode(changed->file->encoding, changed->file->text, changed->file->length, out);
}

bool is_original(const changed_file *changed, const dio_text *bytes) {
    dio_text original = {0};
    add_original(changed, &original);
    bool same = bytes->length == original.length &&
                memcmp(dio_text_string(bytes), dio_text_string(&original), bytes->length) == 0;
    dio_text_free(&original);
    return same;
}

static bool is_as_read(const changed_file *changed, dio_diagnostics *diagnostics) {
    dio_text now = {0};
    bool readable = dio_read_file(changed->location, &now, diagnostics), same = is_original(changed, &now);
    if (readable && !same)
        dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE, "%s has changed since it was read", changed->file->name);
    dio_text_free(&now);
    return readable && same;
}

static bool move(const char *from, const char *to, dio_diagnostics *diagnostics) {
    bool moved = from == to || rename(from, to) == 0;
    if (!moved)
        dio_report(diagnostics, DIO_UNWRITABLE, DIO_NOWHERE, "cannot move '%s' to '%s': %s", from, to, strerror(errno));
    return moved;
}

bool save_files(const plan *work) {
    dio_diagnostics *diagnostics = work->diagnostics;
    changed_file **files = work->files.items;
    uint32_t count = work->files.count, written = 0, moved = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!is_as_read(files[i], diagnostics))
            return false;
    while (written < count && dio_write_file(files[written]->location, dio_text_string(&files[written]->bytes),
                                             files[written]->bytes.length, diagnostics))
        written++;
    while (written == count && moved < count && move(files[moved]->location, files[moved]->new_location, diagnostics))
        moved++;
    if (moved == count)
        return true;
    while (moved--)
        move(files[moved]->new_location, files[moved]->location, diagnostics);
    while (written--) {
        dio_text original = {0};
        add_original(files[written], &original);
        dio_write_file(files[written]->location, dio_text_string(&original), original.length, diagnostics);
        dio_text_free(&original);
    }
    return false;
}
