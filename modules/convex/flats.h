// Convex shapes in the plane: cutting outlines into them, placing them, and measuring between two.
#pragma once

#include "space.h"

#include <chipmunk/chipmunk_private.h>
#include <diorama/physics.h>

enum { MOST_CORNERS = 16, MOST_OUTLINE_POINTS = 4096 };

// All that is within `radius` of a polygon, counter-clockwise. One point makes a circle, and two a capsule.
typedef struct convex {
    cpVect *points;
    int count;
    double radius;
} convex;

typedef DIO_ARRAY(convex) convex_list;

static inline cpVect flat(vec vector) {
    return cpv(vector.x, vector.y);
}

static inline vec raised(cpVect vector) {
    return (vec){vector.x, vector.y, 0};
}

// flats.c

// Both append to `parts`, with points in the arena, and return what is wrong, as in "has zero area", or null.
const char *split_flat(const dio_shape *shape, dio_arena *arena, convex_list *parts);
const char *split_outline(const dio_vec2 *points, uint32_t count, dio_arena *arena, convex_list *parts);
// How many points `placed` needs room for.
int room_to_place(const convex *local);
void place_convex(const convex *local, const affine *placement, convex *placed);
// A polygon that has the shape's outline, or nearly if that is round; `room` may come to hold its points.
convex as_polygon(const convex *shape, cpVect room[MOST_CORNERS]);
extent bounds_of_convex(const convex *shape);
// At least half the radius of the largest circle inside it, and at most that radius.
double thickness_of(const convex *shape);
// Only the sum of its spread's diagonal counts in the plane, and only that is right.
bulk bulk_of_convex(const convex *shape);

// flat_distance.c

separation measure_flats(const convex *mover, cpVect shift, const convex *obstacle);

// flat_places.c

// The work is done as seen from `near`, for its precision.
int find_flat_places(const convex *one, const convex *other, cpVect near, separation places[MOST_PLACES]);
