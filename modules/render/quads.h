// The flat things of one frame, and the order in which they are drawn: by layer, and within one as they were added.
#pragma once

#include "images.h"

// A parallelogram in the world, as the vertex shader reads it.
typedef struct quad {
    dio_vec3 centre, right, up; // the last two lead from the centre to the middle of an edge
    dio_vec4 region;            // of the image, in pixels from its top left: x, y, width, height
    uint8_t color[4];
    uint32_t slot; // which of its batch's images it shows; the painter fills this in
} quad;

typedef struct quad_entry {
    int32_t layer;
    uint32_t index; // in `shapes`
    image *image;
    float coverage; // about how much of the picture it fills, where all is 1
} quad_entry;

// Ready to use when zeroed.
typedef struct quad_list {
    DIO_ARRAY(quad) shapes;
    DIO_ARRAY(quad_entry) order, spare;
} quad_list;

// Returns the quad for the caller to fill.
static inline quad *add_quad(quad_list *list, int32_t layer, image *shown, float coverage) {
    uint32_t index = list->shapes.count++;
    DIO_RESERVE(&list->shapes, list->shapes.count);
    DIO_PUSH(&list->order, (quad_entry){layer, index, shown, coverage});
    return &list->shapes.items[index];
}

void quads_sort(quad_list *list);
void quads_clear(quad_list *list);
void quads_free(quad_list *list);
