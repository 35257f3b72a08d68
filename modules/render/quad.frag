uniform sampler2D images[IMAGE_COUNT];
#if LIT
uniform sampler2D light; // as flat_light.frag writes it
#endif

in vec2 dio_place;
flat in vec4 dio_limits;
flat in vec4 dio_tint;
flat in vec2 dio_choices;

out vec4 pixel;

// GLSL 3.30 picks a sampler only by a constant.
#define TRY(slot) if (image == slot) return textureLod(images[slot], place, level);

vec4 look_up(vec2 place, int image, float level) {
#if IMAGE_COUNT > 1
    TRY(1)
#endif
#if IMAGE_COUNT > 2
    TRY(2) TRY(3)
#endif
#if IMAGE_COUNT > 4
    TRY(4) TRY(5) TRY(6) TRY(7)
#endif
#if IMAGE_COUNT > 8
    TRY(8) TRY(9) TRY(10) TRY(11) TRY(12) TRY(13) TRY(14) TRY(15)
#endif
    return textureLod(images[0], place, level);
}

void main() {
    pixel = dio_tint * look_up(clamp(dio_place, dio_limits.xy, dio_limits.zw), int(dio_choices.x), dio_choices.y);
#if LIT
    pixel.rgb = min(pixel.rgb * texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb * (255.0 / 127.0), pixel.a);
#endif
}
