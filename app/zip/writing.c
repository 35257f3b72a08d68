#include "writing.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include <zip.h>

// Noon on 1 January 2000 as ZIP writes it. A time_t would be written in the machine's zone, and libzip takes even this
// through local time and back, so it is an hour that no zone has skipped.
enum { FIXED_TIME = 12 << 11, FIXED_DATE = (2000 - 1980) << 9 | 1 << 5 | 1, BEST_COMPRESSION = 9 };

static bool is_compressed(const char *path) {
    static const char *const extensions[] = {".png",  ".jpg", ".jpeg", ".webp", ".ogg",
                                             ".opus", ".mp3", ".flac", ".zip"};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < DIO_COUNT(extensions); i++)
        if (strcasecmp(extension, extensions[i]) == 0)
            return true;
    return false;
}

static zip_int64_t add_file(zip_t *archive, const dio_package_file *file) {
    zip_source_t *source = file->location ? zip_source_file(archive, file->location, 0, -1)
                                          : zip_source_buffer(archive, file->bytes, file->size, false);
    zip_int64_t index = source ? zip_file_add(archive, file->path, source, ZIP_FL_ENC_UTF_8) : -1;
    if (index < 0) {
        zip_source_free(source);
        return -1;
    }
    int32_t method = is_compressed(file->path) ? ZIP_CM_STORE : ZIP_CM_DEFLATE;
    return zip_set_file_compression(archive, (zip_uint64_t)index, method, BEST_COMPRESSION) == 0 ? index : -1;
}

static bool add_entry(zip_t *archive, const dio_package_file *file) {
    bool is_folder = dio_ends_with(file->path, "/");
    zip_int64_t index = is_folder ? zip_dir_add(archive, file->path, ZIP_FL_ENC_UTF_8) : add_file(archive, file);
    uint32_t mode = is_folder ? S_IFDIR | 0755 : S_IFREG | 0644;
    return index >= 0 && zip_file_set_dostime(archive, (zip_uint64_t)index, FIXED_TIME, FIXED_DATE, 0) == 0 &&
           zip_file_set_external_attributes(archive, (zip_uint64_t)index, 0, ZIP_OPSYS_UNIX, mode << 16) == 0;
}

static void show(zip_t *archive, double done, void *context) {
    (void)archive;
    zip_progress *progress = context;
    progress->show(progress->context, done);
}

static int must_stop(zip_t *archive, void *context) {
    (void)archive;
    return ((zip_progress *)context)->must_stop();
}

const char *dio_write_zip(const dio_package *package, const char *location, zip_progress *progress, dio_arena *arena) {
    zip_t *archive = zip_open(location, ZIP_CREATE | ZIP_EXCL, NULL);
    if (!archive)
        return "it cannot be created";
    const char *fault = NULL;
    for (uint32_t i = 0; !fault && i < package->files.count; i++)
        if (!add_entry(archive, &package->files.items[i]))
            fault = dio_arena_format(arena, "'%s': %s", package->files.items[i].path, zip_strerror(archive));
    zip_register_progress_callback_with_state(archive, 0.01, show, NULL, progress);
    zip_register_cancel_callback_with_state(archive, must_stop, NULL, progress);
    if (!fault && zip_close(archive) != 0)
        fault = dio_arena_format(arena, "%s", zip_strerror(archive));
    if (fault)
        zip_discard(archive);
    return fault;
}
