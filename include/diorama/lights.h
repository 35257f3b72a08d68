// The components of light, shade and air as structs. Each mirrors its declaration in std.yml, which describes the
// fields.
#pragma once

#include <diorama/physics.h>

typedef enum dio_light_kind {
    DIO_POINT_LIGHT,
    DIO_SPOT_LIGHT,
    DIO_DIRECTIONAL_LIGHT,
    DIO_AMBIENT_LIGHT,
} dio_light_kind;

typedef struct dio_optional_color {
    bool present;
    dio_color value;
} dio_optional_color;

typedef struct dio_light_source {
    dio_light_kind type;
    dio_color color;
    dio_vec3 offset;
    float radius, intensity;
    dio_vec3 direction;
    float angle, softness;
    dio_optional_color ground_color;
} dio_light_source;

typedef struct dio_shadow_caster {
    float softness, distance;
} dio_shadow_caster;

typedef struct dio_shadow_map {
    dio_shape shape;
    float darkness, softness, depth;
} dio_shadow_map;

typedef struct dio_light_map {
    dio_shape shape;
    dio_color color;
    float brightness, softness, depth;
} dio_light_map;

typedef struct dio_sky {
    dio_color color, horizon, ground;
} dio_sky;

typedef struct dio_fog {
    dio_optional_color color;
    float start, end;
} dio_fog;
