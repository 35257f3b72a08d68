// What the world's areas, obstacles and links come to, as outlines in the planes in which one walks.
#pragma once

#include "plane.h"

#include <diorama/module.h>
#include <diorama/navigation.h>
#include <diorama/query.h>
#include <diorama/transform.h>

#include <string.h>

// Gaps narrower than this are closed, so that areas which are meant to touch do so despite rounding.
#define SEAL 0.0002

typedef enum feature_kind { AREA, OBSTACLE, LINK, FEATURE_KINDS } feature_kind;

// It has no padding, so that two can be compared as bytes.
typedef struct feature {
    dio_entity entity;
    feature_kind kind;
    dio_walking_plane plane; // an obstacle or a link makes a feature for each
    uint32_t first, count;   // in the points: an outline, counter-clockwise, or a link's two ends
    int32_t priority;
    uint32_t one_way;
    double cost, size;
    double lowest, highest; // of a link, the heights of its start and its end
    double base;            // an area's height at the plane's origin
    flat slope;
} feature;

typedef struct feature_list {
    DIO_ARRAY(feature) features; // in the order of dio_entity_rank
    DIO_ARRAY(flat) points;
} feature_list;

// An entity whose place the features depend on.
typedef struct anchor {
    dio_entity entity;
    dio_matrix matrix;
} anchor;

typedef struct survey {
    dio_game *game;
    const dio_component *components[FEATURE_KINDS];
    dio_observer *observers[FEATURE_KINDS];
    bool edited;
    uint64_t transform_version, reload_count;
    DIO_ARRAY(anchor) anchors;
    feature_list found;
    dio_table blamed; // entities whose fault has been logged
} survey;

survey nav_open_survey(dio_game *game);
void nav_close_survey(survey *self);
void nav_note_changes(survey *self);
// Brings `found` up to date, and returns whether it differs from before.
bool nav_update_survey(survey *self);
void nav_check_subject(const survey *self, const dio_subject *subject, dio_diagnostics *diagnostics);

static inline bool same_bytes(const void *one, const void *other, size_t size) {
    return !size || memcmp(one, other, size) == 0;
}

static inline flat in_plane(dio_walking_plane plane, dio_vec3 point) {
    return (flat){point.x, plane == DIO_PLANE_XY ? point.y : point.z};
}

static inline double height_in(dio_walking_plane plane, dio_vec3 point) {
    return plane == DIO_PLANE_XY ? 0 : point.y;
}

static inline double height_of(const feature *area, flat at) {
    return area->base + dot(area->slope, at);
}
