uniform sampler2D images[IMAGE_COUNT];

in vec2 texel;
flat in vec4 bounds;
flat in vec4 tint;
flat in vec2 texel_size;
flat in int image;

out vec4 pixel;

// GLSL 3.30 picks a sampler only by a constant.
#define TRY(slot) if (image == slot) return textureLod(images[slot], place, level);

vec4 look_up(vec2 place, float level) {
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
    // Half a level sharper than usual, so that an image at its own size is never blurred by rounding.
    float level = max(log2(max(length(dFdx(texel)), length(dFdy(texel)))) - 0.5, 0.0);
    // Staying half a texel inside the region keeps its neighbours on a sheet from bleeding in.
    vec2 reach = max(bounds.zw - exp2(ceil(level) - 1.0), 0.0);
    pixel = tint * look_up(clamp(texel, bounds.xy - reach, bounds.xy + reach) * texel_size, level);
}
