// The light that leaves a surface: Lambert's diffuse light and GGX highlights, as glTF describes them.
uniform sampler2DShadow dio_shadows;

struct dio_surface {
    vec3 point, normal;
    vec3 facing; // the normal before its texture
    vec3 to_eye, diffuse, mirror;
    float roughness;
};

// A spiral of samples, each of which the hardware blends from four.
float dio_soft_shadow(vec4 place, float softness) {
    const mat2 golden_turn = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    vec3 middle = place.xyz / place.w;
    vec2 spoke = vec2(1.5 * softness / float(textureSize(dio_shadows, 0).x), 0.0);
    float count = clamp(ceil(4.0 * softness * max(softness, 1.0)), 1.0, 24.0), sum = 0.0;
    for (float i = 0.5; i < count; i++) {
        sum += textureLod(dio_shadows, vec3(middle.xy + spoke * sqrt(i / count), min(middle.z, 1.0)), 0.0);
        spoke = golden_turn * spoke;
    }
    return smoothstep(0.0, 1.0, sum / count);
}

// Lifted off the surface by as much as the samples spread along it, so that it does not shade itself.
vec3 dio_lifted(dio_surface at, vec3 way, float texel, float softness) {
    float cosine = dot(at.facing, way), sine = sqrt(max(1.0 - cosine * cosine, 0.0));
    return at.point + at.facing * (sign(cosine) * texel * (0.5 + (1.0 + 1.5 * softness) * sine));
}

float dio_sun_shadow(dio_surface at) {
    float depth = dot(dio_depth, vec4(at.point, 1.0));
    bool near = depth < dio_cascade_ends.x, middling = depth < dio_cascade_ends.y;
    float texel = near ? dio_cascade_texels.x : middling ? dio_cascade_texels.y : dio_cascade_texels.z;
    vec4 point = vec4(dio_lifted(at, dio_sun_way.xyz, texel, dio_sun_way.w), 1.0);
    vec4 place = near ? dio_cascades[0] * point : middling ? dio_cascades[1] * point : dio_cascades[2] * point;
    return mix(dio_soft_shadow(place, dio_sun_way.w), 1.0, smoothstep(dio_cascade_ends.z, dio_cascade_ends.w, depth));
}

// A point light has a picture for each face of a cube.
float dio_lamp_shadow(dio_surface at, dio_lamp lamp) {
    float spread = lamp.kind < 1.5 ? length(lamp.reach) : 1.0;
    vec3 point = dio_lifted(at, lamp.way, lamp.texel * spread, lamp.softness);
    vec3 reach = lamp.reach + point - at.point, size = abs(reach);
    int face = size.x >= max(size.y, size.z) ? int(reach.x < 0.0) : size.y >= size.z ? 2 + int(reach.y < 0.0)
                                                                                     : 4 + int(reach.z < 0.0);
    int first = int(lamp.shadow) + (lamp.kind < 0.5 ? face * 4 : 0);
    vec4 place = mat4(texelFetch(dio_lists, first), texelFetch(dio_lists, first + 1), texelFetch(dio_lists, first + 2),
                      texelFetch(dio_lists, first + 3)) * vec4(point, 1.0);
    // That of a directional light need not reach as far as the eye does.
    bool beyond = lamp.kind > 1.5 && dot(dio_depth, vec4(at.point, 1.0)) > lamp.kind - 2.0;
    return beyond ? 1.0 : dio_soft_shadow(place, lamp.softness);
}

