// Convex shapes: cutting outlines into them, placing them, and measuring and sweeping between two.
#pragma once

#include <chipmunk/chipmunk_private.h>
#include <diorama/physics.h>
#include <diorama/transform.h>

enum { MOST_CORNERS = 16, MOST_OUTLINE_POINTS = 4096 };

// All that is within `radius` of a polygon, counter-clockwise. One point makes a circle, and two a capsule.
typedef struct convex {
    cpVect *points;
    int count;
    double radius;
} convex;

typedef DIO_ARRAY(convex) convex_list;

static inline cpVect flat(dio_vec3 vector) {
    return cpv(vector.x, vector.y);
}

// Adding zero turns -0 into 0, which not every format can tell apart.
static inline dio_vec3 deep(cpVect vector) {
    return (dio_vec3){(float)vector.x + 0.0F, (float)vector.y + 0.0F, 0};
}

static inline cpTransform flat_matrix(const dio_matrix *matrix) {
    const float(*columns)[4] = matrix->columns;
    return cpTransformNew(columns[0][0], columns[0][1], columns[1][0], columns[1][1], columns[3][0], columns[3][1]);
}

static inline cpVect origin_of(cpTransform placement) {
    return cpv(placement.tx, placement.ty);
}

// Negative for a mirror image.
static inline double area_scale(cpTransform placement) {
    return placement.a * placement.d - placement.b * placement.c;
}

// In radians. It is that of the y axis, so that flipping x, as a sprite that turns round does, leaves it alone.
static inline double angle_of(cpTransform placement) {
    return atan2(-placement.c, placement.d);
}

// shapes.c

// Both append to `parts`, with points in the arena, and return what is wrong, as in "has zero area", or null.
const char *split_shape(const dio_shape *shape, cpVect offset, dio_arena *arena, convex_list *parts);
const char *split_outline(const dio_vec2 *points, uint32_t count, cpVect offset, dio_arena *arena, convex_list *parts);
// How many points `placed` needs room for.
int room_to_place(const convex *local);
void place_convex(const convex *local, cpTransform placement, convex *placed);
// A polygon that has the shape's outline, or nearly if that is round; `room` may come to hold its points.
convex as_polygon(const convex *shape, cpVect room[MOST_CORNERS]);
cpBB bounds_of(const convex *shape);
// At least half the radius of the largest circle inside it, and at most that radius.
double thickness_of(const convex *shape);

// distance.c

typedef struct separation {
    double gap;    // negative for the depth of an overlap
    cpVect normal; // out of the obstacle
    cpVect point;  // on the obstacle
} separation;

typedef struct impact {
    double fraction; // of the travel
    double first_gap;
    separation at;
} impact;

// As if `mover` were shifted by `shift`.
separation measure(const convex *mover, cpVect shift, const convex *obstacle);
separation measure_point(cpVect point, const convex *obstacle);
// Finds where the gap falls to `clearance`, or to `slack` below what it is at first if that is less.
bool sweep(const convex *mover, cpVect shift, cpVect travel, const convex *obstacle, double clearance, double slack,
           impact *found);
cpBB swept_bounds(cpBB bounds, cpVect travel, double margin);
