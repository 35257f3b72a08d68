// From shapes to pieces.
#pragma once

#include "physics.h"

#define SHAPES_IN_3D "those in 3D are a box of three numbers, sphere, cylinder, ramp and mesh"

// The fields of a body or a region that say what its shapes are.
typedef struct shaping {
    const dio_shape *shape;
    dio_vec3 offset;
    dio_list parts;
} shaping;

shaping shaping_of(dio_body_kind kind, const void *value);
unsigned dimensions_of(shaping shapes);
const char *split_shapes(splitting *work, shaping shapes);
// Makes the body's pieces anew, unless they were made from just these.
void shape_body(physics *self, body *of, shaping shapes);
// Marks the bodies whose meshes may have changed.
void watch_meshes(physics *self);
void set_dimension(physics *self, body *of, bool deep);
// Puts each body in 2D or in 3D.
void choose_dimensions(physics *self);
