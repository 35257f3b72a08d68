// Through minizip, which needs only zlib. libzip would make every player load a library of ciphers.
#include "zip_index.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unzip.h>

enum { STORED = 0, DEFLATE = 8, DEFLATE64 = 9, BZIP2 = 12, LZMA = 14, ZSTANDARD = 93, XZ = 95, PPMD = 98 };

typedef struct zip_entry {
    uint32_t checksum;
    uint16_t method;
    bool is_encrypted;
} zip_entry;

// minizip asks for one byte at a time.
typedef struct read_ahead {
    PHYSFS_Io *io;
    uint64_t position, start, count;
    char bytes[4096];
} read_ahead;

static void *ahead_open(void *self, const void *name, int mode) {
    (void)name, (void)mode;
    return self;
}

static bool refill(read_ahead *self) {
    PHYSFS_Io *io = self->io;
    PHYSFS_sint64 count = io->seek(io, self->position) ? io->read(io, self->bytes, sizeof self->bytes) : 0;
    self->start = self->position;
    self->count = count > 0 ? (uint64_t)count : 0;
    return self->count;
}

static uLong ahead_read(void *context, void *stream, void *buffer, uLong wanted) {
    (void)stream;
    read_ahead *self = context;
    uLong done = 0;
    while (done < wanted && (self->position - self->start < self->count || refill(self)))
        ((char *)buffer)[done++] = self->bytes[self->position++ - self->start];
    return done;
}

static ZPOS64_T ahead_tell(void *self, void *stream) {
    (void)stream;
    return ((read_ahead *)self)->position;
}

static long ahead_seek(void *context, void *stream, ZPOS64_T offset, int origin) {
    (void)stream;
    read_ahead *self = context;
    self->position = offset + (origin == ZLIB_FILEFUNC_SEEK_CUR   ? self->position
                               : origin == ZLIB_FILEFUNC_SEEK_END ? (uint64_t)self->io->length(self->io)
                                                                  : 0);
    return 0;
}

static int succeed(void *self, void *stream) {
    (void)self, (void)stream;
    return 0;
}

static bool add_current_entry(unzFile zip, char path[UINT16_MAX + 1], zip_index *index) {
    unz_file_info64 about;
    if (unzGetCurrentFileInfo64(zip, &about, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK ||
        unzGetCurrentFileInfo64(zip, NULL, path, about.size_filename + 1, NULL, 0, NULL, 0) != UNZ_OK)
        return false;
    // PhysicsFS turns the backslashes of an archive that was made for MS-DOS.
    for (char *at = path; about.version >> 8 == 0 && (at = strchr(at, '\\'));)
        *at = '/';
    if (S_ISLNK(about.external_fa >> 16))
        return true;
    DIO_PUSH(&index->paths, dio_arena_string(&index->arena, path, strlen(path)));
    zip_entry entry = {(uint32_t)about.crc, (uint16_t)about.compression_method, about.flag & 1};
    dio_dictionary_insert(&index->entries, path, strlen(path))->value.constant =
        dio_arena_copy(&index->arena, &entry, sizeof entry);
    return true;
}

bool read_zip_index(PHYSFS_Io *io, zip_index *index) {
    read_ahead input = {.io = io};
    bool starts_as_zip = refill(&input) && memcmp(input.bytes, "PK\3\4", 4) == 0;
    zlib_filefunc64_def access = {.zopen64_file = ahead_open,
                                  .zread_file = ahead_read,
                                  .ztell64_file = ahead_tell,
                                  .zseek64_file = ahead_seek,
                                  .zclose_file = succeed,
                                  .zerror_file = succeed,
                                  .opaque = &input};
    unzFile zip = unzOpen2_64("", &access);
    if (!zip)
        return !starts_as_zip;
    unz_global_info64 whole;
    char *path = dio_allocate(UINT16_MAX + 1);
    bool good = unzGetGlobalInfo64(zip, &whole) == UNZ_OK;
    for (uint64_t i = 0; good && i < whole.number_entry; i++)
        good = (i ? unzGoToNextFile(zip) : unzGoToFirstFile(zip)) == UNZ_OK && add_current_entry(zip, path, index);
    free(path);
    unzClose(zip);
    return good;
}

void free_zip_index(zip_index *index) {
    dio_dictionary_free(&index->entries);
    free(index->paths.items);
    dio_arena_free(&index->arena);
}

static const zip_entry *find_entry(const zip_index *index, const char *path) {
    const dio_word *word = dio_dictionary_find(&index->entries, path, strlen(path));
    return word ? word->value.constant : NULL;
}

bool zip_has_file(const zip_index *index, const char *path) {
    return find_entry(index, path);
}

void zip_list(const zip_index *index, const char *folder, name_visitor *visit, void *context) {
    dio_arena scratch = {0};
    dio_dictionary seen = {0};
    const char *prefix = *folder ? dio_arena_format(&scratch, "%s/", folder) : "";
    for (uint32_t i = 0; i < index->paths.count; i++) {
        const char *name = dio_starts_with(index->paths.items[i], prefix) ? index->paths.items[i] + strlen(prefix) : "";
        size_t length = strcspn(name, "/");
        if (length && !dio_dictionary_insert(&seen, name, length)->value.number++)
            visit(context, dio_arena_string(&scratch, name, length));
    }
    dio_dictionary_free(&seen);
    dio_arena_free(&scratch);
}

bool matches_zip_index(const zip_index *index, const char *path, const char *bytes, size_t size) {
    const zip_entry *entry = find_entry(index, path);
    return !entry || crc32_z(0, (const Bytef *)bytes, size) == entry->checksum;
}

#define UNSUPPORTED(method) "it is compressed with " method ", which is not supported; pack the ZIP with Deflate"

const char *zip_obstacle(const zip_index *index, const char *path) {
    const zip_entry *entry = find_entry(index, path);
    if (entry && entry->is_encrypted)
        return "it is encrypted, which is not supported; pack the ZIP with no password";
    switch (entry ? entry->method : STORED) {
    case STORED:
    case DEFLATE: return NULL;
    case DEFLATE64: return UNSUPPORTED("Deflate64");
    case BZIP2: return UNSUPPORTED("BZip2");
    case LZMA: return UNSUPPORTED("LZMA");
    case ZSTANDARD: return UNSUPPORTED("Zstandard");
    case XZ: return UNSUPPORTED("XZ");
    case PPMD: return UNSUPPORTED("PPMd");
    default: return UNSUPPORTED("a rare method");
    }
}
