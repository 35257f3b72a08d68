// One corner of a quad; corners.h describes the inputs.
layout(location = 0) in vec4 places;
layout(location = 1) in vec4 limits;
layout(location = 2) in vec4 color;
layout(location = 3) in vec2 choices;

out vec2 dio_place;
flat out vec4 dio_limits;
flat out vec4 dio_tint;
flat out vec2 dio_choices;

void main() {
    gl_Position = vec4(places.xy, 0.0, 1.0);
    dio_place = places.zw;
    dio_limits = limits;
    dio_tint = vec4(color.rgb * color.a, color.a);
    dio_choices = vec2(choices.x, choices.y / 256.0);
}
