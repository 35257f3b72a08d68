// The lights of one frame, placed in the world and with linear colours.
#pragma once

#include "../colors/linear.h"

#include <diorama/lights.h>
#include <diorama/models.h>
#include <diorama/vectors.h>
#include <diorama/view.h>

#include <epoxy/gl.h>

// A point, spot or directional light.
typedef struct lamp {
    dio_light_kind kind;
    dio_vec3 position, color;
    dio_vec3 direction, flat_direction; // in 3D and among sprites; the second may be zero
    float radius, angle, softness;
    bool casts;
    dio_shadow_caster caster;
    uint64_t rank;
    // For the picture that is being drawn.
    float distance;   // from the eye
    uint32_t shadow;  // from 1: its first matrix, or its row of the flat shadows
    float texel;      // of its shadow, at a distance of 1; in a flat view, one over the shadow's reach
    float shadow_end; // of a directional light, in front of the eye
} lamp;

// A `light-map` or a `shadow-map`: all that lies within `rounding` of a polygon.
typedef struct light_patch {
    dio_matrix placement;
    const dio_vec2 *corners;
    uint32_t corner_count;
    float rounding, softness, depth;
    dio_vec4 effect; // the light that it adds, and the share that it takes
} light_patch;

// Ready to use when zeroed.
typedef struct lighting {
    DIO_ARRAY(lamp) lamps;
    DIO_ARRAY(light_patch) patches;
    dio_vec3 above, below; // ambient light in 3D
    dio_vec3 flat_ambient;
    bool has_sources;    // shining or not; without any, models have a light of their own
    bool lights_sprites; // there is a light or a map
    float shadow_reach;  // how far outside a flat view a thing may lie and yet throw a shadow into it
} lighting;

// The uniforms of scene.glsl.
typedef struct scene_block {
    dio_matrix cascades[3];
    float cascade_ends[4], cascade_texels[4];
    dio_vec4 eye, depth, above, below, sun_way, sun_color, fog_color, fog_range;
} scene_block;

// What the shaders read the lights from. Ready to use when zeroed.
typedef struct light_lists {
    GLuint buffer, texture, block;
    DIO_ARRAY(lamp) chosen;        // those that reach into the view, nearest first
    DIO_ARRAY(dio_matrix) shadows; // from the world to the atlas
    DIO_ARRAY(dio_vec4) texels;
    DIO_ARRAY(struct listing) listings;
} light_lists;

// The six planes round a view. Each is positive inside.
typedef struct frustum {
    dio_vec4 planes[6];
} frustum;

frustum frustum_of(const dio_matrix *to_clip);
bool may_be_in_frustum(const frustum *self, const dio_bounds *bounds);

// Fills `chosen`, and empties `shadows`. A flat view's lamps are laid into its plane.
void choose_lamps(light_lists *self, const lighting *lights, const dio_matrix *to_clip, dio_vec3 eye, bool flat);
// Hands the chosen lamps and the patches to the shaders. Returns the features that those need.
uint32_t upload_lights(light_lists *self, const lighting *lights, const dio_matrix *to_clip, const scene_block *scene,
                       bool flat);
void free_light_lists(light_lists *self);

static inline dio_vec4 with_w(dio_vec3 vector, float w) {
    return (dio_vec4){vector.x, vector.y, vector.z, w};
}

static inline dio_vec4 row_of(const dio_matrix *matrix, int row) {
    return (dio_vec4){matrix->columns[0][row], matrix->columns[1][row], matrix->columns[2][row],
                      matrix->columns[3][row]};
}

static inline dio_vec3 linear_of(dio_color color) {
    return (dio_vec3){linear_channel(color.r), linear_channel(color.g), linear_channel(color.b)};
}
