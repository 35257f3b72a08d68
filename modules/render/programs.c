#include "programs.h"

#include "shader.h"

#include <stdlib.h>

extern const char scene_shader[], lights_shader[], surface_shader[], solid_vertex_shader[], solid_fragment_shader[];
extern const char screen_vertex_shader[], sky_shader[], flat_shadow_shader[], flat_light_shader[];

// By their bits.
static const char *const feature_names[] = {"COLOR_MAP", "NORMAL_MAP",  "METAL_MAP", "GLOW_MAP",     "OCCLUSION_MAP",
                                            "SKINNED",   "SPRITE",      "MASKED",    "EFFECT",       "DEPTH_ONLY",
                                            "LIT",       "SUN_SHADOWS", "LAMPS",     "LAMP_SHADOWS", "MAPS"};

static const program_source sources[] = {
    [SOLID_PROGRAM] = {"", solid_vertex_shader, {scene_shader, lights_shader, surface_shader, solid_fragment_shader}},
    [SKY_PROGRAM] = {"", screen_vertex_shader, {sky_shader}},
    [FLAT_SHADOW_PROGRAM] = {"", screen_vertex_shader, {flat_shadow_shader}},
    [FLAT_LIGHT_PROGRAM] = {"", screen_vertex_shader, {scene_shader, lights_shader, flat_light_shader}},
};

// By their units.
static const char *const sampler_names[] = {"dio_image",      "dio_normals", "dio_metals", "dio_glows",
                                            "dio_occlusions", "dio_joints",  "dio_lists",  "dio_shadows"};

static GLuint compile_variant(const dio_game *game, program_kind kind, uint32_t features, const own_shader *own) {
    dio_text definitions = {0};
    dio_text_format(&definitions, "#define DIO_CELLS %d\n", CELLS_A_SIDE);
    for (size_t bit = 0; bit < DIO_COUNT(feature_names); bit++)
        if (features >> bit & 1)
            dio_text_format(&definitions, "#define DIO_%s\n", feature_names[bit]);
    program_source source = sources[kind];
    source.definitions = dio_text_string(&definitions);
    source.fragment[MOST_SHADER_PARTS - 1] = own ? own->text : NULL;
    char log[SHADER_LOG_SIZE];
    GLuint made = make_program(&source, log);
    if (!made)
        dio_log(game, DIO_LOG_ERROR, "%s: the graphics driver refuses it: %s", own ? own->path : "a built-in shader",
                log);
    dio_text_free(&definitions);
    return made;
}

static program describe_program(GLuint id) {
    glUseProgram(id);
    for (GLint unit = 0; unit < (GLint)DIO_COUNT(sampler_names); unit++)
        glUniform1i(glGetUniformLocation(id, sampler_names[unit]), unit);
    return (program){.id = id,
                     .to_clip = glGetUniformLocation(id, "dio_to_clip"),
                     .point_size = glGetUniformLocation(id, "dio_point_size"),
                     .finish = glGetUniformLocation(id, "dio_finish"),
                     .glow = glGetUniformLocation(id, "dio_glow"),
                     .inputs = glGetUniformLocation(id, "inputs"),
                     .parallel = glGetUniformLocation(id, "parallel")};
}

const program *use_variant(program_cache *self, const dio_game *game, program_kind kind, uint32_t features,
                           own_shader *own) {
    uint32_t key[] = {kind, own ? features | WITH_EFFECT : features};
    dio_word *word = dio_dictionary_insert(&(own ? &own->variants : self)->by_features, key, sizeof key);
    if (!word->value.pointer) {
        program *made = word->value.pointer = dio_allocate(sizeof *made);
        GLuint id = compile_variant(game, kind, key[1], own);
        if (id)
            *made = describe_program(id);
    }
    const program *found = word->value.pointer;
    glUseProgram(found->id);
    return found;
}

void free_variants(program_cache *self) {
    for (uint32_t i = 0; i < self->by_features.words.count; i++) {
        program *old = self->by_features.words.items[i].value.pointer;
        glDeleteProgram(old->id);
        free(old);
    }
    dio_dictionary_free(&self->by_features);
    *self = (program_cache){0};
}

void bind_texels(GLuint unit, GLuint texture, GLuint buffer, const dio_vec4 *texels, uint32_t count) {
    glBindBuffer(GL_TEXTURE_BUFFER, buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(count * sizeof *texels), texels, GL_STREAM_DRAW);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer);
}

void bind_texture(GLuint unit, GLuint texture, GLuint sampler) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glBindSampler(unit, sampler);
}
