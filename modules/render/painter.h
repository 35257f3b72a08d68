// Drawing quads in batches. A batch holds several images, so sprites that take turns between a few, as a crowd of
// bodies and hats does, keep their order and still cost one call.
#pragma once

#include "view.h"

// Sixteen texture units are what OpenGL 3.3 promises. There is a program for each power of two up to that, because
// a renderer in software pays for every image that a program might read.
enum { PROGRAM_COUNT = 5, BATCH_IMAGES = 1 << (PROGRAM_COUNT - 1) };
// Lit quads read the light through the last unit.
enum { LIGHT_UNIT = BATCH_IMAGES - 1, LIT_BATCH_IMAGES = BATCH_IMAGES / 2 };

typedef struct quad_batch {
    uint32_t first, count;
    quad_style style;
    bool reduced; // it needs mipmaps
    uint32_t image_count;
    const image *images[BATCH_IMAGES];
} quad_batch;

typedef struct quad_painter {
    GLuint programs[2][PROGRAM_COUNT]; // unlit and lit; all but the first are made when they are needed
    GLuint light;                      // the picture that lit quads are multiplied by
    GLuint vertex_array, corners, indices;
    GLuint nearest, linear; // samplers
    uint32_t capacity;      // of the two buffers, in quads
    DIO_ARRAY(quad_batch) batches;
    uint64_t batch_number; // never repeats, so that an image can say which batch it is in
} quad_painter;

// The painter starts zeroed, and is to be closed even if this fails.
bool painter_open(quad_painter *self, dio_diagnostics *diagnostics);
void painter_close(quad_painter *self);
// Draws over what the viewport of the bound framebuffer holds. Returns the number of draw calls.
uint32_t paint_quads(quad_painter *self, const quad_list *quads, const view *seen);

// These serve for meshes too.
GLuint make_sampler(GLint filter);
void set_blending(uint8_t mode);
// `in_use` is a program that was made from the effect's shader.
void set_uniforms(const quad_list *quads, const quad_effect *effect, GLuint in_use, GLuint first_unit, GLuint sampler);
