// Files on disk, through POSIX. With archive.c, this is all that the library knows of the operating system's files.
#include "storage.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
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

static const char *read_all(int descriptor, size_t limit, dio_text *out) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return "it is not a file";
    if ((uint64_t)status.st_size > limit)
        return file_too_large;
    char buffer[1 << 16];
    for (size_t total = 0; total <= limit;) {
        ssize_t count = read(descriptor, buffer, sizeof buffer);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0)
            return count < 0 ? strerror(errno) : NULL;
        dio_text_append(out, buffer, (size_t)count);
        total += (size_t)count;
    }
    return file_too_large;
}

const char *disk_read(const char *location, size_t limit, dio_text *out) {
    int descriptor = open(location, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return strerror(errno);
    const char *reason = read_all(descriptor, limit, out);
    close(descriptor);
    return reason;
}

void disk_list(const char *location, name_visitor *visit, void *context) {
    DIR *folder = opendir(location);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        visit(context, entry->d_name);
    closedir(folder);
}

bool dio_read_file(const char *location, dio_text *out, dio_diagnostics *diagnostics) {
    const char *reason = disk_read(location, DIO_MAX_FILE_BYTES, out);
    if (reason)
        dio_report(diagnostics, reason == file_too_large ? DIO_OVER_LIMIT : DIO_UNREADABLE, DIO_NOWHERE,
                   "cannot read '%s': %s", location, reason);
    return !reason;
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

static bool replace_file(const char *location, const char *temporary, const void *bytes, size_t size) {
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
    return written && closed && rename(temporary, location) == 0;
}

bool dio_write_file(const char *location, const void *bytes, size_t size, dio_diagnostics *diagnostics) {
    make_folders_for(location);
    // Through a symbolic link, the file that it leads to is the one replaced.
    char *real = realpath(location, NULL);
    dio_text temporary = {0};
    dio_text_format(&temporary, "%s.%ld.part", real ? real : location, (long)getpid());
    bool replaced = replace_file(real ? real : location, temporary.bytes, bytes, size);
    if (!replaced) {
        dio_report(diagnostics, DIO_UNWRITABLE, DIO_NOWHERE, "cannot write '%s': %s", location, strerror(errno));
        unlink(temporary.bytes);
    }
    dio_text_free(&temporary);
    free(real);
    return replaced;
}
