// Physics in two and in three dimensions. This folder has all that the two share; their geometry is in convex, and
// physics2d and physics3d each have a solver.
//
// No library keeps a world from one tick to the next. One would remember what no save can hold (the order of its pairs,
// cached impulses, a pending push out of overlap), so a loaded game would drift from one that went on. Here each tick
// is a function of the components alone: a body is a cache of them, all that the solver carries over is written back to
// them, and everything is visited in the order of dio_entity_rank.
//
// The solvers work in real time. A body whose time scale is s has s times its velocity and s squared times its gravity
// there, and one whose time stands still is immovable.
#pragma once

#include "body.h"

#include <diorama/module.h>
#include <diorama/query.h>

enum { SUBSTEPS = 2, MOST_LAYERS = 64 };

// The components that bodies are made from. The first four are in the order of dio_body_kind.
enum { CHARACTER = DIO_TRIGGER_REGION + 1, JOINTS, WATCHED_COUNT };

#define TICK_SECONDS (1.0 / DIO_TICKS_PER_SECOND)
#define SUBSTEP_SECONDS (TICK_SECONDS / SUBSTEPS)
// Bodies may sink this far into each other before they are pushed apart.
#define ALLOWED_DEPTH 0.002
#define FASTEST 1e6
#define LARGEST_NUMBER 1e15

typedef struct physics {
    dio_game *game;
    dio_world *world;
    dio_physics_service service;
    const dio_component *watched[WATCHED_COUNT], *transform, *gravity;
    dio_observer *changes[WATCHED_COUNT];
    dio_observer *model_changes; // null until a body has a mesh
    const dio_type *shape_type, *parts_type, *event_type, *contacts_type, *entities_type;

    body_list bodies;       // by rank
    dio_table by_entity[2]; // bodies, then regions
    bool any_stale;
    unsigned stated;            // by all bodies together
    dio_table mixed_scenes;     // that have had their warning
    uint64_t transform_version; // that the bodies are placed for
    uint64_t reload_count;      // that their meshes are from
    dio_dictionary layer_names;
    cpSpatialIndex *trees[2], *tree_partners[2]; // in 2D, then in 3D
    uint32_t newly_filed[2];                     // how often, since each was balanced

    body_list movers; // the active dynamic and kinematic bodies, in this tick
    uint32_t sleepers;
    DIO_ARRAY(struct manifold) manifolds;
    DIO_ARRAY(struct tie) ties;
    dio_table tied_pairs; // that do not collide
    DIO_ARRAY(uint64_t) tied_keys;
    piece_list nearby; // what find_pieces last found
    DIO_ARRAY(dio_hit) hits;

    // These are kept only for their memory, so that a steady tick allocates nothing.
    piece_list unfiled;
    body_list wakers;
    form_list probe_forms[2];
    DIO_ARRAY(dio_entity) entities;
    DIO_ARRAY(struct flat_contact) flat_contacts;
    DIO_ARRAY(struct iterated_body) iterated_bodies;
    DIO_ARRAY(struct iterated_contact) iterated_contacts;
    dio_arena scratch;
    struct ode *ode; // null until it is needed
} physics;

static inline body *find_body(const physics *self, dio_entity entity, bool region) {
    const dio_slot *slot = dio_table_find(&self->by_entity[region], entity);
    return slot ? slot->pointer : NULL;
}

// An impulse as a component keeps it.
static inline float storable(double impulse) {
    return fabs(impulse) < LARGEST_NUMBER ? (float)impulse + 0.0F : 0;
}
