// Leaves the part of a sprite that has one colour in a mask.
uniform sampler2D mask;
uniform vec4 key;

vec4 shade(vec2 uv) {
    vec4 color = color_at(uv), marked = color_at(mask, uv);
    return vec4(color.rgb, color.a * marked.a * (1.0 - smoothstep(0.1, 0.2, distance(marked.rgb, key.rgb))));
}
