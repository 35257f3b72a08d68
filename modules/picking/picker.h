// A query walks the tree in the order of drawing, and has each entity's components offer what they show. That is tried
// against the ray, or else added to the bounds.
#pragma once

#include <diorama/images.h>
#include <diorama/module.h>
#include <diorama/picking.h>
#include <diorama/vectors.h>

typedef enum pick_part {
    PICK_TILE_LAYER, // these draw, in this order
    PICK_MAP_TILE,
    PICK_SPRITE,
    PICK_DRAWING,
    PICK_TEXT,
    PICK_MODEL,
    PICK_PICKABLE,
    PICK_VISIBLE,
    PICK_TINT,
    PICK_PARALLAX,
    PICK_Y_SORT,
    PICK_GROUP,
    PICK_CANVAS,
    PICK_BILLBOARD,
    PICK_PART_COUNT
} pick_part;

// A place in the order of drawing: by layer, then as in the walk. Things in a render group lie where the group does.
typedef struct stacking {
    const struct stacking *group;
    uint32_t depth; // how many groups it is in
    int32_t layer;
    uint32_t sequence;
} stacking;

typedef struct candidate {
    dio_pick pick;
    int32_t tier; // its scene's layer, where that counts for more than distance
    int32_t scene_layer;
    double depth; // what of its distance counts for the order
    stacking stacked;
} candidate;

// What an entity gets from those above it.
typedef struct legacy {
    const stacking *group;
    dio_vec2 shift;
    float opacity;
    int32_t scene_layer;
} legacy;

// A view, and the ray through it.
typedef struct sight {
    dio_view view;
    dio_ray ray;
    float least, most; // the distances that count
    bool by_distance;  // or else by the order of drawing alone
} sight;

typedef struct known_image {
    bool plain; // there is no file, or none that can be read
    bool decoded;
    dio_pixels pixels;
} known_image;

typedef struct picker {
    dio_picking_service service;
    dio_game *game;
    dio_world *world;
    const dio_component *components[PICK_PART_COUNT];
    dio_dictionary images; // of known_image, in the arena
    dio_arena kept;
    DIO_ARRAY(candidate) found;
    DIO_ARRAY(dio_pick) picks;
    DIO_ARRAY(struct pending) stack; // of the walk, kept for its memory
    // The query that is under way.
    const dio_component *used[PICK_PART_COUNT]; // null where no entity has it
    dio_models *models;                         // or null
    dio_pick_filter filter;
    sight world_sight, overlay_sight; // the second is for scenes that a flat camera shows over a 3D one
    bool measuring, measured;
    dio_bounds bounds;
    uint32_t sequence;
    dio_arena scratch;
} picker;

// The entity that is being looked at.
typedef struct quarry {
    picker *by;
    dio_entity entity;
    legacy inherited;
    const sight *seen;
    dio_matrix placement;
    const dio_pickable *pickable; // or null
    int32_t layer;
    // For flat things: whether the ray meets the entity's plane, and where in its own x and y.
    bool meets;
    dio_vec2 point;
    float distance;
} quarry;

static inline const void *pick_value(const picker *self, dio_entity entity, pick_part part) {
    return self->used[part] ? dio_get(self->world, entity, self->used[part]) : NULL;
}

// walk.c

void pick_walk(picker *self, dio_entity top);
// Whether neither the filter nor `pickable` rules out the entity and those below it.
bool pick_allows(const picker *self, dio_entity entity);

// hits.c

// The ray in the matrix's space, with distances unchanged. Returns false if that space is flat.
bool pick_ray_within(const dio_matrix *matrix, dio_ray ray, dio_ray *own);
// From the matrix's space to the world, of any length.
dio_vec3 pick_normal_from(const dio_matrix *matrix, dio_vec3 normal);
void pick_add_hit(const quarry *self, float distance, dio_vec3 normal);
void pick_add_candidate(picker *self, candidate found);
// Widens the bounds to a point in the entity's own space.
void pick_include(const quarry *self, dio_vec3 point);
dio_picks pick_sorted(picker *self);

// flats.c

// Sets where the ray meets the entity's plane.
void pick_meet_plane(quarry *self);
void pick_flats(quarry *self);
void pick_outline(const quarry *self, const dio_polygon *outline, dio_vec2 offset);

// solids.c

void pick_model(const quarry *self);
void pick_shape(quarry *self);
