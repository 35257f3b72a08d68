// Particles, figures, canvases, shaders and render groups, pixel by pixel.
#include "stage.h"

#include <diorama/saves.h>

static void put_file(void **state, const char *path, const char *text) {
    put(((stage *)*state)->test, path, text);
}

static void particles_fly_grow_and_change_colour(void **state) {
    stage *self = show(state, "a: {particles: {burst: 1, direction: 0, spread: 0, speed: 8, size: 1, end-scale: 3,"
                              "colors: ['#ff0000', '#0000ff']}}");
    step(self->test, 31);
    set(self, "a", "position.y", "2");
    draw(self);
    assert_only_box(self, 130, 40, 20, 20, 0x800080);
    set(self, "a", "particles.local", "yes");
    draw(self);
    assert_only_box(self, 130, 20, 20, 20, 0x800080);
}

static void figures_are_filled_or_outlined(void **state) {
    stage *self = show(state, "a: {position: [-6, 0], drawing: {figures: [{circle: 2, color: '#ff0000'},"
                              "{circle: 3, outline: yes, width: 0.4},"
                              "{at: [4, 0], polygon: [[0, 0], [4, 0], [4, 4], [2, 1], [0, 4]], color: '#00ff00'},"
                              "{line: [[10, 0], [14, 0], [14, 4]], width: 1, color: '#ffffff80'},"
                              "{image: four.png, at: [6, -3], rectangle: [2, 2]}]}}");
    assert_color(self, -7.8, 0, RED);
    assert_color(self, -7.6, 1.6, SKY);
    assert_color(self, -6, 3, WHITE);
    assert_color(self, -6, 2.5, SKY);
    assert_color(self, -1.7, 3, GREEN);
    assert_color(self, 0, 2, SKY);
    assert_color(self, 1.7, 3, GREEN);
    // The corner is whole, and no darker for being part of two stretches.
    assert_color(self, 8.3, -0.3, 0x8a8b8f);
    assert_color(self, 7.8, 0.3, 0x8a8b8f);
    assert_color(self, -0.5, -2.5, RED);
}

static void a_script_draws_a_line_one_pixel_wide(void **state) {
    put_file(state, "pen.lua",
             "function start(_, e) draw.line(e, {{0, 0.025}, vec(2, 0.025)}, {color = '#ff0000'}) end");
    stage *self = show(state, "a: {scale: [2, 2], behavior: {source: pen.lua, on: {start: start}}}");
    step(self->test, 1);
    draw(self);
    assert_only_box(self, 100, 49, 40, 1, RED);
}

static void a_canvas_keeps_what_is_drawn_on_it_through_a_save(void **state) {
    put_file(state, "paint.lua",
             "function fill(_, e) draw.image(e, {16, 16}, 'four.png'); draw.rectangle(e, {0, 32}, {8, 8}) end\n"
             "function dig(_, e) draw.circle(e, {16, 16}, 4, {blend = 'erase'}) end\n"
             "function wipe(_, e) draw.clear(e) end");
    stage *self = show(state, "a: {canvas: [32, 32], sprite: {size: [8, 8]},"
                              "behavior: {source: paint.lua, on: {start: fill, dig: dig, wipe: wipe}}}");
    fixture *test = self->test;
    step(test, 1);
    draw(self);
    assert_color(self, -0.4, 0.4, RED);
    assert_color(self, -3.6, -3.6, WHITE);
    assert_color(self, -4.2, -3.6, SKY);
    assert_true(try_send(test, "dig", "{}", NULL));
    step(test, 1);
    draw(self);
    assert_color(self, -0.4, 0.4, SKY);
    picture dug = self->shown;
    draw(self);
    assert_int_equal(self->frame.draw_calls, 1);
    assert_true(dio_save(test->game, path_of(test, "save"), NULL, &test->diagnostics) &&
                try_send(test, "wipe", "{}", NULL));
    step(test, 1);
    draw(self);
    assert_only_box(self, 0, 0, 0, 0, SKY);
    assert_true(dio_load(test->game, path_of(test, "save"), &test->diagnostics));
    draw(self);
    assert_true(same_picture(self->shown, dug));
}

