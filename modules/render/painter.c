#include "painter.h"

#include "corners.h"
#include "programs.h"
#include "shader.h"

#include <stdio.h>
#include <stdlib.h>

extern const char quad_fragment_shader[];

// From about this much of the picture, choosing an image at every pixel costs more than a draw call does.
#define LARGE_COVERAGE 0.02F

enum { INDICES_A_QUAD = 6 };

typedef struct quad_run {
    image *image;
    quad_style style;
    uint32_t end;
    bool large; // it gets a batch to itself
} quad_run;

// In the order of their locations in quad.vert.
static const struct {
    GLint count;
    GLenum type;
    size_t offset;
} attributes[] = {
    {4, GL_FLOAT, offsetof(corner, position)},
    {4, GL_FLOAT, offsetof(corner, limits)},
    {4, GL_UNSIGNED_BYTE, offsetof(corner, color)},
    {2, GL_UNSIGNED_SHORT, offsetof(corner, slot)},
};

// For colours that are multiplied by their alpha: the source's and the destination's factors, and the same for alpha.
static const GLenum blend_factors[][4] = {
    [DIO_BLEND_NORMAL] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    [DIO_BLEND_ADD] = {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
    [DIO_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
    [DIO_BLEND_ERASE] = {GL_ZERO, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA},
};

static GLuint open_program(int image_count, bool lit, char log[SHADER_LOG_SIZE]) {
    char definitions[DIO_MAX_NAME];
    snprintf(definitions, sizeof definitions, "#define IMAGE_COUNT %d\n#define LIT %d", image_count, lit);
    GLuint made = make_quad_program(definitions, quad_fragment_shader, log);
    GLint units[BATCH_IMAGES];
    for (int i = 0; i < image_count; i++)
        units[i] = i;
    glUseProgram(made);
    if (made) {
        glUniform1iv(glGetUniformLocation(made, "images"), image_count, units);
        glUniform1i(glGetUniformLocation(made, "light"), LIGHT_UNIT);
    }
    return made;
}

GLuint make_sampler(GLint filter) {
    GLuint sampler;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return sampler;
}

bool painter_open(quad_painter *self, dio_diagnostics *diagnostics) {
    glGenBuffers(1, &self->corners);
    glGenBuffers(1, &self->indices);
    glGenVertexArrays(1, &self->vertex_array);
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->corners);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->indices);
    for (GLuint i = 0; i < DIO_COUNT(attributes); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, attributes[i].count, attributes[i].type, attributes[i].type == GL_UNSIGNED_BYTE,
                              sizeof(corner), as_offset(attributes[i].offset));
    }
    self->nearest = make_sampler(GL_NEAREST);
    self->linear = make_sampler(GL_LINEAR);
    char log[SHADER_LOG_SIZE];
    if (!(self->programs[0][0] = open_program(1, false, log)))
        dio_report(diagnostics, DIO_NO_GRAPHICS, DIO_NOWHERE, "the graphics driver refuses a shader: %s", log);
    return self->programs[0][0];
}

void painter_close(quad_painter *self) {
    for (int i = 0; i < 2 * PROGRAM_COUNT; i++)
        glDeleteProgram(self->programs[i % 2][i / 2]);
    glDeleteVertexArrays(1, &self->vertex_array);
    glDeleteBuffers(1, &self->corners);
    glDeleteBuffers(1, &self->indices);
    glDeleteSamplers(1, &self->nearest);
    glDeleteSamplers(1, &self->linear);
    free(self->batches.items);
}

static void grow_buffers(quad_painter *self, uint32_t count) {
    static const uint32_t pattern[INDICES_A_QUAD] = {0, 1, 2, 2, 1, 3};
    self->capacity = count + count / 2;
    size_t total = (size_t)self->capacity * INDICES_A_QUAD;
    uint32_t *indices = dio_allocate(total * sizeof *indices);
    for (size_t i = 0; i < total; i++)
        indices[i] = (uint32_t)(i / INDICES_A_QUAD * 4) + pattern[i % INDICES_A_QUAD];
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(total * sizeof *indices), indices, GL_STATIC_DRAW);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(self->capacity * sizeof(corner[4])), NULL, GL_STREAM_DRAW);
    free(indices);
}

static quad_batch *begin_batch(quad_painter *self, uint32_t first, quad_style style) {
    self->batch_number++;
    DIO_PUSH(&self->batches, (quad_batch){.first = first, .style = style});
    return &self->batches.items[self->batches.count - 1];
}

static bool is_painted_alike(quad_style one, quad_style other) {
    return one.effect == other.effect && one.blend == other.blend && one.nearest == other.nearest &&
           one.lit == other.lit;
}

// The quads from `first` on that show the same image in the same way.
static quad_run find_run(const quad_list *quads, uint32_t first) {
    const quad_entry *order = quads->order.items;
    quad_run run = {.image = order[first].image, .style = order[first].style, .end = first};
    float coverage = 0;
    for (; run.end < quads->order.count && order[run.end].image == run.image &&
           is_painted_alike(order[run.end].style, run.style);
         run.end++)
        coverage += order[run.end].coverage;
    run.large = coverage >= LARGE_COVERAGE || run.style.effect;
    return run;
}

