// A game's own shaders, each compiled when it is first drawn, and the values of their uniforms.
#include "gathering.h"
#include "shader.h"

#include <diorama/properties.h>

#include <stdlib.h>
#include <string.h>

extern const char effect_fragment_shader[];

typedef struct uniform {
    char name[DIO_MAX_NAME];
    GLint location;
    GLenum type;
    bool blamed; // a fault in its value has been logged
} uniform;

typedef struct compiled_shader {
    GLuint program; // or 0 if it is broken
    own_shader own;
    DIO_ARRAY(uniform) uniforms;
    dio_dictionary given_names; // the names that entities give, each of which is checked once
} compiled_shader;

// How many numbers a uniform takes, or 0 if it takes none or cannot be set.
static uint32_t width_of(GLenum type) {
    switch (type) {
    case GL_BOOL:
    case GL_INT:
    case GL_FLOAT: return 1;
    case GL_FLOAT_VEC2: return 2;
    case GL_FLOAT_VEC3: return 3;
    case GL_FLOAT_VEC4: return 4;
    default: return 0;
    }
}

// Drivers start a line with "0:12(3): error: ", "0(12) : error " or "ERROR: 0:12: ".
static void log_driver_line(const dio_game *game, const char *path, const char *line) {
    const char *place = line + (dio_starts_with(line, "ERROR: ") ? strlen("ERROR: ") : 0);
    char *rest = NULL;
    long number = dio_starts_with(place, "0:") || dio_starts_with(place, "0(") ? strtol(place + 2, &rest, 10) : 0;
    const char *words = number ? strchr(rest, ' ') : NULL;
    if (words)
        dio_log(game, DIO_LOG_ERROR, "%s:%ld: %s", path, number, words + strspn(words, " :"));
    else
        dio_log(game, DIO_LOG_ERROR, "%s: %s", path, line);
}

// GLSL is ASCII outside its comments, and a driver's complaint of anything else does not show what it is.
static void log_foreign_text(const dio_game *game, const dio_file *file) {
    for (const char *at = file->text; *at; at++) {
        if (dio_starts_with(at, "//")) {
            at += strcspn(at, "\r\n") - 1;
        } else if (dio_starts_with(at, "/*") && strstr(at + 2, "*/")) {
            at = strstr(at + 2, "*/") + 1;
        } else if ((uint8_t)*at >= 0x80) {
            dio_diagnostics faults = {0};
            uint32_t start = (uint32_t)(at - file->text);
            dio_report(&faults, DIO_BAD_SYNTAX, (dio_place){file, start, start},
                       "GLSL has only ASCII outside comments");
            dio_log_diagnostics(game, &faults);
            return;
        }
    }
}

static GLuint compile(dio_game *game, const char *path, own_shader *own) {
    dio_diagnostics faults = {0};
    char log[SHADER_LOG_SIZE] = "", *rest = NULL;
    const dio_file *file = dio_read_text_asset(game, path, DIO_NOWHERE, &faults);
    GLuint made = file ? make_quad_program(effect_fragment_shader, file->text, log) : 0;
    dio_log_diagnostics(game, &faults);
    if (file && !made)
        log_foreign_text(game, file);
    for (char *line = made ? NULL : strtok_r(log, "\n", &rest); file && line; line = strtok_r(NULL, "\n", &rest))
        log_driver_line(game, file->name, line);
    if (!made)
        dio_log(game, DIO_LOG_WARN, "drawing a stand-in for what has the shader '%s'", path);
    else
        *own = (own_shader){.path = dio_duplicate(file->name), .text = dio_duplicate(file->text)};
    return made;
}

static void list_uniforms(const dio_game *game, const char *path, compiled_shader *shader) {
    GLint count = 0;
    glGetProgramiv(shader->program, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        uniform found = {0};
        GLint length = 0;
        glGetActiveUniform(shader->program, i, sizeof found.name, NULL, &length, &found.type, found.name);
        found.location = glGetUniformLocation(shader->program, found.name);
        if (length > 1 || (!width_of(found.type) && found.type != GL_SAMPLER_2D))
            dio_log(game, DIO_LOG_WARN,
                    "%s: the uniform '%s' cannot be set; use bool, int, float, vec2 to vec4 or sampler2D", path,
                    found.name);
        else if (!dio_starts_with(found.name, "dio_"))
            DIO_PUSH(&shader->uniforms, found);
    }
}

static compiled_shader *find_shader(const gathering *self, dio_string path) {
    dio_word *word = dio_dictionary_insert(&self->kit->shaders, dio_string_text(path), dio_string_length(path));
    if (!word->value.pointer) {
        compiled_shader *made = word->value.pointer = dio_allocate(sizeof *made);
        if ((made->program = compile(self->game, word->text, &made->own)))
            list_uniforms(self->game, word->text, made);
    }
    return word->value.pointer;
}

