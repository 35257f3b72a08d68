#include "shader.h"

enum { LONGEST_LOG = 2048 };

static bool attach_shader(GLuint program, GLenum stage, const char *definitions, const char *source, char *log) {
    const char *parts[] = {"#version 330 core\n", definitions, "\n#line 1\n", source};
    GLuint shader = glCreateShader(stage);
    GLint compiled = false;
    glShaderSource(shader, DIO_COUNT(parts), parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, LONGEST_LOG, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

GLuint make_program(const char *definitions, const char *vertex, const char *fragment, dio_diagnostics *diagnostics) {
    char log[LONGEST_LOG] = "";
    GLuint program = glCreateProgram();
    GLint linked = false;
    if (attach_shader(program, GL_VERTEX_SHADER, definitions, vertex, log) &&
        attach_shader(program, GL_FRAGMENT_SHADER, definitions, fragment, log)) {
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        glGetProgramInfoLog(program, LONGEST_LOG, NULL, log);
    }
    if (linked)
        return program;
    dio_report(diagnostics, DIO_NO_GRAPHICS, DIO_NOWHERE, "the graphics driver refuses a shader: %s", log);
    glDeleteProgram(program);
    return 0;
}
