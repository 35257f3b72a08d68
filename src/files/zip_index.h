// What a ZIP archive says of its files, and PhysicsFS neither checks nor tells: their checksums, and how they are
// packed.
#pragma once

#include "storage.h"

#include <diorama/containers.h>

#include <physfs.h>

typedef struct zip_index {
    dio_dictionary entries; // by path; empty for any other kind of archive
    DIO_ARRAY(const char *) paths;
    dio_arena arena;
} zip_index;

// Returns false if the stream is a ZIP archive whose list of files is damaged. The index is to be freed either way.
bool read_zip_index(PHYSFS_Io *io, zip_index *index);
void free_zip_index(zip_index *index);

// PhysicsFS takes a file whose own header is damaged for absent, and its folder for empty. These still find them.
bool zip_has_file(const zip_index *index, const char *path);
void zip_list(const zip_index *index, const char *folder, name_visitor *visit, void *context);

// Whether these are the bytes that were packed, as far as the index can tell.
bool matches_zip_index(const zip_index *index, const char *path, const char *bytes, size_t size);
// Why a file cannot be unpacked though it may be sound, or null.
const char *zip_obstacle(const zip_index *index, const char *path);
