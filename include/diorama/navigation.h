// The service "navigation": paths across walkable areas, round obstacles and through links. Points are in the world.
// The structs of the components mirror their declarations in std.yml, which describes the fields.
#pragma once

#include <diorama/physics.h>

DIO_BEGIN_API

typedef enum dio_walking_plane { DIO_PLANE_XY, DIO_PLANE_XZ } dio_walking_plane;

typedef struct dio_walkable_area {
    dio_shape shape;
    float cost;
    dio_walking_plane plane;
    bool enabled;
    int32_t priority;
    dio_vec3 offset;
} dio_walkable_area;

typedef struct dio_path_obstacle {
    dio_shape shape;
    bool enabled;
    dio_vec3 offset;
    float height;
    dio_list parts; // of dio_body_part
} dio_path_obstacle;

typedef struct dio_path_link {
    dio_vec3 from, to;
    struct {
        bool present;
        dio_entity value;
    } target;
    struct {
        bool present;
        float value;
    } cost;
    bool one_way, enabled;
} dio_path_link;

typedef struct dio_walker {
    float radius;      // how far it keeps from obstacles and from the edge of the ground
    float step;        // the rise between two floors that it walks over
    float height;      // the room that it needs above a floor
    dio_entity within; // if not null, only what is at or below this counts
    dio_entity ignore; // the obstacles at or below this do not count
} dio_walker;

#define DIO_DEFAULT_WALKER ((dio_walker){.step = 0.5F, .height = 1.5F})

typedef struct dio_waypoint {
    dio_vec3 position;
    dio_entity area; // null for a start that is off the ground
    dio_entity link; // that is crossed from the point before to this one, or null
} dio_waypoint;

typedef struct dio_walking_path {
    const dio_waypoint *points; // the first is the start; they last until the next query
    uint32_t count;
    bool reached; // if not, it ends at the nearest point to the goal that can be reached
    float length, cost;
} dio_walking_path;

// Each function takes `state` first, and sees the world as it is now. All fail for a point or a walker with a size that
// is not a finite number, and for a negative size.
typedef struct dio_navigation_service {
    void *state;
    // Returns false if there is nowhere to stand.
    bool (*find_path)(void *state, const dio_walker *walker, dio_vec3 from, dio_vec3 to, dio_walking_path *path);
    // The area on which the walker can stand there, or null.
    dio_entity (*area_at)(void *state, const dio_walker *walker, dio_vec3 point);
    // The nearest place to stand. Returns false if there is none.
    bool (*nearest)(void *state, const dio_walker *walker, dio_vec3 point, dio_waypoint *found);
    // How often the ground has been worked out: once for each size of walker, after each change.
    uint64_t (*build_count)(void *state);
} dio_navigation_service;

DIO_END_API
