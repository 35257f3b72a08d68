// Vectors, matrices and quaternions as models need them. Every matrix here is affine.
#pragma once

#include <diorama/models.h>
#include <diorama/vectors.h>

#define IDENTITY ((dio_matrix){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}})

// Where a node is within its parent.
typedef struct node_pose {
    dio_vec4 position, rotation, scale; // the rotation is a quaternion, and the others' w is unused
} node_pose;

// `one` and `factor` times `other`.
static inline dio_vec4 plus4(dio_vec4 one, dio_vec4 other, float factor) {
    return (dio_vec4){one.x + other.x * factor, one.y + other.y * factor, one.z + other.z * factor,
                      one.w + other.w * factor};
}

static inline float dot4(dio_vec4 one, dio_vec4 other) {
    return one.x * other.x + one.y * other.y + one.z * other.z + one.w * other.w;
}

// The C library's minimum and maximum are calls, for the sake of NaN, and posing a skin takes hundreds.
static inline float lesser(float one, float other) {
    return one < other ? one : other;
}

static inline float greater(float one, float other) {
    return one > other ? one : other;
}

// Joining anything to this gives that thing.
#define NO_BOUNDS ((dio_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline dio_bounds join_bounds(dio_bounds a, dio_bounds b) {
    return (dio_bounds){{lesser(a.least.x, b.least.x), lesser(a.least.y, b.least.y), lesser(a.least.z, b.least.z)},
                        {greater(a.most.x, b.most.x), greater(a.most.y, b.most.y), greater(a.most.z, b.most.z)}};
}

bool are_finite(const void *floats, size_t bytes);
dio_matrix matrix_product(dio_matrix outer, dio_matrix inner);
dio_matrix matrix_of_pose(node_pose pose);
// Shear is lost.
node_pose pose_of_matrix(dio_matrix matrix);
// Takes the shorter way round.
dio_vec4 turn_between(dio_vec4 from, dio_vec4 to, float share);
// How the matrix turns things, as a transform says it.
dio_vec3 rotation_of_matrix(const dio_matrix *matrix);
