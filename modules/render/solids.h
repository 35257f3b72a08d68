// The things of one frame that have depth: the pieces of models, and the quads that stand among them.
#pragma once

#include "lighting.h"
#include "meshes.h"
#include "quads.h"

// As solid.vert reads it.
typedef struct instance {
    dio_vec4 rows[3];
    dio_color color; // linear
    dio_vec4 region; // of the textures: where it starts, and its size
    float first_joint;
} instance;

// What the instances of one draw call share.
typedef struct look {
    const dio_mesh *mesh;
    const dio_material *material; // null for a quad
    const image *images[DIO_TEXTURE_ROLES];
    quad_style style;
    uint32_t features;
    bool blended, mirrored;
} look;

typedef struct solid {
    instance drawn;
    dio_bounds bounds; // in the world
    uint32_t look;
    bool throws;
    // What is blended is drawn from far to near, and then by layer.
    float distance;
    int32_t layer;
} solid;

// Ready to use when zeroed.
typedef struct solid_list {
    DIO_ARRAY(solid) all;
    DIO_ARRAY(look) looks;
    dio_table look_numbers;
    DIO_ARRAY(dio_vec4) joints; // three rows for each
    quad_list standing;         // these join the rest before it is painted; it also holds the effects of all
    bool has_throwers, has_sky;
} solid_list;

// Turns the standing quads into solids.
void stand_quads(solid_list *self, const dio_view *seen);
void solids_clear(solid_list *self);
void solids_free(solid_list *self);
