// The ground as one size of walker meets it.
//
// The areas' edges are cut where they meet, and each piece that shows is a wall, where the ground ends, or a seam,
// where its cost or its slope changes. The rim runs beside the walls, as far from them as the walker must keep. A taut
// path bends only at the rim's corners, on seams and at links, so those are the nodes of a graph, whose edges are the
// straight walks between them. Floors above each other share the one plane: a walk keeps track of its height, and a
// wall only stops what is at its own.
//
// All of it follows from the features and the walker alone, so what has been asked before changes no answer.
#pragma once

#include "survey.h"

// Even a walker with no size keeps this far from walls, so that no walk grazes one.
#define LEAST_RADIUS (4 * SEAL)
// A point that is this near to a place to stand counts as one.
#define NEAR_ENOUGH (3 * LEAST_RADIUS)

// A place on an area.
typedef struct spot {
    flat at;
    double height;
    const feature *area;
} spot;

typedef DIO_ARRAY(spot) spot_list;

// The heights of the feet that a wall stops.
typedef struct height_range {
    double low, high;
} height_range;

// A seam with a cheaper area on its left.
typedef struct verge {
    segment line;
    const feature *area;
} verge;

typedef struct nav_edge {
    uint32_t to;
    double cost;         // below zero until the walk has been tried, and infinite if it is blocked
    const feature *link; // or null
} nav_edge;

typedef enum node_kind { CORNER, ON_SEAM, LINK_END } node_kind;

typedef struct nav_node {
    spot place;
    node_kind kind;
    flat in, out;  // the ways in which the rim or the seam comes and goes
    bool explored; // until then its only edge is a link
    DIO_ARRAY(nav_edge) edges;
} nav_node;

// Where a link leads.
typedef struct passage {
    uint64_t from, to;
} passage;

// What tells places that no path can join; see regions.c. It is worked out when a search first fails or runs long.
typedef struct regions {
    uint32_t *storeys; // for each area, itself or another of its storey
    nav_tree lines;    // of the barriers
    DIO_ARRAY(struct barrier) barriers;
    DIO_ARRAY(struct half_join) halves;
    DIO_ARRAY(passage) passages;
    double right; // an x beyond them all
} regions;

typedef struct ground {
    dio_walking_plane plane;
    double radius, step, height;
    DIO_ARRAY(uint32_t) chosen;  // the indices that the features have in the survey
    uint64_t survey_version;     // in which they have those
    DIO_ARRAY(feature) features; // areas first, then obstacles, then links
    flat *points;
    uint32_t area_count, obstacle_count;
    nav_tree areas, obstacles; // of their boxes
    nav_tree walls;            // with the ground on their left
    DIO_ARRAY(height_range) wall_heights;
    nav_tree seams;
    nav_tree slopes; // the boxes of ramps and of steps, away from which no height changes
    DIO_ARRAY(verge) verges;
    DIO_ARRAY(segment) rim; // no two cross
    DIO_ARRAY(nav_node) nodes;
    regions regions;
    double least_cost, spacing; // of any area; of the nodes on seams
    // Room to work in.
    spot_list surfaces, legs;
    nav_shares cuts;
} ground;

// ground.c

// Takes over `chosen`. The rest is filled in from the survey.
void nav_build_ground(ground *self, const feature_list *found);
// Whether these features of the survey are just those that it was built from.
bool nav_is_built_from(const ground *self, const feature_list *found, const uint32_t *chosen, uint32_t count);
void nav_free_ground(ground *self);
bool nav_contains(const ground *self, const feature *outline, flat point);
// Fills `into` with the floors at the point that no other hides, from the top down.
void nav_surfaces_at(const ground *self, flat point, spot_list *into);
// The one whose height at `judged` is nearest to this, if it is within a step; otherwise null.
const spot *nav_within_step(const ground *self, const spot_list *surfaces, flat judged, double height);
bool nav_can_stand(const ground *self, spot place);
// The cost of walking straight, or infinity. Leaves in `legs` the spot at which each area on the way is entered.
double nav_walk(ground *self, spot from, spot to);

static inline bool lie_flush(const feature *one, const feature *other) {
    return fabs(one->base - other->base) <= SEAL && apart(one->slope, other->slope) <= SEAL;
}

// borders.c

void nav_find_borders(ground *self);

// rim.c

void nav_lay_rim(ground *self);

// The places to stand within reach of a point, nearest first: the best of each piece of the rim, and the point itself.
typedef struct nearest_spots {
    ground *on;
    spot wanted;
    double reach;
    nav_heap heap;
    spot_list found;
    spot place; // these two are set by nav_next_nearest
    double distance;
} nearest_spots;

nearest_spots nav_begin_nearest(ground *self, flat point, double height, double reach);
bool nav_next_nearest(nearest_spots *search);
void nav_end_nearest(nearest_spots *search);
// Only the first of those. Returns its distance, or infinity.
double nav_nearest(ground *self, flat point, double height, double reach, spot *place);

// regions.c

static inline bool nav_has_regions(const ground *self) {
    return self->regions.storeys;
}

// The regions that a path from here might come to, by links too. The caller frees the table.
dio_table nav_regions_from(ground *self, spot start);
bool nav_lies_in(const ground *self, const dio_table *open, spot place);
void nav_free_regions(regions *self);

// search.c

typedef struct path_stop {
    spot place;
    const feature *link; // by which it is reached, or null
    flat slide;          // the way in which it may be moved, if it is on a seam
} path_stop;

typedef struct nav_path {
    DIO_ARRAY(path_stop) stops;
    double cost;
    bool reached;
} nav_path;

// The caller frees the stops.
nav_path nav_search(ground *self, spot start, flat goal, double goal_height);
