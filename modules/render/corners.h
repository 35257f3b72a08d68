// Quads as the vertex shader reads them. All four corners are worked out here, since a renderer in software spends
// more on starting an instance than on drawing a small sprite.
#pragma once

#include "view.h"

typedef struct corner {
    dio_vec2 position; // where the picture runs from -1 to 1
    dio_vec2 place;    // where the image runs from 0 to 1
    dio_vec4 limits;   // the least and the greatest place that may be read
    uint8_t color[4];
    uint16_t slot, level; // the image in its batch, and its mipmap in 256ths
} corner;

// Fills in the four corners of each entry from `first` to `end`, which all show one image in one style. `size` is the
// picture's in pixels. Returns whether any needs mipmaps.
bool write_corners(const quad_list *quads, uint32_t first, uint32_t end, const view *seen, dio_vec2 size, corner *into);
