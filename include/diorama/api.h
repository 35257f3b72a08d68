// What every public header shares: the version, the limits, and the marks round exported declarations.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DIO_VERSION "0.1.0"

// Input past one of these is refused with an error that names the limit.
enum {
    DIO_MAX_FILE_BYTES = 256 << 20,
    DIO_MAX_EXPANDED_BYTES = 256 << 20, // from YAML aliases, or from parameters
    DIO_MAX_DOCUMENT_DEPTH = 128,
    DIO_MAX_BLUEPRINT_DEPTH = 1000, // of imports, templates or children
    DIO_MAX_ENTITIES = 16000000,
};

// clang-format off
#ifdef __cplusplus
#define DIO_BEGIN_API extern "C" { _Pragma("GCC visibility push(default)")
#define DIO_END_API _Pragma("GCC visibility pop") }
#else
#define DIO_BEGIN_API _Pragma("GCC visibility push(default)")
#define DIO_END_API _Pragma("GCC visibility pop")
#endif
// clang-format on

#define DIO_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define DIO_NEVER_NULL __attribute__((returns_nonnull))
#define DIO_COUNT(array) (sizeof(array) / sizeof((array)[0]))
