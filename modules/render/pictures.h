// Images that are drawn into, each kept for an entity for as long as every frame asks for it.
#pragma once

#include "solids.h"
#include "target.h"

typedef struct own_picture {
    image image;
    GLuint framebuffer;
    dio_entity entity;
    bool wanted;     // in this frame
    quad_list quads; // that are to go into it
    // A canvas's: how many figures it holds, and their hash.
    uint32_t figure_count;
    uint64_t hash;
    // One with depth is drawn from the first into the second, and then copied.
    solid_list solids;
    render_target in_depth;
} own_picture;

// Ready to use when zeroed.
typedef struct picture_cache {
    DIO_ARRAY(own_picture *) all;
    dio_table by_entity;
} picture_cache;

// The size is cut to what the driver takes. A picture that is new, or changes its size, holds no figures.
DIO_NEVER_NULL own_picture *find_picture(picture_cache *self, dio_entity entity, int32_t width, int32_t height);
// The same with one floating-point number for each pixel, and no filtering.
DIO_NEVER_NULL own_picture *find_fine_picture(picture_cache *self, dio_entity entity, int32_t width, int32_t height);
// Makes it what is drawn into.
void begin_picture(const own_picture *picture, bool clear);
// Frees those that were not asked for since the last call.
void sweep_pictures(picture_cache *self);
// Leaves the cache ready to use again.
void free_pictures(picture_cache *self);
