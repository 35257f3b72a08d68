// Une lumière
vec4 shade(vec2 uv) {
  return vec4(0.0, 1.0, 0.0, 1.0);
}
