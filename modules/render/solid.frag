// A pixel of a mesh, or of a sprite that stands among meshes. programs.c defines what each variant has.
in vec3 dio_point, dio_normal, dio_clip;
in vec2 dio_place;
in vec4 dio_tangent, dio_color;
flat in vec4 dio_region;

uniform sampler2D dio_image, dio_normals, dio_metals, dio_glows, dio_occlusions;
uniform vec4 dio_finish; // metallic, roughness, the least alpha that is drawn, and the least that comes out
uniform vec4 dio_glow;   // w is 0 if it adds light, which fog takes away

out vec4 dio_pixel;

// A sprite's image is in sRGB and multiplied by its alpha. The texture unit makes a material's linear.
vec4 dio_texel(vec2 uv) {
#if defined DIO_SPRITE
    vec2 edge = min(0.5 / (dio_region.zw * vec2(textureSize(dio_image, 0))), 0.5);
    vec4 color = texture(dio_image, dio_region.xy + clamp(uv, edge, 1.0 - edge) * dio_region.zw);
    return vec4(dio_to_linear(color.rgb / max(color.a, 1e-4)), color.a);
#elif defined DIO_COLOR_MAP
    return texture(dio_image, dio_region.xy + uv * dio_region.zw);
#else
    return vec4(1.0);
#endif
}

#ifdef DIO_EFFECT
// As effect.frag has them, so that one shader serves sprites and models.
vec2 image_size() {
    return dio_region.zw * vec2(textureSize(dio_image, 0));
}

vec4 color_at(sampler2D image, vec2 uv) {
    vec4 color = textureLod(image, uv, 0.0);
    return color.a > 0.0 ? vec4(color.rgb / color.a, color.a) : color;
}

vec4 color_at(vec2 uv) {
    vec4 color = dio_texel(uv);
    return vec4(dio_to_srgb(color.rgb), color.a);
}

vec3 surface_position() {
    return dio_point;
}

vec3 surface_normal() {
    return normalize(dio_normal);
}

vec4 shade(vec2 uv);

vec4 dio_own_color() {
    vec4 color = clamp(shade(dio_place), 0.0, 1.0);
    return dio_color * vec4(dio_to_linear(color.rgb), color.a);
}
#else
vec4 dio_own_color() {
    return dio_color * dio_texel(dio_place);
}
#endif

vec3 dio_lit_color(vec3 color, vec2 uv) {
    dio_surface at;
    at.point = dio_point;
    at.normal = at.facing = normalize(dio_normal);
#ifdef DIO_NORMAL_MAP
    vec3 across = normalize(dio_tangent.xyz - at.normal * dot(at.normal, dio_tangent.xyz));
    vec3 bump = texture(dio_normals, uv).xyz * 2.0 - 1.0;
    at.normal = normalize(mat3(across, cross(at.normal, across) * dio_tangent.w, at.normal) * bump);
#endif
    at.normal *= gl_FrontFacing ? 1.0 : -1.0;
    at.to_eye = normalize(dio_eye.xyz - dio_point * dio_eye.w);
    vec2 finish = dio_finish.xy;
    float occlusion = 1.0;
#ifdef DIO_METAL_MAP
    finish *= texture(dio_metals, uv).bg;
#endif
#ifdef DIO_OCCLUSION_MAP
    occlusion = texture(dio_occlusions, uv).r;
#endif
    at.diffuse = color * (1.0 - finish.x);
    at.mirror = mix(vec3(0.04), color, finish.x);
    at.roughness = clamp(finish.y, 0.08, 1.0);
    return dio_light_leaving(at, dio_clip.xy / dio_clip.z, occlusion);
}

void main() {
    vec4 color = dio_own_color();
#ifdef DIO_MASKED
    if (color.a < dio_finish.z)
        discard;
#endif
#ifndef DIO_DEPTH_ONLY
    vec2 uv = dio_region.xy + dio_place * dio_region.zw;
    vec3 glow = dio_glow.rgb;
#ifdef DIO_GLOW_MAP
    glow *= texture(dio_glows, uv).rgb;
#endif
#ifdef DIO_LIT
    color.rgb = dio_tone(dio_lit_color(color.rgb, uv) + glow);
#else
    color.rgb += glow;
#endif
    float far = dio_eye.w > 0.0 ? distance(dio_eye.xyz, dio_point) : dot(dio_depth, vec4(dio_point, 1.0));
    float fog = smoothstep(0.0, 1.0, (far - dio_fog_range.x) * dio_fog_range.y);
    float alpha = clamp(color.a, dio_finish.w, 1.0);
    dio_pixel = vec4(mix(color.rgb, dio_fog_color.rgb * dio_glow.w, fog) * alpha, alpha);
#endif
}
