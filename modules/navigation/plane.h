// Geometry in the plane in which one walks, and a tree of boxes to find things in it.
#pragma once

#include <diorama/containers.h>

#include <math.h>

#define NAV_NONE UINT32_MAX

typedef struct flat {
    double x, y;
} flat;

typedef struct segment {
    flat from, to;
} segment;

static inline flat toward(flat from, flat to) {
    return (flat){to.x - from.x, to.y - from.y};
}

static inline flat moved(flat from, flat way, double times) {
    return (flat){from.x + way.x * times, from.y + way.y * times};
}

static inline double dot(flat one, flat other) {
    return one.x * other.x + one.y * other.y;
}

// Positive if `other` points to the left of `one`.
static inline double cross(flat one, flat other) {
    return one.x * other.y - one.y * other.x;
}

static inline flat left_of(flat way) {
    return (flat){-way.y, way.x};
}

static inline double apart(flat one, flat other) {
    flat way = toward(one, other);
    return sqrt(dot(way, way));
}

static inline flat direction_of(segment line) {
    return moved((flat){0}, toward(line.from, line.to), 1 / apart(line.from, line.to));
}

// A share runs from 0 at the start of a segment to 1 at its end.
static inline flat point_at(segment line, double share) {
    return moved(line.from, toward(line.from, line.to), share);
}

static inline double nearest_share(segment line, flat point) {
    flat way = toward(line.from, line.to);
    double along = dot(toward(line.from, point), way), whole = dot(way, way);
    return along <= 0 ? 0 : along >= whole ? 1 : along / whole;
}

static inline double distance_to(segment line, flat point) {
    return apart(point_at(line, nearest_share(line, point)), point);
}

// Whether they cross, and at which share of `line`. Parallel ones never do.
static inline bool crosses(segment line, segment other, double *share) {
    flat way = toward(line.from, line.to), across = toward(other.from, other.to), gap = toward(line.from, other.from);
    double whole = cross(way, across);
    if (whole == 0)
        return false;
    double on_other = cross(gap, way) / whole;
    *share = cross(gap, across) / whole;
    return *share >= 0 && *share <= 1 && on_other >= 0 && on_other <= 1;
}

// Twice the area; positive if it winds counter-clockwise.
double nav_winding(const flat *points, uint32_t count);
// Reorders the points so that their convex hull comes first, and returns its size.
uint32_t nav_hull(flat *points, uint32_t count);

// Ready to use when zeroed: add segments, whose boxes are the items, and then build it.
typedef struct nav_tree {
    DIO_ARRAY(segment) items;
    DIO_ARRAY(struct nav_branch) branches;
} nav_tree;

typedef struct nav_cursor {
    const nav_tree *tree;
    flat middle, half;
    double reach;
    uint32_t next, item;
} nav_cursor;

void nav_build_tree(nav_tree *tree);
void nav_free_tree(nav_tree *tree);
// Each call of nav_next sets `item` to another whose box may be within reach of the line.
nav_cursor nav_near(const nav_tree *tree, segment line, double reach);
bool nav_next(nav_cursor *cursor);

typedef DIO_ARRAY(double) nav_shares;

// Adds the shares at which the tree's segments cross the line, or end within reach of it.
void nav_add_cuts(const nav_tree *tree, segment line, double reach, nav_shares *cuts);
// Adds the line's two ends, and sorts them all.
void nav_sort_cuts(nav_shares *cuts);

// Gives the least key first, and of equal ones the least index.
typedef struct nav_entry {
    double key;
    uint32_t index;
} nav_entry;

typedef DIO_ARRAY(nav_entry) nav_heap;

void nav_push(nav_heap *heap, double key, uint32_t index);
nav_entry nav_pop(nav_heap *heap);
