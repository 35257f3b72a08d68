// The flat things of one frame, and the order in which they are drawn: by their scene's layer, then by their own, and
// within that as they were added.
#pragma once

#include "images.h"

#include <diorama/components.h>

// A parallelogram in the world.
typedef struct quad {
    dio_vec3 center, right, up; // the last two lead from the centre to the middle of an edge
    dio_vec4 region;            // of the image, in pixels from its top left: x, y, width, height
    uint8_t color[4];
} quad;

// Zero is the default for every member.
typedef struct quad_style {
    int32_t scene_layer;
    uint32_t effect; // in the list's `effects`, from 1
    uint8_t blend;   // a dio_blend_mode
    bool nearest;
    bool lit : 1, throws : 1; // lights act on it; it throws shadows
    bool triangle;            // the quad's three vectors are the corners of a triangle instead
} quad_style;

// What is blended in any other way is light or shade itself.
static inline bool is_lit_style(quad_style style) {
    return style.lit && style.blend == DIO_BLEND_NORMAL;
}

typedef struct quad_entry {
    int32_t layer;
    uint32_t index; // in `shapes`
    image *image;
    float coverage; // about how much of the picture it fills, where all is 1
    quad_style style;
} quad_entry;

typedef struct uniform_value {
    const char *name;
    GLint location; // in the program for flat quads
    GLenum type;
    float numbers[4];
    const image *image; // for a sampler
} uniform_value;

// A game's own shader, with the values that one entity gives it.
typedef struct quad_effect {
    GLuint program; // for flat quads
    struct own_shader *own;
    uint32_t first_uniform, uniform_count;
} quad_effect;

// Ready to use when zeroed.
typedef struct quad_list {
    DIO_ARRAY(quad) shapes;
    DIO_ARRAY(quad_entry) order, spare;
    quad_style style; // of those that are added next
    DIO_ARRAY(quad_effect) effects;
    DIO_ARRAY(uniform_value) uniforms;
} quad_list;

// Returns the quad for the caller to fill.
static inline quad *add_quad(quad_list *list, int32_t layer, image *shown, float coverage) {
    uint32_t index = list->shapes.count++;
    DIO_RESERVE(&list->shapes, list->shapes.count);
    DIO_PUSH(&list->order, (quad_entry){layer, index, shown, coverage, list->style});
    return &list->shapes.items[index];
}

void quads_sort(quad_list *list);
void quads_clear(quad_list *list);
void quads_free(quad_list *list);
