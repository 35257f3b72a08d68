// Files on disk, through POSIX. With archive.c, this is all that the library knows of the operating system's files.
#include "storage.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char file_too_large[] = "it is over the limit of 256 MiB";

// A pipe or a device is absent: reading one might never end.
dio_path_kind disk_probe(const char *location) {
    struct stat status;
    if (stat(location, &status) != 0)
        return DIO_PATH_ABSENT;
    return S_ISDIR(status.st_mode) ? DIO_PATH_FOLDER : S_ISREG(status.st_mode) ? DIO_PATH_FILE : DIO_PATH_ABSENT;
}

dio_path_kind disk_probe_within(const char *root, const char *location) {
    dio_path_kind kind = disk_probe(location);
    char *real = kind == DIO_PATH_ABSENT ? NULL : realpath(location, NULL);
    size_t length = strcmp(root, "/") == 0 ? 0 : strlen(root);
    bool inside = real && strncmp(real, root, length) == 0 && (real[length] == '/' || !real[length]);
    free(real);
    return inside ? kind : DIO_PATH_ABSENT;
}

uint64_t disk_size(const char *location) {
    struct stat status;
    return stat(location, &status) == 0 ? (uint64_t)status.st_size : 0;
}

// Reads straight into the text. It asks for a byte more than the file had, to find its end in case it has grown.
static const char *read_up_to(int descriptor, size_t size, size_t most, dio_text *out) {
    for (size_t total = 0; total < most;) {
        size_t wanted = total <= size ? size - total + 1 : total;
        wanted = wanted < most - total ? wanted : most - total;
        if (out->length + wanted >= out->capacity)
            out->bytes = dio_reallocate(out->bytes, out->capacity = out->length + wanted + 1);
        ssize_t count = read(descriptor, out->bytes + out->length, wanted);
        out->bytes[out->length += count > 0 ? (size_t)count : 0] = '\0';
        if (!count || (count < 0 && errno != EINTR))
            return count ? strerror(errno) : NULL;
        total += count > 0 ? (size_t)count : 0;
    }
    return NULL;
}

// With `whole`, a file that is longer than `most` is too large.
static const char *read_from_start(const char *location, size_t most, bool whole, dio_text *out) {
    int descriptor = open(location, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return strerror(errno);
    struct stat status;
    size_t before = out->length;
    const char *reason = fstat(descriptor, &status) != 0 ? strerror(errno)
                         : !S_ISREG(status.st_mode)      ? "it is not a file"
                         : whole && (uint64_t)status.st_size > most
                             ? file_too_large
                             : read_up_to(descriptor, (size_t)status.st_size, most + whole, out);
    close(descriptor);
    return !reason && out->length - before > most ? file_too_large : reason;
}

const char *disk_read(const char *location, size_t limit, dio_text *out) {
    return read_from_start(location, limit, true, out);
}

void disk_list(const char *location, name_visitor *visit, void *context) {
    DIR *folder = opendir(location);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        visit(context, entry->d_name);
    closedir(folder);
}

static bool report_reading(const char *location, const char *reason, dio_diagnostics *diagnostics) {
    if (reason)
        dio_report(diagnostics, reason == file_too_large ? DIO_OVER_LIMIT : DIO_UNREADABLE, DIO_NOWHERE,
                   "cannot read '%s': %s", location, reason);
    return !reason;
}

bool dio_read_file(const char *location, dio_text *out, dio_diagnostics *diagnostics) {
    return report_reading(location, disk_read(location, DIO_MAX_FILE_BYTES, out), diagnostics);
}

bool read_file_start(const char *location, size_t most, dio_text *out, dio_diagnostics *diagnostics) {
    return report_reading(location, read_from_start(location, most, false, out), diagnostics);
}

static void make_folders_for(const char *location) {
    char *path = dio_duplicate(location);
    for (char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777); // a failure shows when the file is opened
        *slash = '/';
    }
    free(path);
}

static bool write_all(int descriptor, const char *bytes, size_t size) {
    while (size) {
        ssize_t count = write(descriptor, bytes, size);
        if (count < 0 && errno == EINTR)
            continue;
        if (count < 0)
            return false;
        bytes += count;
        size -= (size_t)count;
    }
    return fsync(descriptor) == 0;
}

