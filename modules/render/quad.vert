// One corner of a quad; quads.h describes the inputs.
layout(location = 0) in vec3 centre;
layout(location = 1) in vec3 right;
layout(location = 2) in vec3 up;
layout(location = 3) in vec4 region;
layout(location = 4) in vec4 color;
layout(location = 5) in float slot;

uniform mat4 to_clip;
uniform vec2 image_sizes[IMAGE_COUNT];

out vec2 texel;
flat out vec4 bounds; // the region's middle, and half its size
flat out vec4 tint;
flat out vec2 texel_size;
flat out int image;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    gl_Position = to_clip * vec4(centre + corner.x * right + corner.y * up, 1.0);
    bounds = vec4(region.xy + region.zw / 2.0, region.zw / 2.0);
    texel = bounds.xy + vec2(corner.x, -corner.y) * bounds.zw;
    tint = vec4(color.rgb * color.a, color.a);
    image = int(slot);
    texel_size = 1.0 / image_sizes[image];
}