// Both terms are multiplied by pi, so that a light of 1 shows what faces it in its own colour.
vec3 dio_reflected(dio_surface at, vec3 way) {
#ifdef DIO_SPRITE
    // A picture has its own shading, and stands for something that is not flat.
    return at.diffuse * (0.6 + 0.4 * abs(dot(at.normal, way)));
#else
    vec3 halfway = normalize(way + at.to_eye);
    float light = max(dot(at.normal, way), 0.0), eye = max(dot(at.normal, at.to_eye), 1e-3);
    float peak = max(dot(at.normal, halfway), 0.0), width = at.roughness * at.roughness;
    float spread = width / (peak * peak * (width * width - 1.0) + 1.0);
    float unmasked = 0.5 / mix(2.0 * light * eye, light + eye, width);
    float grazing = 1.0 - max(dot(way, halfway), 0.0), squared = grazing * grazing;
    vec3 fresnel = mix(at.mirror, vec3(1.0), squared * squared * grazing);
    return (at.diffuse + fresnel * (spread * spread * unmasked)) * light;
#endif
}

// A smooth surface mirrors a sharp horizon, and a rough one a blurred.
vec3 dio_ambient(dio_surface at) {
    vec3 diffuse = at.diffuse * mix(dio_below.rgb, dio_above.rgb, at.normal.y * 0.5 + 0.5);
#ifdef DIO_SPRITE
    return diffuse;
#else
    float rise = reflect(-at.to_eye, at.normal).y, grazing = 1.0 - max(dot(at.normal, at.to_eye), 0.0);
    float polish = 1.0 - at.roughness, blur = at.roughness + 0.02;
    vec3 around = mix(dio_below.rgb, dio_above.rgb * (1.0 + polish * (1.0 - abs(rise))), smoothstep(-blur, blur, rise));
    grazing *= grazing;
    return diffuse + around * mix(at.mirror, max(at.mirror, polish * polish), grazing * grazing);
#endif
}

// Shadows are looked up in a loop of their own, over as few lamps as may be, since a renderer in software pays for a
// branch whether or not it is taken.
vec3 dio_lamplight(dio_surface at, ivec2 entries) {
    vec3 sum = vec3(0.0);
    ivec2 shaded = entries.yx;
    for (int entry = entries.x; entry < entries.y; entry++) {
        dio_lamp lamp = dio_lamp_at(entry, at.point);
        vec3 light = lamp.color * dio_reflected(at, lamp.way);
        if (lamp.shadow == 0.0)
            sum += light;
        else if (light.r + light.g + light.b > 0.0)
            shaded = ivec2(min(shaded.x, entry), entry + 1);
    }
#ifdef DIO_LAMP_SHADOWS
    for (int entry = shaded.x; entry < shaded.y; entry++) {
        dio_lamp lamp = dio_lamp_at(entry, at.point);
        vec3 light = lamp.color * dio_reflected(at, lamp.way);
        if (lamp.shadow > 0.0 && light.r + light.g + light.b > 0.0)
            sum += light * dio_lamp_shadow(at, lamp);
    }
#endif
    return sum;
}

vec3 dio_light_leaving(dio_surface at, vec2 on_screen, float occlusion) {
    vec3 sun = dio_sun_color.rgb * dio_reflected(at, dio_sun_way.xyz);
#ifdef DIO_SUN_SHADOWS
    if (sun.r + sun.g + sun.b > 0.0)
        sun *= dio_sun_shadow(at);
#endif
    vec3 sum = sun + dio_ambient(at) * occlusion;
#if defined DIO_LAMPS || defined DIO_MAPS
    ivec3 cell = dio_cell_at(on_screen);
#endif
#ifdef DIO_LAMPS
    sum += dio_lamplight(at, cell.xy);
#endif
#ifdef DIO_MAPS
    vec4 maps = dio_maps_at(cell, at.point);
    sum = sum * maps.a + maps.rgb * (at.diffuse + at.mirror);
#endif
    return sum;
}

// Colours up to 0.8 are left alone. Brighter ones close in on 1 and keep their hue, and the brightest turn white.
vec3 dio_tone(vec3 color) {
    float peak = max(max(color.r, color.g), max(color.b, 0.8)), top = 1.0 - 0.04 / (peak - 0.6);
    return mix(vec3(top), color * (top / peak), 1.0 / (1.0 + 0.15 * (peak - top)));
}