// A second name for the old file, so that at no moment is there none under the first. Where the file system has no
// such links, as on a memory card, the bytes are copied.
static void keep_previous(const char *location) {
    dio_text previous = {0}, bytes = {0};
    dio_diagnostics ignored = {0};
    dio_text_format(&previous, "%s.previous", location);
    unlink(previous.bytes);
    if (link(location, previous.bytes) != 0 && read_file_start(location, SIZE_MAX, &bytes, &ignored))
        dio_write_file(previous.bytes, bytes.bytes, bytes.length, &ignored);
    dio_diagnostics_free(&ignored);
    dio_text_free(&bytes);
    dio_text_free(&previous);
}

static const char *folder_on_disk(const char *location, dio_arena *arena) {
    const char *folder = dio_path_folder(arena, location);
    return *folder ? folder : *location == '/' ? "/" : ".";
}

// Until its folder is synced too, a renamed file may be lost with the power.
static void sync_folder_of(const char *location) {
    dio_arena arena = {0};
    int descriptor = open(folder_on_disk(location, &arena), O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    dio_arena_free(&arena);
}

static bool replace_file(const char *location, const char *temporary, const void *bytes, size_t size, bool keeping) {
    struct stat old;
    bool exists = stat(location, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        errno = S_ISDIR(old.st_mode) ? EISDIR : EINVAL;
        return false;
    }
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (descriptor < 0)
        return false;
    bool written = (!exists || fchmod(descriptor, old.st_mode & 0777) == 0) && write_all(descriptor, bytes, size);
    int cause = errno;
    bool closed = close(descriptor) == 0;
    if (!written)
        errno = cause;
    if (written && closed && exists && keeping)
        keep_previous(location);
    if (!written || !closed || rename(temporary, location) != 0)
        return false;
    sync_folder_of(location);
    return true;
}

// A process that is killed as it writes leaves LOCATION.PID.part behind.
static void remove_if_abandoned(void *location, const char *name) {
    const char *own = dio_path_name(location);
    if (!dio_starts_with(name, own) || name[strlen(own)] != '.')
        return;
    char *end;
    long writer = strtol(name + strlen(own) + 1, &end, 10);
    if (writer <= 0 || writer > INT32_MAX || strcmp(end, ".part") != 0 || kill((pid_t)writer, 0) == 0 || errno != ESRCH)
        return;
    dio_text path = {0};
    dio_text_format(&path, "%s%s", (const char *)location, name + strlen(own));
    unlink(path.bytes);
    dio_text_free(&path);
}

static void remove_abandoned(const char *location) {
    dio_arena arena = {0};
    disk_list(folder_on_disk(location, &arena), remove_if_abandoned, (void *)location);
    dio_arena_free(&arena);
}

static bool write_file(const char *location, const void *bytes, size_t size, bool keeping,
                       dio_diagnostics *diagnostics) {
    make_folders_for(location);
    // Through a symbolic link, the file that it leads to is the one replaced.
    char *real = realpath(location, NULL);
    if (keeping)
        remove_abandoned(real ? real : location);
    dio_text temporary = {0};
    dio_text_format(&temporary, "%s.%ld.part", real ? real : location, (long)getpid());
    bool replaced = replace_file(real ? real : location, temporary.bytes, bytes, size, keeping);
    if (!replaced) {
        dio_report(diagnostics, DIO_UNWRITABLE, DIO_NOWHERE, "cannot write '%s': %s", location, strerror(errno));
        unlink(temporary.bytes);
    }
    dio_text_free(&temporary);
    free(real);
    return replaced;
}

bool dio_write_file(const char *location, const void *bytes, size_t size, dio_diagnostics *diagnostics) {
    return write_file(location, bytes, size, false, diagnostics);
}

bool write_file_keeping_previous(const char *location, const void *bytes, size_t size, dio_diagnostics *diagnostics) {
    return write_file(location, bytes, size, true, diagnostics);
}

bool delete_file(const char *location, dio_diagnostics *diagnostics) {
    if (unlink(location) == 0 || errno == ENOENT)
        return true;
    dio_report(diagnostics, DIO_UNWRITABLE, DIO_NOWHERE, "cannot delete '%s': %s", location, strerror(errno));
    return false;
}

int64_t disk_written_at(const char *location) {
    struct stat status;
    return stat(location, &status) == 0 ? (int64_t)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec : 0;
}
