// Archives through PhysicsFS. It has one search path for the whole process and knows a mount only by its name, so
// each archive is mounted from a stream, under a name and a prefix of its own: two games can then open the same file,
// and close it, without meeting.
#include "storage.h"
#include "zip_index.h"

#include <errno.h>
#include <fcntl.h>
#include <physfs.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

struct archive {
    char name[48];
    int descriptor; // or -1, if the archive is `bytes`
    dio_text bytes;
    uint64_t size;
    zip_index index;
};

typedef struct stream {
    PHYSFS_Io io;
    const archive *packed;
    uint64_t position;
} stream;

static PHYSFS_sint64 stream_read(PHYSFS_Io *io, void *buffer, PHYSFS_uint64 wanted) {
    stream *self = io->opaque;
    uint64_t left = self->packed->size - self->position;
    ssize_t count = (ssize_t)(wanted < left ? wanted : left);
    if (self->packed->descriptor >= 0)
        count = pread(self->packed->descriptor, buffer, (size_t)count, (off_t)self->position);
    else if (count)
        memcpy(buffer, self->packed->bytes.bytes + self->position, (size_t)count);
    self->position += count > 0 ? (uint64_t)count : 0;
    return count;
}

static int stream_seek(PHYSFS_Io *io, PHYSFS_uint64 position) {
    stream *self = io->opaque;
    if (position > self->packed->size)
        return 0;
    self->position = position;
    return 1;
}

static PHYSFS_sint64 stream_tell(PHYSFS_Io *io) {
    return (PHYSFS_sint64)((stream *)io->opaque)->position;
}

static PHYSFS_sint64 stream_length(PHYSFS_Io *io) {
    return (PHYSFS_sint64)((stream *)io->opaque)->packed->size;
}

static void stream_destroy(PHYSFS_Io *io) {
    free(io->opaque);
}

static PHYSFS_Io *stream_open(const archive *packed);

static PHYSFS_Io *stream_duplicate(PHYSFS_Io *io) {
    return stream_open(((stream *)io->opaque)->packed);
}

static PHYSFS_Io *stream_open(const archive *packed) {
    stream *self = dio_allocate(sizeof *self);
    self->packed = packed;
    self->io = (PHYSFS_Io){.opaque = self,
                           .read = stream_read,
                           .seek = stream_seek,
                           .tell = stream_tell,
                           .length = stream_length,
                           .duplicate = stream_duplicate,
                           .destroy = stream_destroy};
    return &self->io;
}

// The host program may use PhysicsFS too, so it is started if need be and never shut down.
static void start_physfs(void) {
    if (!PHYSFS_isInit())
        PHYSFS_init(NULL);
}

static const char damaged[] = "the archive is damaged";

static const char *last_error(void) {
    PHYSFS_ErrorCode code = PHYSFS_getLastErrorCode();
    if (code == PHYSFS_ERR_UNSUPPORTED)
        return "its compression or encryption is not supported; pack a 7z with LZMA or LZMA2, and no password";
    return code == PHYSFS_ERR_OK || code == PHYSFS_ERR_CORRUPT ? damaged : PHYSFS_getErrorByCode(code);
}

static void release(archive *packed) {
    if (packed->descriptor >= 0)
        close(packed->descriptor);
    dio_text_free(&packed->bytes);
    free_zip_index(&packed->index);
    free(packed);
}

// PhysicsFS 3 lists the format, but takes the `.` entry that every folder of an image has for damage.
static bool is_iso_image(PHYSFS_Io *io) {
    enum { SIGNATURE_AT = 16 * 2048 + 1 };
    char signature[5] = {0};
    if (stream_seek(io, SIGNATURE_AT))
        stream_read(io, signature, sizeof signature);
    return memcmp(signature, "CD001", sizeof signature) == 0;
}

static archive *mount(archive contents, const char **reason) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_physfs);
    archive *packed = dio_allocate(sizeof *packed);
    *packed = contents;
    snprintf(packed->name, sizeof packed->name, "diorama-%p", (void *)packed);
    PHYSFS_Io *io = stream_open(packed);
    if (read_zip_index(io, &packed->index) && stream_seek(io, 0) && PHYSFS_mountIo(io, packed->name, packed->name, 1))
        return packed;
    PHYSFS_getLastErrorCode();
    *reason = is_iso_image(io) ? "it is an ISO image, which PhysicsFS cannot read; pack its files as ZIP or 7z"
                               : "it is damaged, or is not a folder or an archive such as ZIP or 7z";
    stream_destroy(io);
    release(packed);
    return NULL;
}

