// Arithmetic on points and directions in three dimensions.
#pragma once

#include <diorama/transform.h>

#include <math.h>

#define DIO_RADIANS_A_TURN 6.28318531F

static inline dio_vec3 dio_vec3_add(dio_vec3 a, dio_vec3 b) {
    return (dio_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline dio_vec3 dio_vec3_subtract(dio_vec3 a, dio_vec3 b) {
    return (dio_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline dio_vec3 dio_vec3_scale(dio_vec3 a, float factor) {
    return (dio_vec3){a.x * factor, a.y * factor, a.z * factor};
}

// The point that many steps from `start`.
static inline dio_vec3 dio_vec3_along(dio_vec3 start, dio_vec3 step, float count) {
    return dio_vec3_add(start, dio_vec3_scale(step, count));
}

static inline float dio_vec3_dot(dio_vec3 a, dio_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dio_vec3 dio_vec3_cross(dio_vec3 a, dio_vec3 b) {
    return (dio_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float dio_vec3_length(dio_vec3 a) {
    return sqrtf(dio_vec3_dot(a, a));
}

// Of length 1, or `otherwise` if it has no direction.
static inline dio_vec3 dio_vec3_unit(dio_vec3 a, dio_vec3 otherwise) {
    float length = dio_vec3_length(a);
    return isnormal(length) ? dio_vec3_scale(a, 1 / length) : otherwise;
}

// Columns 0 to 2 are the axes, and 3 is the position.
static inline dio_vec3 dio_matrix_column(const dio_matrix *matrix, int column) {
    return (dio_vec3){matrix->columns[column][0], matrix->columns[column][1], matrix->columns[column][2]};
}

static inline dio_matrix dio_matrix_of_columns(dio_vec3 x, dio_vec3 y, dio_vec3 z, dio_vec3 position) {
    return (dio_matrix){
        {{x.x, x.y, x.z, 0}, {y.x, y.y, y.z, 0}, {z.x, z.y, z.z, 0}, {position.x, position.y, position.z, 1}}};
}

static inline dio_vec3 dio_matrix_direction(const dio_matrix *matrix, dio_vec3 direction) {
    dio_vec3 sum = dio_vec3_scale(dio_matrix_column(matrix, 0), direction.x);
    sum = dio_vec3_along(sum, dio_matrix_column(matrix, 1), direction.y);
    return dio_vec3_along(sum, dio_matrix_column(matrix, 2), direction.z);
}

static inline dio_vec3 dio_matrix_point(const dio_matrix *matrix, dio_vec3 point) {
    return dio_vec3_add(dio_matrix_direction(matrix, point), dio_matrix_column(matrix, 3));
}

// The placement of what lies at `inner` within `outer`.
static inline dio_matrix dio_matrix_compose(const dio_matrix *outer, const dio_matrix *inner) {
    return dio_matrix_of_columns(dio_matrix_direction(outer, dio_matrix_column(inner, 0)),
                                 dio_matrix_direction(outer, dio_matrix_column(inner, 1)),
                                 dio_matrix_direction(outer, dio_matrix_column(inner, 2)),
                                 dio_matrix_point(outer, dio_matrix_column(inner, 3)));
}
