// Compiling GLSL.
#pragma once

#include <epoxy/gl.h>

enum { SHADER_LOG_SIZE = 2048, MOST_SHADER_PARTS = 6 };

// Each stage gets the version line and then `definitions`. The lines of each part are counted from 1.
typedef struct program_source {
    const char *definitions, *vertex;
    const char *fragment[MOST_SHADER_PARTS]; // any may be null
} program_source;

// Returns 0 on failure, and then `log` has the driver's words.
GLuint make_program(const program_source *source, char log[SHADER_LOG_SIZE]);
// Links quad.vert with a fragment shader that follows `prelude`.
GLuint make_quad_program(const char *prelude, const char *fragment, char log[SHADER_LOG_SIZE]);

static inline const void *as_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
}