archive *archive_open_file(const char *location, const char **reason) {
    struct stat status;
    int descriptor = open(location, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0 && fstat(descriptor, &status) == 0)
        return mount((archive){.descriptor = descriptor, .size = (uint64_t)status.st_size}, reason);
    *reason = strerror(errno);
    if (descriptor >= 0)
        close(descriptor);
    return NULL;
}

archive *archive_open_bytes(dio_text bytes, const char **reason) {
    return mount((archive){.descriptor = -1, .bytes = bytes, .size = bytes.length}, reason);
}

void archive_close(archive *packed) {
    PHYSFS_unmount(packed->name);
    release(packed);
}

static dio_text mounted_path(const archive *packed, const char *path) {
    dio_text full = {0};
    dio_text_format(&full, "%s/%s", packed->name, path);
    return full;
}

dio_path_kind archive_probe(const archive *packed, const char *path) {
    dio_text full = mounted_path(packed, path);
    PHYSFS_Stat status;
    bool found = PHYSFS_stat(full.bytes, &status);
    dio_text_free(&full);
    if (found && status.filetype == PHYSFS_FILETYPE_DIRECTORY)
        return DIO_PATH_FOLDER;
    if (!found && PHYSFS_getLastErrorCode() != PHYSFS_ERR_BAD_FILENAME && zip_has_file(&packed->index, path))
        return DIO_PATH_FILE;
    return found && status.filetype == PHYSFS_FILETYPE_REGULAR ? DIO_PATH_FILE : DIO_PATH_ABSENT;
}

uint64_t archive_size(const archive *packed, const char *path) {
    dio_text full = mounted_path(packed, path);
    PHYSFS_Stat status;
    bool known = PHYSFS_stat(full.bytes, &status) && status.filesize > 0;
    dio_text_free(&full);
    return known ? (uint64_t)status.filesize : 0;
}

static const char *read_all(PHYSFS_File *file, dio_text *out) {
    char buffer[1 << 16];
    for (PHYSFS_sint64 left = PHYSFS_fileLength(file); left > 0;) {
        PHYSFS_sint64 count = PHYSFS_readBytes(file, buffer, sizeof buffer);
        if (count <= 0)
            return last_error();
        dio_text_append(out, buffer, (size_t)count);
        left -= count;
    }
    return NULL;
}

// PhysicsFS 3.0 never frees a file that it has unpacked from a 7z archive, which no caller can put right.
static PHYSFS_File *open_packed(const char *path) {
#ifdef __SANITIZE_ADDRESS__
    __lsan_disable();
    PHYSFS_File *file = PHYSFS_openRead(path);
    __lsan_enable();
    return file;
#else
    return PHYSFS_openRead(path);
#endif
}

const char *archive_read(const archive *packed, const char *path, dio_text *out) {
    // The size is asked for first, because opening a file in a 7z archive unpacks all of it.
    if (archive_size(packed, path) > DIO_MAX_FILE_BYTES)
        return file_too_large;
    dio_text full = mounted_path(packed, path);
    PHYSFS_File *file = open_packed(full.bytes);
    dio_text_free(&full);
    size_t start = out->length;
    const char *reason = file ? read_all(file, out) : last_error();
    if (file)
        PHYSFS_close(file);
    if (!reason && matches_zip_index(&packed->index, path, dio_text_string(out) + start, out->length - start))
        return NULL;
    // A caller that has a stand-in may not ask whether the bytes are good.
    dio_text_truncate(out, start);
    const char *obstacle = zip_obstacle(&packed->index, path);
    return obstacle ? obstacle : reason ? reason : damaged;
}

void archive_list(const archive *packed, const char *path, name_visitor *visit, void *context) {
    dio_text full = mounted_path(packed, path);
    char **names = PHYSFS_enumerateFiles(full.bytes);
    if (!names)
        zip_list(&packed->index, path, visit, context);
    for (char **name = names; name && *name; name++)
        visit(context, *name);
    PHYSFS_freeList(names);
    dio_text_free(&full);
}
