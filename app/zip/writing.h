// Writing a package as a ZIP archive. It is a shared library of its own, so that no other command waits for libzip and
// its ciphers to load, and players need none of them.
#pragma once

#include <diorama/package.h>

#define ZIP_LIBRARY "diorama-zip.so"

// `done` goes from 0 to 1.
typedef struct zip_progress {
    void (*show)(void *context, double done);
    bool (*must_stop)(void);
    void *context;
} zip_progress;

// The same package always gives the same bytes. Returns why it failed, or null.
typedef const char *zip_writer(const dio_package *package, const char *location, zip_progress *progress,
                               dio_arena *arena);

DIO_BEGIN_API
zip_writer dio_write_zip;
DIO_END_API
