#include "shader.h"

#include <diorama/api.h>

extern const char quad_vertex_shader[];

static bool attach_shader(GLuint program, GLenum stage, const char *prelude, const char *source, char *log) {
    const char *parts[] = {"#version 330 core\n", prelude, "\n#line 1\n", source};
    GLuint shader = glCreateShader(stage);
    GLint compiled = false;
    glShaderSource(shader, DIO_COUNT(parts), parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, SHADER_LOG_SIZE, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

GLuint make_quad_program(const char *prelude, const char *fragment, char log[SHADER_LOG_SIZE]) {
    GLuint program = glCreateProgram();
    GLint linked = false;
    *log = 0;
    if (attach_shader(program, GL_VERTEX_SHADER, "", quad_vertex_shader, log) &&
        attach_shader(program, GL_FRAGMENT_SHADER, prelude, fragment, log)) {
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        glGetProgramInfoLog(program, SHADER_LOG_SIZE, NULL, log);
    }
    if (linked)
        return program;
    glDeleteProgram(program);
    return 0;
}
