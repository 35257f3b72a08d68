// What goes before a game's own shader. Here dio_place runs from 0 to 1 across the quad, and dio_limits is its region.
uniform sampler2D dio_image, dio_light;
uniform bool dio_lit;
// A uniform, so that the compiler drops none of the game's that only a surface in 3D needs.
uniform vec3 dio_facing = vec3(0.0, 0.0, 1.0);

in vec2 dio_place;
flat in vec4 dio_limits;
flat in vec4 dio_tint;
flat in vec2 dio_choices;

out vec4 dio_pixel;

vec2 image_size() {
    return dio_limits.zw * vec2(textureSize(dio_image, 0));
}

vec4 color_at(sampler2D image, vec2 uv, float level) {
    vec4 color = textureLod(image, uv, level);
    return color.a > 0.0 ? vec4(color.rgb / color.a, color.a) : color;
}

vec4 color_at(sampler2D image, vec2 uv) {
    return color_at(image, uv, 0.0);
}

vec4 color_at(vec2 uv) {
    vec2 edge = min(0.5 / image_size(), 0.5);
    return color_at(dio_image, dio_limits.xy + clamp(uv, edge, 1.0 - edge) * dio_limits.zw, dio_choices.y);
}

vec3 surface_position() {
    return vec3(dio_place, 0.0) + dio_facing - vec3(0.0, 0.0, 1.0);
}

vec3 surface_normal() {
    return dio_facing;
}

vec4 shade(vec2 uv);

void main() {
    vec4 color = clamp(shade(dio_place), 0.0, 1.0);
    dio_pixel = dio_tint * vec4(color.rgb * color.a, color.a);
    if (dio_lit)
        dio_pixel.rgb = min(dio_pixel.rgb * texelFetch(dio_light, ivec2(gl_FragCoord.xy), 0).rgb * (255.0 / 127.0),
                            dio_pixel.a);
}
