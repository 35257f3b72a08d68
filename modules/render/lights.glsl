// Reading the lights and maps that reach a part of the picture. light_lists.c describes the records.
uniform samplerBuffer dio_lists;

struct dio_lamp {
    vec3 way;   // to the light
    vec3 color; // as it arrives, before shadows
    vec3 reach; // from the light to the point
    vec3 direction;
    float kind, shadow, texel, softness;
};

// Where the lights of a cell start and end, and where its maps end.
ivec3 dio_cell_at(vec2 on_screen) {
    ivec2 cell = clamp(ivec2((on_screen * 0.5 + 0.5) * vec2(DIO_CELLS)), 0, DIO_CELLS - 1);
    return ivec3(texelFetch(dio_lists, cell.y * DIO_CELLS + cell.x).xyz);
}

dio_lamp dio_lamp_at(int entry, vec3 point) {
    int record = int(texelFetch(dio_lists, entry).x);
    vec4 place = texelFetch(dio_lists, record), color = texelFetch(dio_lists, record + 1);
    vec4 direction = texelFetch(dio_lists, record + 2), cone = texelFetch(dio_lists, record + 3);
    vec3 reach = point - place.xyz;
    float square = max(dot(reach, reach), 1e-8), share = min(square * place.w, 1.0);
    vec3 way = place.w > 0.0 ? -reach * inversesqrt(square) : -direction.xyz;
    float inside = clamp(dot(-way, direction.xyz) * cone.x + cone.y, 0.0, 1.0);
    float strength = (1.0 - share) * (1.0 - share) / (1.0 + 3.0 * share) * inside * inside * (3.0 - 2.0 * inside);
    return dio_lamp(way, color.rgb * strength, reach, direction.xyz, direction.w, color.w, cone.z, cone.w);
}

// How much of a map lies on the point, going by the distance to its outline.
float dio_map_cover(int record, vec4 point) {
    vec3 own = point * mat3x4(texelFetch(dio_lists, record), texelFetch(dio_lists, record + 1),
                              texelFetch(dio_lists, record + 2));
    vec4 outline = texelFetch(dio_lists, record + 4);
    float nearest = 1e20, side = 1.0;
    for (int i = 0; i < int(outline.x); i++) {
        vec4 edge = texelFetch(dio_lists, record + 5 + i);
        vec2 along = edge.zw - edge.xy, from = own.xy - edge.xy;
        vec2 gap = from - along * clamp(dot(from, along) / max(dot(along, along), 1e-12), 0.0, 1.0);
        nearest = min(nearest, dot(gap, gap));
        bool rises = edge.w > own.y, left = along.x * from.y > along.y * from.x;
        side = rises != (edge.y > own.y) && rises == left ? -side : side;
    }
    return abs(own.z) < 1.0 ? 1.0 - smoothstep(-outline.z, outline.z, side * sqrt(nearest) - outline.y) : 0.0;
}

// The light that the maps add, and the share of all other light that they leave.
vec4 dio_maps_at(ivec3 cell, vec3 point) {
    vec4 sum = vec4(0.0, 0.0, 0.0, 1.0);
    for (int entry = cell.y; entry < cell.z; entry++) {
        int record = int(texelFetch(dio_lists, entry).x);
        vec4 effect = texelFetch(dio_lists, record + 3) * dio_map_cover(record, vec4(point, 1.0));
        sum = vec4(sum.rgb + effect.rgb, sum.a * (1.0 - effect.a));
    }
    return sum;
}

vec3 dio_to_linear(vec3 color) {
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

vec3 dio_to_srgb(vec3 color) {
    return mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
}
