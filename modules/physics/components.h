// The components of physics as structs. Each mirrors its declaration in std.yml, which describes the fields.
#pragma once

#include <diorama/physics.h>

// What the three bodies have in common. It is all of a static body but `one-way`.
typedef struct collider {
    dio_shape shape;
    dio_vec3 offset;
    float friction, bounce;
    dio_list layers, mask;
} collider;

typedef struct body_contact {
    dio_entity entity;
    dio_vec3 point, normal, impulse;
    uint32_t feature;
} body_contact;

// How a dynamic and a kinematic body both begin.
typedef struct moving_body {
    float mass;
    collider collider;
    dio_vec3 velocity, spin;
    dio_list contacts;
} moving_body;

typedef struct static_body {
    collider collider;
    bool one_way;
    dio_list parts;
} static_body;

typedef struct dynamic_body {
    moving_body moving;
    float gravity_scale, damping, spin_damping;
    bool fixed_rotation;
    dio_list parts;
    struct {
        float time;
        uint32_t surroundings;
    } rest;
} dynamic_body;

typedef struct kinematic_body {
    moving_body moving;
    bool one_way;
    struct {
        bool known;
        dio_vec3 position, rotation;
    } last_pose;
    dio_list parts;
} kinematic_body;

typedef struct trigger_region {
    dio_shape shape;
    dio_event_data enter_event, exit_event;
    dio_list triggers;
    dio_vec3 offset;
    dio_list mask, inside, parts;
} trigger_region;

typedef struct character {
    dio_vec3 move;
    bool jump, drop;
    float speed, acceleration, air_control, jump_height, jump_cut, gravity_scale, fall_scale, max_fall_speed;
    float max_slope, step_height, coyote_time, jump_buffer, push_force;
    bool on_ground, on_wall, on_ceiling, just_jumped, just_landed;
    dio_entity ground;
    dio_vec3 ground_normal, wall_normal;
    struct {
        bool jump_held, rising;
        float coyote_left, buffer_left, drop_left;
    } memory;
} character;

typedef enum joint_type { HINGE, WELD, SLIDER, ROD, ROPE, SPRING, BALL } joint_type;

typedef struct optional_number {
    bool known;
    float value;
} optional_number;

typedef struct joint {
    int32_t type;
    dio_entity to;
    dio_vec3 anchor;
    struct {
        bool known;
        dio_vec3 value;
    } to_anchor;
    optional_number length;
    float stiffness, damping;
    struct {
        bool known;
        float least, most;
    } limits;
    float motor_speed, motor_torque;
    dio_vec3 axis;
    float break_force;
    bool collide, broken;
    optional_number rest_angle;
    float impulse[4];
    bool tied;
    struct {
        bool known;
        dio_vec3 value;
    } rest_rotation;
} joint;

// Whether it holds two points at a distance, rather than together.
static inline bool is_spanning(const joint *settings) {
    return settings->type == ROD || settings->type == ROPE || settings->type == SPRING;
}
