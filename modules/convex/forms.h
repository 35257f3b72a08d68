// Convex shapes, in 2D or in 3D alike. All that differs between the two kinds of geometry is behind these functions.
#pragma once

#include "flats.h"
#include "solids.h"

// The bounds within which doubles keep the solvers from their assertions.
#define FARTHEST 1e7
#define THINNEST 1e-7

typedef struct form {
    bool deep; // it is in 3D
    union {
        convex flat;
        solid solid;
    };
} form;

typedef DIO_ARRAY(form) form_list;

// A set of these is what a body's shapes say of it. A capsule says nothing.
enum { IN_2D = 1, IN_3D = 2 };

typedef struct splitting {
    bool deep;
    mesh_source meshes;
    dio_arena *arena;
    form_list forms;
} splitting;

typedef struct impact {
    double fraction; // of the travel
    double first_gap;
    separation at;
} impact;

unsigned dimensions_of_shape(const dio_shape *shape);
// Both append to the forms, and return what is wrong, as in "has zero area", or null.
const char *split_shape(splitting *work, const dio_shape *shape, const affine *placement);
const char *split_supplied(splitting *work, const dio_polygon *outline);
// One that has room for `local` however it is placed.
form form_to_place(const form *local, dio_arena *arena);
void place_form(const form *local, const affine *placement, form *placed);
form point_form(bool deep, vec point, dio_arena *arena);
// What is wrong with the place of something that has these bounds, or null.
const char *placement_fault(extent bounds);
extent bounds_of_form(const form *shape);
// At most the radius of the largest ball inside it, and seldom far less.
double thickness_of_form(const form *shape);
// How far it reaches along a unit vector.
double reach_of_form(const form *shape, vec direction);
bulk bulk_of_form(const form *shape);
// As if `mover` were shifted by `shift`.
separation measure(const form *mover, vec shift, const form *obstacle);
separation measure_point(vec point, const form *obstacle);
// Finds where the gap falls to `clearance`, or to `slack` below what it is at first if that is less.
bool sweep(const form *mover, vec shift, vec travel, const form *obstacle, double clearance, double slack,
           impact *found);
// Returns how many places there are at which the two are in contact. All have one normal.
int find_places(const form *one, const form *other, vec near, separation places[MOST_PLACES]);
