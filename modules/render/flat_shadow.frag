// Follows one ray of a flat light through the picture of what throws shadows, and gives the share of the way at which
// its shadow starts. That is where it leaves the first thing in its path, so that the thing itself is lit. Whatever the
// light lies in, as a torch does in its bearer, is passed over.
uniform sampler2D throwers;
uniform bool parallel;

in vec2 on_screen;

out vec4 pixel;

void main() {
    float angle = on_screen.x * 3.14159265, side = float(textureSize(throwers, 0).x);
    vec2 start = parallel ? vec2(0.0, on_screen.x * 0.5 + 0.5) : vec2(0.5);
    vec2 whole = parallel ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle)) * 0.5;
    float stride = 1.0 / (side * length(whole)), gone = 0.0;
    int crossings = parallel ? 1 : 0;
    for (; gone < 1.0 && crossings < 3; gone += stride) {
        bool solid = textureLod(throwers, start + whole * gone, 0.0).a > 0.5;
        crossings += int(solid == (crossings == 1));
    }
    pixel = vec4(crossings < 3 ? 9.0 : gone - 1.5 * stride);
}
