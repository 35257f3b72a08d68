// The service "physics": asking where bodies are, pushing them, and giving them outlines from code. All else is done
// through components. Places and directions are in the world unless said otherwise, and bodies in 2D ignore z.
#pragma once

#include <diorama/game.h>

DIO_BEGIN_API

typedef enum dio_shape_form {
    DIO_NO_SHAPE,
    DIO_BOX,
    DIO_CIRCLE,
    DIO_TRIANGLE,
    DIO_POLYGON,
    DIO_CAPSULE,
    DIO_SPHERE,
    DIO_CYLINDER,
    DIO_RAMP,
    DIO_MESH
} dio_shape_form;

// A value of the type `shape`.
typedef struct dio_shape {
    int32_t form; // a dio_shape_form, which says which of the others counts
    dio_vec2 box; // width and height
    struct {
        bool present; // and then the box is in 3D
        float value;
    } box_depth;
    float circle; // radius
    dio_list triangle;
    struct {
        dio_list vertices;
        dio_string ref;
    } polygon;
    struct {
        float radius, height;
    } capsule;
    float sphere; // radius
    struct {
        float radius, height;
    } cylinder;
    dio_vec3 ramp;
    uint64_t mesh[17]; // a value of the type `mesh`, for dio_model_of_mesh
} dio_shape;

// A value of the type `body-part`.
typedef struct dio_body_part {
    dio_shape shape;
    dio_vec3 offset, rotation, scale;
} dio_body_part;

// The first three are the values of the type `body-kind`.
typedef enum dio_body_kind { DIO_DYNAMIC_BODY, DIO_KINEMATIC_BODY, DIO_STATIC_BODY, DIO_TRIGGER_REGION } dio_body_kind;

// A closed polygon, wound either way. It may be concave.
typedef struct dio_polygon {
    const dio_vec2 *points;
    uint32_t count;
    bool one_way; // it only holds what comes from above
} dio_polygon;

typedef void dio_polygon_visitor(void *context, dio_entity entity, dio_body_kind kind, const dio_polygon *outline);

typedef void dio_edge_visitor(void *context, dio_entity entity, dio_body_kind kind, dio_vec3 from, dio_vec3 to);

// What a query looks with. Zero is the default for every member.
typedef struct dio_probe {
    const dio_shape *shape; // null is a point, so that a cast of it is a ray
    dio_vec3 position, rotation;
    const char *const *mask; // as a body's
    uint32_t mask_count;
    const dio_entity *ignored;
    uint32_t ignored_count;
    bool regions; // trigger regions are found too
} dio_probe;

typedef struct dio_hit {
    dio_entity entity;
    dio_vec3 point, normal; // on its surface, and out of it
    float distance;         // that the probe travelled; for an overlap, minus the depth
} dio_hit;

// One for each entity. They last until the next query.
typedef struct dio_hits {
    const dio_hit *items;
    uint32_t count;
} dio_hits;

// Each function takes `state` first. Queries see the world as it is now, with all that has been changed in this tick.
typedef struct dio_physics_service {
    void *state;
    // What the probe meets on its way to `to`, nearest first. A ray passes out of a body that it starts in.
    bool (*cast)(void *state, const dio_probe *probe, dio_vec3 to, dio_hits *hits, dio_diagnostics *diagnostics);
    // What the probe overlaps, in the order of dio_entity_rank.
    bool (*overlap)(void *state, const dio_probe *probe, dio_hits *hits, dio_diagnostics *diagnostics);
    // Changes a dynamic body's velocity and spin at once. A null `at` is its centre of mass. A force is an impulse in
    // each tick, of the force times the entity's dt.
    bool (*apply_impulse)(void *state, dio_entity entity, dio_vec3 impulse, const dio_vec3 *at,
                          dio_diagnostics *diagnostics);
    bool (*apply_angular_impulse)(void *state, dio_entity entity, dio_vec3 impulse, dio_diagnostics *diagnostics);
    // Gives the entity's body these outlines beside its shape, which it need not have, in place of any given before.
    // They are in the entity's own space and are copied. Nothing catches where they meet, so each may be one tile.
    // Saves do not hold them: give them from `settle`, for each entity that has your component.
    bool (*set_outlines)(void *state, dio_entity entity, const dio_polygon *outlines, uint32_t count,
                         dio_diagnostics *diagnostics);
    // Visits each convex part of each body and region in 2D, for drawing. Curves come as polygons. The visitor must not
    // change the game.
    void (*visit_outlines)(void *state, dio_polygon_visitor *visit, void *context);
    // The same for those in 3D, as lines.
    void (*visit_edges)(void *state, dio_edge_visitor *visit, void *context);
} dio_physics_service;

DIO_END_API
