// The service "picking": the entities at a place on the screen or along a ray, by what they draw, with no display.
#pragma once

#include <diorama/models.h>
#include <diorama/physics.h>
#include <diorama/view.h>

DIO_BEGIN_API

// Mirrors its declaration in std.yml, which describes the fields.
typedef struct dio_pickable {
    struct {
        bool present;
        dio_shape value;
    } shape;
    dio_string mask;
    struct {
        bool present;
        float value;
    } alpha;
    bool enabled;
    dio_vec3 offset;
    struct {
        bool present;
        int32_t value;
    } layer;
} dio_pickable;

// Zero is the default for every member.
typedef struct dio_pick_filter {
    const dio_component *with; // a hit counts for the nearest entity at or above it that has this
    float alpha;               // pixels that are less opaque are not hit, unless `pickable` says otherwise
    const dio_entity *ignored; // with all below them
    uint32_t ignored_count;
    bool no_widgets;
    bool disabled_too; // `pickable.enabled` does not count, as in an editor
} dio_pick_filter;

typedef struct dio_pick {
    dio_entity entity;
    dio_entity part;        // what was hit: the entity, or with a filter's `with`, perhaps one below it
    dio_vec3 point, normal; // in the world; the normal is on the side that the ray came from
    float distance;         // along the ray
    bool widget;            // then the point is on the screen
} dio_pick;

// One for each entity, front first. They last until the next query.
typedef struct dio_picks {
    const dio_pick *items;
    uint32_t count;
} dio_picks;

// Each function takes `state` first. The service is made anew in each reload. The view says how large images are, and
// where billboards face and parallax lies; it need not be that of one of the game's cameras.
typedef struct dio_picking_service {
    void *state;
    // The screen runs from -1 to 1.
    dio_picks (*at)(void *state, const dio_view *view, dio_vec2 point, const dio_pick_filter *filter);
    // Nearest first, and of those at one distance, the last drawn first. It meets no widgets.
    dio_picks (*along)(void *state, const dio_view *view, dio_vec3 from, dio_vec3 to, const dio_pick_filter *filter);
    // The box in the world round where the entity, shown or not, and all that shows below it can be hit. Returns false
    // if that is nowhere.
    bool (*bounds)(void *state, const dio_view *view, dio_entity entity, dio_bounds *bounds);
} dio_picking_service;

DIO_END_API
