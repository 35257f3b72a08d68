// A body as physics keeps it: a cache of its components, and what a tick works out for it.
#pragma once

#include "../convex/forms.h"
#include "components.h"

typedef struct body body;

typedef struct piece {
    body *body;
    form local, placed;
    extent bounds;
    extent filed; // what the tree has, which is larger so that it seldom changes
    bool one_way; // as a supplied outline; its body may be too
} piece;

typedef DIO_ARRAY(piece) piece_array;

// A contact that was made during this tick.
typedef struct touch {
    body_contact contact;
    body *other;
    float speed; // at which they met
} touch;

// An entity's body or its trigger region; one that has both has two of these.
struct body {
    dio_entity entity;
    uint64_t rank;
    uint32_t index; // among the bodies
    dio_body_kind kind;
    bool is_character, one_way;
    bool stale;      // its components have changed
    bool present;    // it has one of them
    bool sound;      // their values make sense
    bool active;     // so does its place, and its pieces are in the tree
    bool blamed;     // its fault has been logged
    bool deep;       // it is in 3D
    unsigned stated; // the dimensions that its shapes speak for

    dio_shape shape; // these four are what the pieces were made from
    dio_vec3 offset;
    dio_list parts;
    bool hollow;
    bool has_meshes, must_split;
    dio_arena points;
    piece_array pieces;
    const char *shape_fault;
    dio_arena supplied_points;
    piece_array supplied;

    double friction, bounce;
    uint64_t layers, mask;

    affine placement;
    extent bounds;
    double thickness; // of the thickest piece

    // The rest lasts for one tick.
    double time_scale;
    bool asleep;
    bool restless; // a joint or a change nearby keeps it from sleeping
    bool warm;     // it has been through a substep
    bool turns;
    bool hurried;  // something may pass through it in this substep
    bool burdened; // in 2D, it touches one that is far heavier
    vec center;    // of mass
    vec velocity, spin;
    vec push, twist;     // more of both, for this substep alone, that take it out of an overlap
    double inverse_mass; // zero unless it is solved
    affine inertia;      // for a mass of 1
    vec gravity;
    double drag, spin_drag; // what a substep leaves
    vec travel;             // in this substep
    affine motion;          // takes its points from where the tick found them to where they are
    vec journey;            // of its origin in this tick
    dio_entity ground;      // of a character
    dio_list last_contacts;
    DIO_ARRAY(touch) touches;
    uint32_t iterated; // in 3D, its place among the bodies that are being solved
    cpBody flat;       // as Chipmunk has it
};

typedef DIO_ARRAY(body *) body_list;
typedef DIO_ARRAY(piece *) piece_list;

// It is dynamic, and its time passes.
static inline bool is_free(const body *of) {
    return of->kind == DIO_DYNAMIC_BODY && of->time_scale > 0;
}

static inline bool is_solved(const body *of) {
    return is_free(of) && !of->asleep;
}

static inline vec velocity_at(const body *of, vec point) {
    return plus(of->velocity, cross(of->spin, minus(point, of->center)));
}
