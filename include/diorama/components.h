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

typedef enum dio_image_filter { DIO_FILTER_AUTO, DIO_FILTER_SMOOTH, DIO_FILTER_NEAREST } dio_image_filter;
typedef enum dio_blend_mode { DIO_BLEND_NORMAL, DIO_BLEND_ADD, DIO_BLEND_MULTIPLY, DIO_BLEND_ERASE } dio_blend_mode;
typedef enum dio_repeat_axes { DIO_REPEAT_NONE, DIO_REPEAT_X, DIO_REPEAT_Y, DIO_REPEAT_BOTH } dio_repeat_axes;

typedef struct dio_sprite {
    dio_string image;
    dio_color color;
    dio_vec2 size;
    dio_vec4 region;
    dio_vec2 pivot;
    int32_t layer;
    bool flip_x, flip_y;
    dio_image_filter filter;
    dio_blend_mode blend;
    dio_repeat_axes repeat;
    dio_vec2 cell;
    int32_t frame;
    dio_string sheet;
} dio_sprite;

typedef enum dio_projection { DIO_FLAT, DIO_PERSPECTIVE, DIO_ORTHOGRAPHIC } dio_projection;

typedef struct dio_camera {
    float height;
    dio_color background;
    int32_t priority;
    float width, pixels_per_unit;
    dio_image_filter filter;
    bool pixel_perfect;
    dio_vec4 bounds;
    dio_projection projection;
    float field_of_view, near, far;
} dio_camera;

typedef struct dio_follow {
    dio_entity target;
    dio_vec3 offset;
    float smoothing;
    dio_vec3 dead_zone;
    bool started;
} dio_follow;

typedef struct dio_look_at {
    dio_entity target;
    dio_vec3 point;
} dio_look_at;

typedef struct dio_billboard {
    bool upright;
} dio_billboard;

typedef struct dio_animation_clip {
    dio_list frames; // of int32_t
    float fps;
    bool once;
    dio_string next;
    int32_t from, to;
} dio_animation_clip;

typedef struct dio_animation {
    dio_string clip;
    dio_map clips; // of dio_animation_clip
    float speed;
    dio_string playing;
    int32_t step;
    float time;
    bool finished;
} dio_animation;

typedef struct dio_particle {
    dio_vec3 position, velocity;
    float angle, spin, age, lifetime;
} dio_particle;

typedef struct dio_particles {
    float rate;
    int32_t burst;
    float lifetime, speed, variation, direction, spread;
    dio_vec3 area, gravity;
    float drag, spin, size, end_scale;
    dio_list colors; // of dio_color
    dio_string image;
    dio_vec4 region;
    int32_t layer;
    dio_blend_mode blend;
    bool local;
    int32_t limit;
    dio_list live; // of dio_particle, oldest first
    float owed;
    uint32_t seed;
    bool cone;
    dio_vec3 offset;
} dio_particles;

typedef struct dio_figure {
    dio_list line, polygon; // of dio_vec2
    dio_vec2 rectangle;
    float circle;
    dio_string image;
    dio_vec4 region;
    dio_vec2 at;
    dio_color color;
    float width;
    bool outline;
    dio_blend_mode blend;
} dio_figure;

typedef struct dio_drawing {
    dio_list figures; // of dio_figure
    int32_t layer;
} dio_drawing;

typedef struct dio_canvas {
    int32_t width, height;
} dio_canvas;

typedef struct dio_shader {
    dio_string source;
    dio_map uniforms;   // of any
    dio_map properties; // of strings
    double time;
} dio_shader;

typedef struct dio_render_group {
    int32_t height, layer;
    dio_image_filter filter;
    dio_blend_mode blend;
} dio_render_group;
