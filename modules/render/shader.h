// Compiling GLSL.
#pragma once

#include <epoxy/gl.h>

enum { SHADER_LOG_SIZE = 2048 };

// Links quad.vert with a fragment shader, which gets the version line and then `prelude`, and whose own lines are
// counted from 1. Returns 0 on failure, and then `log` has the driver's words.
GLuint make_quad_program(const char *prelude, const char *fragment, char log[SHADER_LOG_SIZE]);
