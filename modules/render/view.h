// How quads are seen.
#pragma once

#include "quads.h"

#include <diorama/transform.h>

#include <math.h>

typedef struct view {
    dio_matrix to_clip; // from the world to where the picture runs from -1 to 1
    dio_color background;
    bool snaps; // each quad is moved so that it starts at the edge of a pixel
} view;

static inline dio_vec2 project_offset(const view *seen, dio_vec3 offset) {
    const float(*m)[4] = seen->to_clip.columns;
    return (dio_vec2){m[0][0] * offset.x + m[1][0] * offset.y + m[2][0] * offset.z,
                      m[0][1] * offset.x + m[1][1] * offset.y + m[2][1] * offset.z};
}

static inline dio_vec2 project_point(const view *seen, dio_vec3 point) {
    dio_vec2 offset = project_offset(seen, point);
    return (dio_vec2){offset.x + seen->to_clip.columns[3][0], offset.y + seen->to_clip.columns[3][1]};
}

// About how much of the picture the quad fills. It is not above zero if the quad is outside, or is not a number.
static inline float coverage_of(const view *seen, const quad *shape) {
    dio_vec2 center = project_point(seen, shape->center);
    dio_vec2 right = project_offset(seen, shape->right), up = project_offset(seen, shape->up);
    dio_vec2 reach = {fabsf(right.x) + fabsf(up.x), fabsf(right.y) + fabsf(up.y)};
    return fabsf(center.x) - reach.x < 1 && fabsf(center.y) - reach.y < 1 ? reach.x * reach.y : 0;
}