// Writes the quads in their order, and cuts that into batches.
static void fill_batches(quad_painter *self, const quad_list *quads, const view *seen, corner *into) {
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    dio_vec2 size = {(float)viewport[2], (float)viewport[3]};
    quad_batch *batch = NULL;
    self->batches.count = 0;
    for (uint32_t i = 0; i < quads->order.count;) {
        quad_run run = find_run(quads, i);
        if (!batch || run.large || !is_painted_alike(batch->style, run.style) ||
            (run.image->batch != self->batch_number &&
             batch->image_count == (run.style.lit ? LIT_BATCH_IMAGES : BATCH_IMAGES)))
            batch = begin_batch(self, i, run.style);
        if (run.image->batch != self->batch_number) {
            run.image->batch = self->batch_number;
            run.image->slot = (uint8_t)batch->image_count;
            batch->images[batch->image_count++] = run.image;
        }
        batch->reduced |= write_corners(quads, i, run.end, seen, size, into + (size_t)i * 4);
        i = run.end;
        batch->count = i - batch->first;
        batch = run.large ? NULL : batch;
    }
}

void set_uniforms(const quad_list *quads, const quad_effect *effect, GLuint in_use, GLuint first_unit, GLuint sampler) {
    GLuint unit = first_unit;
    for (uint32_t i = 0; i < effect->uniform_count; i++) {
        const uniform_value *value = &quads->uniforms.items[effect->first_uniform + i];
        GLint location = in_use == effect->program ? value->location : glGetUniformLocation(in_use, value->name);
        switch (value->type) {
        case GL_FLOAT: glUniform1fv(location, 1, value->numbers); break;
        case GL_FLOAT_VEC2: glUniform2fv(location, 1, value->numbers); break;
        case GL_FLOAT_VEC3: glUniform3fv(location, 1, value->numbers); break;
        case GL_FLOAT_VEC4: glUniform4fv(location, 1, value->numbers); break;
        case GL_SAMPLER_2D:
            bind_texture(unit, value->image->texture, sampler);
            glUniform1i(location, (GLint)unit++);
            break;
        default: glUniform1i(location, (GLint)fmaxf(fminf(value->numbers[0], 2e9F), -2e9F));
        }
    }
}

static void use_effect(const quad_list *quads, quad_style style, GLuint sampler) {
    const quad_effect *effect = &quads->effects.items[style.effect - 1];
    glUseProgram(effect->program);
    glUniform1i(glGetUniformLocation(effect->program, "dio_light"), is_lit_style(style) ? LIGHT_UNIT : 0);
    glUniform1i(glGetUniformLocation(effect->program, "dio_lit"), is_lit_style(style));
    set_uniforms(quads, effect, effect->program, 1, sampler);
}

static void use_program(quad_painter *self, uint32_t image_count, bool lit) {
    int index = 0;
    while (1U << index < image_count)
        index++;
    char log[SHADER_LOG_SIZE];
    if (!self->programs[lit][index])
        self->programs[lit][index] = open_program(1 << index, lit, log);
    glUseProgram(self->programs[lit][index]);
}

void set_blending(uint8_t mode) {
    const GLenum *factors = blend_factors[mode % DIO_COUNT(blend_factors)];
    glBlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
}

static void paint_batch(quad_painter *self, const quad_list *quads, const quad_batch *batch) {
    // A texture's own settings read mipmaps, which takes twice as long in software even where one level would do.
    GLuint sampler = batch->style.nearest ? self->nearest : batch->reduced ? 0 : self->linear;
    for (uint32_t i = 0; i < batch->image_count; i++)
        bind_texture(i, batch->images[i]->texture, sampler);
    if (is_lit_style(batch->style))
        bind_texture(LIGHT_UNIT, self->light, self->nearest);
    if (batch->style.effect)
        use_effect(quads, batch->style, sampler);
    else
        use_program(self, batch->image_count, is_lit_style(batch->style));
    set_blending(batch->style.blend);
    glDrawRangeElements(GL_TRIANGLES, batch->first * 4, (batch->first + batch->count) * 4 - 1,
                        (GLsizei)batch->count * INDICES_A_QUAD, GL_UNSIGNED_INT,
                        as_offset(batch->first * sizeof(uint32_t[INDICES_A_QUAD])));
}

uint32_t paint_quads(quad_painter *self, const quad_list *quads, const view *seen) {
    if (!quads->order.count)
        return 0;
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->corners);
    if (quads->order.count > self->capacity)
        grow_buffers(self, quads->order.count);
    // Giving up the old contents spares waiting until the last frame has been drawn from them.
    corner *mapped = glMapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(quads->order.count * sizeof(corner[4])),
                                      GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    if (!mapped)
        return 0;
    fill_batches(self, quads, seen, mapped);
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glEnable(GL_BLEND);
    for (uint32_t i = 0; i < self->batches.count; i++)
        paint_batch(self, quads, &self->batches.items[i]);
    return self->batches.count;
}
