// The built-in components that C code most often handles, as structs. Each mirrors its declaration in std.yml, which
// describes the fields.
#pragma once

#include <diorama/values.h>

typedef struct dio_transform {
    dio_vec3 position;
    dio_vec3 rotation; // in turns: about x first, then y, then z
    dio_vec3 scale;
} dio_transform;

typedef struct dio_time_aware {
    float time_scale;
    bool independent;
} dio_time_aware;

typedef struct dio_motion {
    dio_vec3 velocity, spin;
} dio_motion;

typedef struct dio_spawner {
    dio_string event, blueprint;
} dio_spawner;

// An element of `behaviors`.
typedef struct dio_behavior {
    dio_string source;
    dio_map on; // of strings
} dio_behavior;

typedef struct dio_sprite {
    dio_string image;
    dio_color color;
    dio_vec2 size;
    dio_vec4 region;
    dio_vec2 pivot;
    int32_t layer;
} dio_sprite;

typedef struct dio_camera {
    float height;
    dio_color background;
    int32_t priority;
} dio_camera;
