// The components of models as structs. Each mirrors its declaration in std.yml, which describes the fields.
#pragma once

#include <diorama/components.h>

#define OPTIONAL(type)                                                                                                 \
    struct {                                                                                                           \
        bool given;                                                                                                    \
        type value;                                                                                                    \
    }

typedef enum written_primitive {
    WRITTEN_TRIANGLES,
    WRITTEN_TRIANGLE_STRIP,
    WRITTEN_TRIANGLE_FAN,
    WRITTEN_LINES,
    WRITTEN_LINE_STRIP,
    WRITTEN_POINTS
} written_primitive;

typedef struct written_vertex {
    dio_vec3 position, normal;
    dio_vec2 uv;
    dio_color color;
} written_vertex;

typedef struct written_mesh {
    dio_string source, ref;
    written_primitive primitive;
    dio_list vertices, indices;
    OPTIONAL(dio_vec3) box;
    OPTIONAL(float) sphere;
    OPTIONAL(dio_vec2) cylinder, capsule, cone, plane;
    OPTIONAL(dio_vec3) ramp;
    int32_t segments;
    bool flat;
} written_mesh;

typedef OPTIONAL(float) optional_float;
typedef OPTIONAL(bool) optional_bool;
typedef OPTIONAL(dio_color) optional_color;

typedef struct written_material {
    dio_color color;
    dio_string texture, ref;
    optional_float metallic, roughness;
    optional_color emissive;
    float emissive_strength;
    optional_bool unlit, double_sided;
    int32_t alpha; // 0 for auto, or else one more than a dio_alpha_mode
    optional_float alpha_cutoff;
    dio_string normal_texture, metallic_roughness_texture, emissive_texture, occlusion_texture;
    dio_vec2 uv_scale, uv_offset;
    dio_image_filter filter;
} written_material;

typedef struct written_part {
    written_mesh mesh;
    written_material material;
    dio_string name;
    dio_transform transform;
} written_part;

typedef struct material_change {
    optional_color color;
    dio_string texture;
    optional_float metallic, roughness;
    optional_color emissive;
    float emissive_strength;
    optional_bool unlit;
} material_change;

typedef struct clip_settings {
    bool once;
    dio_string next;
    float speed;
    optional_float fade;
} clip_settings;

typedef struct fading_clip {
    dio_string clip;
    double time;
    float weight, rate;
} fading_clip;

typedef struct model_animation {
    dio_string clip;
    dio_map clips; // of clip_settings
    float speed, fade;
    dio_string source, playing;
    double time;
    bool finished;
    dio_list fading; // of fading_clip, oldest first
} model_animation;

typedef struct bone_attachment {
    dio_string bone;
    dio_vec3 position, rotation;
} bone_attachment;
