// C headers for a schema's declarations, as `diorama gen` writes them.
#pragma once

#include <diorama/schema.h>

DIO_BEGIN_API

enum { DIO_HEADER_COUNT = 6 };

// The first line of each.
#define DIO_GENERATED_MARK "// Written by `diorama gen`. Edit the declarations, not this file.\n"

typedef struct dio_header {
    const char *name;
    dio_text text; // the caller frees it, also after a failure
} dio_header;

// Fails if two declarations would have one name in C, or an `include` cannot be written there.
bool dio_generate(const dio_schema *schema, dio_header headers[DIO_HEADER_COUNT], dio_diagnostics *diagnostics);

DIO_END_API
