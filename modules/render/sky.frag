uniform vec3 inputs[6]; // the ray through the middle, its steps to the right and the top, and three colours

in vec2 on_screen;

out vec4 pixel;

void main() {
    float rise = normalize(inputs[0] + inputs[1] * on_screen.x + inputs[2] * on_screen.y).y;
    float haze = 1.0 - abs(rise);
    haze *= haze;
    haze *= haze;
    pixel = vec4(rise > 0.0 ? mix(inputs[3], inputs[4], haze * haze) : mix(inputs[5], inputs[4], haze), 1.0);
}
