// Compiling GLSL.
#pragma once

#include <diorama/diagnostics.h>

#include <epoxy/gl.h>

// Links two shaders, each of which gets the version line and then `definitions`. Returns 0 on failure.
GLuint make_program(const char *definitions, const char *vertex, const char *fragment, dio_diagnostics *diagnostics);
