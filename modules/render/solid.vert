// One vertex of one instance of a mesh. meshes.c and solid_painter.c supply the inputs.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 tangent;
layout(location = 4) in vec4 vertex_color;
layout(location = 5) in vec4 joints;
layout(location = 6) in vec4 weights;
layout(location = 7) in mat3x4 rows; // of the placement
layout(location = 10) in vec4 color;
layout(location = 11) in vec4 region;
layout(location = 12) in float first_joint;

uniform mat4 dio_to_clip;
uniform float dio_point_size;
uniform samplerBuffer dio_joints;

out vec3 dio_point, dio_normal, dio_clip;
out vec2 dio_place;
out vec4 dio_tangent, dio_color;
flat out vec4 dio_region;

mat3x4 joint(float index) {
    int first = int(first_joint + index) * 3;
    return mat3x4(texelFetch(dio_joints, first), texelFetch(dio_joints, first + 1), texelFetch(dio_joints, first + 2));
}

void main() {
    mat3x4 placement = rows;
#ifdef DIO_SKINNED
    mat3x4 skin = joint(joints.x) * weights.x + joint(joints.y) * weights.y + joint(joints.z) * weights.z +
                  joint(joints.w) * weights.w;
    placement = mat4(skin) * rows;
#endif
    mat3 axes = transpose(mat3(placement));
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    dio_point = vec4(position, 1.0) * placement;
    dio_normal = normalize(cofactors * normal) * handedness;
    dio_tangent = vec4(axes * tangent.xyz, tangent.w * handedness);
    dio_place = uv;
    dio_region = region;
    dio_color = color * vertex_color;
    gl_Position = dio_to_clip * vec4(dio_point, 1.0);
    gl_PointSize = dio_point_size;
    dio_clip = gl_Position.xyw;
}
