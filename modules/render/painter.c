#include "painter.h"

#include "shader.h"

#include <stdio.h>
#include <stdlib.h>

extern const char quad_vertex_shader[], quad_fragment_shader[];

// From about this much of the picture, choosing an image at every pixel costs more than a draw call does.
#define LARGE_COVERAGE 0.02F

typedef struct quad_run {
    image *image;
    uint32_t end;
    bool large; // it gets a batch to itself
} quad_run;

// In the order of their locations in quad.vert.
static const struct {
    GLint count;
    GLenum type;
    size_t offset;
} attributes[] = {
    {3, GL_FLOAT, offsetof(quad, centre)},
    {3, GL_FLOAT, offsetof(quad, right)},
    {3, GL_FLOAT, offsetof(quad, up)},
    {4, GL_FLOAT, offsetof(quad, region)},
    {4, GL_UNSIGNED_BYTE, offsetof(quad, color)},
    {1, GL_UNSIGNED_INT, offsetof(quad, slot)},
};

static bool open_program(quad_program *program, int image_count, dio_diagnostics *diagnostics) {
    char definitions[DIO_MAX_NAME];
    snprintf(definitions, sizeof definitions, "#define IMAGE_COUNT %d", image_count);
    if (!(program->name = make_program(definitions, quad_vertex_shader, quad_fragment_shader, diagnostics)))
        return false;
    program->to_clip = glGetUniformLocation(program->name, "to_clip");
    program->image_sizes = glGetUniformLocation(program->name, "image_sizes");
    GLint units[BATCH_IMAGES];
    for (int i = 0; i < image_count; i++)
        units[i] = i;
    glUseProgram(program->name);
    glUniform1iv(glGetUniformLocation(program->name, "images"), image_count, units);
    return true;
}

bool painter_open(quad_painter *self, dio_diagnostics *diagnostics) {
    glGenBuffers(1, &self->buffer);
    glGenVertexArrays(1, &self->vertex_array);
    glBindVertexArray(self->vertex_array);
    for (GLuint i = 0; i < DIO_COUNT(attributes); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
    }
    for (int i = 0; i < PROGRAM_COUNT; i++)
        if (!open_program(&self->programs[i], 1 << i, diagnostics))
            return false;
    return true;
}

void painter_close(quad_painter *self) {
    for (int i = 0; i < PROGRAM_COUNT; i++)
        glDeleteProgram(self->programs[i].name);
    glDeleteVertexArrays(1, &self->vertex_array);
    glDeleteBuffers(1, &self->buffer);
    free(self->batches.items);
}

static quad_batch *begin_batch(quad_painter *self, uint32_t first) {
    self->batch_number++;
    DIO_PUSH(&self->batches, (quad_batch){.first = first});
    return &self->batches.items[self->batches.count - 1];
}

// The quads from `first` on that show the same image.
static quad_run find_run(const quad_list *quads, uint32_t first) {
    const quad_entry *order = quads->order.items;
    quad_run run = {.image = order[first].image, .end = first};
    float coverage = 0;
    for (; run.end < quads->order.count && order[run.end].image == run.image; run.end++)
        coverage += order[run.end].coverage;
    run.large = coverage >= LARGE_COVERAGE;
    return run;
}

// Copies the quads in their order, and cuts that into batches.
static void fill_batches(quad_painter *self, const quad_list *quads, quad *into) {
    quad_batch *batch = NULL;
    for (uint32_t i = 0; i < quads->order.count;) {
        quad_run run = find_run(quads, i);
        if (!batch || run.large || (run.image->batch != self->batch_number && batch->image_count == BATCH_IMAGES))
            batch = begin_batch(self, i);
        if (run.image->batch != self->batch_number) {
            run.image->batch = self->batch_number;
            run.image->slot = (uint8_t)batch->image_count;
            batch->images[batch->image_count++] = run.image;
        }
        for (; i < run.end; i++) {
            into[i] = quads->shapes.items[quads->order.items[i].index];
            into[i].slot = run.image->slot;
        }
        batch->count = i - batch->first;
        batch = run.large ? NULL : batch;
    }
}

static void paint_batch(const quad_painter *self, const quad_batch *batch, const view *seen) {
    const quad_program *program = self->programs;
    for (uint32_t room = 1; room < batch->image_count; room *= 2)
        program++;
    dio_vec2 sizes[BATCH_IMAGES];
    for (uint32_t i = 0; i < batch->image_count; i++) {
        sizes[i] = batch->images[i]->size;
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_2D, batch->images[i]->texture);
    }
    glUseProgram(program->name);
    glUniformMatrix4fv(program->to_clip, 1, GL_FALSE, seen->to_clip.columns[0]);
    glUniform2fv(program->image_sizes, (GLsizei)batch->image_count, (const float *)sizes);
    // OpenGL 3.3 cannot start a draw at a given instance, so the attributes start there instead.
    for (GLuint i = 0; i < DIO_COUNT(attributes); i++)
        glVertexAttribPointer(i, attributes[i].count, attributes[i].type, attributes[i].type == GL_UNSIGNED_BYTE,
                              // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
                              sizeof(quad), (const void *)(batch->first * sizeof(quad) + attributes[i].offset));
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
}

uint32_t paint_quads(quad_painter *self, const quad_list *quads, const view *seen) {
    if (!quads->order.count)
        return 0;
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    // New storage each frame spares waiting until the last frame has been drawn from the old.
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(quads->order.count * sizeof(quad)), NULL, GL_STREAM_DRAW);
    quad *mapped = glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY);
    if (!mapped)
        return 0;
    self->batches.count = 0;
    fill_batches(self, quads, mapped);
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (uint32_t i = 0; i < self->batches.count; i++)
        paint_batch(self, &self->batches.items[i], seen);
    return self->batches.count;
}
