// The light that falls on each pixel of a flat view. It is in sRGB, as the sprites that it multiplies are, and halved
// so that it can brighten them too.
uniform vec3 inputs[3]; // the middle of the view in the world, and the steps to its right and its top
uniform sampler2D shadows;

in vec2 on_screen;

out vec4 pixel;

// The edge widens with the distance from the light, as the rays spread.
float shadow_of(dio_lamp lamp) {
    const float TAPS = 7.0;
    vec2 own = lamp.reach.xy * lamp.texel, way = lamp.direction.xy;
    vec2 ray = lamp.kind < 1.5 ? vec2(atan(own.y, own.x) / 3.14159265 * 0.5 + 0.5, length(own))
                               : vec2(way.x * own.y - way.y * own.x, dot(way, own)) * 0.5 + 0.5;
    vec2 size = vec2(textureSize(shadows, 0));
    float row = (lamp.shadow - 0.5) / size.y, sum = 0.0;
    for (float i = 0.5 - TAPS / 2.0; i < TAPS / 2.0; i++) {
        float start = textureLod(shadows, vec2(ray.x + i * lamp.softness / size.x, row), 0.0).r;
        sum += (4.0 - abs(i)) * (1.0 - smoothstep(start - 0.002 - 0.004 * lamp.softness, start, ray.y));
    }
    return sum / 16.0;
}

void main() {
    vec3 point = inputs[0] + inputs[1] * on_screen.x + inputs[2] * on_screen.y, sum = dio_above.rgb;
    ivec3 cell = dio_cell_at(on_screen);
    for (int entry = cell.x; entry < cell.y; entry++) {
        dio_lamp lamp = dio_lamp_at(entry, point);
#ifdef DIO_LAMP_SHADOWS
        if (lamp.shadow > 0.0)
            lamp.color *= shadow_of(lamp);
#endif
        sum += lamp.color;
    }
#ifdef DIO_MAPS
    vec4 maps = dio_maps_at(cell, point);
    sum = sum * maps.a + maps.rgb;
#endif
    pixel = vec4(dio_to_srgb(sum) * (127.0 / 255.0), 1.0);
}
