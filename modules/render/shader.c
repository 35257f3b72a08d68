#include "shader.h"

extern const char quad_vertex_shader[];

static bool attach_shader(GLuint program, GLenum stage, const char *definitions, const char *const *sources,
                          size_t count, char *log) {
    const char *parts[2 + 2 * MOST_SHADER_PARTS] = {"#version 330 core\n", definitions};
    GLsizei used = 2;
    for (size_t i = 0; i < count; i++)
        if (sources[i]) {
            parts[used++] = "\n#line 1\n";
            parts[used++] = sources[i];
        }
    GLuint shader = glCreateShader(stage);
    GLint compiled = false;
    glShaderSource(shader, used, parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, SHADER_LOG_SIZE, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

GLuint make_program(const program_source *source, char log[SHADER_LOG_SIZE]) {
    GLuint program = glCreateProgram();
    GLint linked = false;
    *log = 0;
    if (attach_shader(program, GL_VERTEX_SHADER, source->definitions, &source->vertex, 1, log) &&
        attach_shader(program, GL_FRAGMENT_SHADER, source->definitions, source->fragment, MOST_SHADER_PARTS, log)) {
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        glGetProgramInfoLog(program, SHADER_LOG_SIZE, NULL, log);
    }
    if (linked)
        return program;
    glDeleteProgram(program);
    return 0;
}

GLuint make_quad_program(const char *prelude, const char *fragment, char log[SHADER_LOG_SIZE]) {
    return make_program(&(program_source){"", quad_vertex_shader, {prelude, fragment}}, log);
}