void free_shaders(dio_dictionary *shaders) {
    for (uint32_t i = 0; i < shaders->words.count; i++) {
        compiled_shader *old = shaders->words.items[i].value.pointer;
        glDeleteProgram(old->program);
        free_variants(&old->own.variants);
        free(old->own.path);
        free(old->own.text);
        dio_dictionary_free(&old->given_names);
        free(old->uniforms.items);
        free(old);
    }
    dio_dictionary_free(shaders);
    *shaders = (dio_dictionary){0};
}

// GLSL has no `-` in its names, so these are compared folded.
static const void *find_folded(dio_map map, const char *name) {
    for (uint32_t i = 0; i < dio_map_count(map); i++)
        if (dio_same_key(dio_map_key(map, i), name))
            return dio_map_value(map, i);
    return NULL;
}

// A null node if nothing gives the uniform a value.
static dio_node find_value(const gathering *self, dio_entity entity, const dio_shader *shader, const char *name,
                           dio_diagnostics *faults) {
    dio_arena *arena = &self->kit->scratch;
    const dio_string *property = find_folded(shader->properties, name);
    const dio_any *given = find_folded(shader->uniforms, name);
    dio_node value = dio_make_null();
    if (property)
        dio_get_property(self->game, entity, dio_string_text(*property), arena, &value, faults);
    else if (given && dio_any_type(*given))
        value = dio_write_value(self->game, dio_any_type(*given), dio_any_value(*given), arena);
    else if (strcmp(name, "time") == 0)
        value = dio_make_number(arena, shader->time - self->kit->history.lag * dio_time_scale(self->game, entity) /
                                                          DIO_TICKS_PER_SECOND);
    return value;
}

// A vector may be written as one, or as a colour.
static void read_numbers(const gathering *self, const dio_node *node, uniform_value *into, dio_diagnostics *faults) {
    bool flag = false;
    if (dio_node_bool(node, &flag)) {
        into->numbers[0] = flag;
        return;
    }
    bool is_color = (node->kind == DIO_NODE_SCALAR && *node->text == '#') || dio_node_find(node, "r");
    const char *name = width_of(into->type) == 1 ? "float" : is_color ? "color" : "vec4";
    const dio_type *type = dio_schema_type(dio_game_schema(self->game), name);
    dio_field field = {.declared = type->declared, .type = type, .defaults = type->defaults};
    dio_read_value(self->game, 0, &field, into->numbers, node, false, faults);
}

static uniform_value value_of(gathering *self, dio_entity entity, const dio_shader *shader, uniform *wanted) {
    dio_diagnostics faults = {0};
    uniform_value value = {wanted->name, wanted->location, wanted->type, .image = self->kit->images.white};
    dio_node node = find_value(self, entity, shader, wanted->name, &faults);
    if (node.kind == DIO_NODE_SCALAR && wanted->type == GL_SAMPLER_2D) {
        const char *path = dio_find_asset(self->game, node.text, NULL);
        value.image = find_image_at(&self->kit->images, path ? path : node.text);
    } else if (node.kind != DIO_NODE_NULL) {
        read_numbers(self, &node, &value, &faults);
    }
    if (faults.list.count && !wanted->blamed)
        dio_log(self->game, DIO_LOG_WARN, "%s: the uniform '%s' has no value for %s: %s",
                dio_string_text(shader->source), wanted->name, dio_entity_id(self->game, entity, &self->kit->scratch),
                faults.list.items[0]->remark.message);
    wanted->blamed |= faults.list.count > 0;
    dio_diagnostics_free(&faults);
    return value;
}

static void log_strangers(const gathering *self, compiled_shader *compiled, dio_string source, dio_map given) {
    for (uint32_t i = 0; i < dio_map_count(given); i++) {
        const char *name = dio_map_key(given, i);
        dio_word *word = dio_dictionary_insert(&compiled->given_names, name, strlen(name));
        bool known = word->value.number++;
        for (uint32_t j = 0; !known && j < compiled->uniforms.count; j++)
            known = dio_same_key(compiled->uniforms.items[j].name, name);
        if (!known)
            dio_log(self->game, DIO_LOG_WARN, "%s: it uses no uniform '%s'", dio_string_text(source), name);
    }
}

void apply_shader(gathering *self, dio_entity entity, const dio_shader *shader, quad_list *quads) {
    compiled_shader *compiled = dio_string_length(shader->source) ? find_shader(self, shader->source) : NULL;
    if (!compiled || !compiled->program) {
        self->forced_image = compiled ? self->kit->images.stand_in : NULL;
        return;
    }
    log_strangers(self, compiled, shader->source, shader->uniforms);
    log_strangers(self, compiled, shader->source, shader->properties);
    DIO_PUSH(&quads->effects,
             (quad_effect){compiled->program, &compiled->own, quads->uniforms.count, compiled->uniforms.count});
    for (uint32_t i = 0; i < compiled->uniforms.count; i++) {
        uniform_value value = value_of(self, entity, shader, &compiled->uniforms.items[i]);
        DIO_PUSH(&quads->uniforms, value);
    }
    quads->style.effect = quads->effects.count;
}
