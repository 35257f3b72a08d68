// Convex solids: making them from shapes, placing them, and measuring between two. ODE's own tests only tell of solids
// that overlap already, and cannot sweep or stretch one, so they would not do for characters, casts or fast bodies.
#pragma once

#include "space.h"

#include <diorama/models.h>
#include <diorama/physics.h>

enum { MOST_HULL_POINTS = 64, MOST_FACETS = 2 * MOST_HULL_POINTS };

// The sum of a hull, an oval and a ball. A sphere is one point with a radius, a capsule two, and a cylinder two with an
// oval of two axes. A ball that is stretched becomes an oval of three.
typedef struct solid {
    vec *points; // the hull's, and after them the oval's axes
    int count, axis_count;
    double radius;
    double thickness;
    const uint8_t *faces; // for each its count and its corners, counter-clockwise or mirrored, then a zero; or null
} solid;

typedef DIO_ARRAY(solid) solid_list;

// Where a shape's mesh comes from, and what is made of it.
typedef struct mesh_source {
    dio_models *models; // without these a mesh is nothing
    dio_entity entity;  // whose model an empty mesh stands for
    bool hollow;        // it is its triangles, rather than its hull
    bool used;
} mesh_source;

// solids.c

// Appends to `parts`, with points in the arena, and returns what is wrong, or null.
const char *split_solid(const dio_shape *shape, mesh_source *meshes, dio_arena *arena, solid_list *parts);
// How many points `placed` needs room for.
int room_for_solid(const solid *local);
void place_solid(const solid *local, const affine *placement, solid *placed);
// The point that lies furthest that way, without the radius.
vec farthest_of_core(const solid *shape, vec direction);
int farthest_corner(const solid *shape, vec direction);
extent bounds_of_solid(const solid *shape);
bulk bulk_of_solid(const solid *shape);

// meshes.c

#define NO_OWN_MODEL "is a mesh with nothing in it, and the entity has no model"

const char *split_mesh(const void *mesh, mesh_source *meshes, dio_arena *arena, solid_list *parts);

// edges.c

void trace_solid(const solid *shape, void (*line)(void *context, vec from, vec to), void *context);

// polytope.c

typedef vec support_function(const void *context, vec direction);

// A hull that grows towards the convex set whose furthest points `support` gives.
typedef struct polytope {
    support_function *support;
    const void *context;
    double tolerance;
    vec points[MOST_HULL_POINTS];
    struct facet {
        uint8_t corners[3];
        vec normal;
        double height; // of its plane above the origin
        vec farthest;  // of the set, along the normal
        double lack;   // how far that is above it; negative until it is known
    } facets[MOST_FACETS];
    int point_count, facet_count;
} polytope;

// Returns false if the set is flat, and then sets `normal` to one that it has no thickness along.
bool begin_polytope(polytope *hull, support_function *support, const void *context, vec *normal);
double lack_of(const polytope *hull, struct facet *facet);
// Returns false if there is no room, or rounding is in the way.
bool grow_polytope(polytope *hull, vec point);

// solid_distance.c

separation measure_solids(const solid *mover, vec shift, const solid *obstacle);

// solid_places.c

int find_solid_places(const solid *one, const solid *other, separation places[MOST_PLACES]);