static void a_shader_has_uniforms_properties_and_its_own_time(void **state) {
    put_file(state, "mix.glsl",
             "uniform vec4 paint; uniform float hit_points, time; uniform sampler2D palette; uniform bool plain;\n"
             "vec4 shade(vec2 uv) {\n"
             "  if (plain) return color_at(vec2(1.0 - uv.x, uv.y));\n"
             "  return uv.y > 0.5 ? color_at(palette, vec2(0.1, 0.9)) : vec4(paint.r, hit_points / 10.0, time, 1.0);\n"
             "}");
    stage *self =
        show(state, "a: {health: {hp: 5}, time-aware: [0.5], sprite: {size: [4, 4]}, shader: {source: mix.glsl,"
                    "uniforms: {paint: '#ff0000', palette: four.png, piant: 1}, properties: {hit-points: health.hp}}},"
                    "b: {position: [5, 0], sprite: {image: four.png, region: [0, 0, 32, 16], size: [4]},"
                    "shader: {source: mix.glsl, uniforms: {plain: true, paint: [a]}}}");
    assert_contains(self->test->log.bytes, "mix.glsl: it uses no uniform 'piant'");
    assert_contains(self->test->log.bytes, "the uniform 'paint' has no value for");
    step(self->test, 30);
    draw(self);
    assert_color(self, 0, 1, 0xff8040);
    assert_color(self, 0, -1, BLUE);
    assert_color(self, 4, -0.8, GREEN);
}

static void a_shader_is_read_as_people_save_it(void **state) {
    put_file(state, "old.glsl", "\uFEFF// Une lumière\rvec4 shade(vec2 uv) { // vert\r\treturn vec4(0, 1, 0, 1);\r\n}");
    put_file(state, "web.glsl", "/* é */ vec4 shade(vec2 uv) {\n\u00A0 return vec4(1);\n}");
    stage *self =
        show(state, "a: {sprite: {size: [2, 2]}, shader: old.glsl}, b: {position: [3], sprite: {}, shader: web.glsl}");
    assert_color(self, 0, 0, GREEN);
    assert_contains(self->test->log.bytes, "web.glsl:2:1: error: GLSL has only ASCII");
    assert_contains(self->test->log.bytes, "non-breaking space");
}

static void a_broken_shader_has_a_stand_in_until_it_is_mended(void **state) {
    put_file(state, "bad.glsl", "vec4 shade(vec2 uv) {\n\n  return nothing;\n}");
    stage *self = show(state, "a: {sprite: {size: [4, 4]}, shader: bad.glsl}");
    assert_contains(self->test->log.bytes, "bad.glsl:3: error: ");
    assert_color(self, -1.5, 1.5, MAGENTA);
    put_file(state, "bad.glsl", "vec4 shade(vec2 uv) { return vec4(0, 1, 0, 1); }");
    assert_true(dio_reload(self->test->game, &self->test->diagnostics));
    draw(self);
    assert_only_box(self, 80, 30, 40, 40, GREEN);
}

static void a_render_group_has_its_own_resolution_and_fades_as_one(void **state) {
    stage *self = show(state, "low: {render-group: {height: 10}, tint: '#ffffff80', children: {"
                              "a: {position: [2.3, 1.3], sprite: {size: [2, 2], color: '#ff0000'}},"
                              "b: {position: [2.3, 1.3], sprite: {size: [2, 2], layer: 9}}}}");
    assert_only_box(self, 110, 30, 20, 20, 0x8a8b8f);
}

static void a_shader_on_a_render_group_sees_the_whole_picture(void **state) {
    put_file(state, "mirror.glsl", "vec4 shade(vec2 uv) { return color_at(vec2(1.0 - uv.x, uv.y)); }");
    stage *self =
        show(state, "outer: {render-group: {layer: 2}, shader: mirror.glsl, children: {inner: {render-group: ,"
                    "position: [3, 2], sprite: }}}, b: {position: [-3, 2], sprite: {color: '#ff0000', layer: 1}}");
    assert_only_box(self, 65, 25, 10, 10, WHITE);
}

int run_effect_tests(stage *shared) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(particles_fly_grow_and_change_colour, shared),
        cmocka_unit_test_prestate(figures_are_filled_or_outlined, shared),
        cmocka_unit_test_prestate(a_script_draws_a_line_one_pixel_wide, shared),
        cmocka_unit_test_prestate(a_canvas_keeps_what_is_drawn_on_it_through_a_save, shared),
        cmocka_unit_test_prestate(a_shader_has_uniforms_properties_and_its_own_time, shared),
        cmocka_unit_test_prestate(a_shader_is_read_as_people_save_it, shared),
        cmocka_unit_test_prestate(a_broken_shader_has_a_stand_in_until_it_is_mended, shared),
        cmocka_unit_test_prestate(a_render_group_has_its_own_resolution_and_fades_as_one, shared),
        cmocka_unit_test_prestate(a_shader_on_a_render_group_sees_the_whole_picture, shared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
