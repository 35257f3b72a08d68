// Models, lights and shadows, pixel by pixel. Each variant of a shader takes a while to compile, so the scenes are
// alike.
#include "stage.h"

#include <diorama/properties.h>
#include <diorama/saves.h>
#include <diorama/vectors.h>

#include <stdlib.h>

// A unit is 10 pixels through the first, and through the second at z = 0.
#define LEVEL "eye: {position: [0, 0, 10], camera: {projection: orthographic}},"
#define DEEP "eye: {position: [0, 0, 5], camera: {projection: perspective, field-of-view: 90deg}},"
#define WALL                                                                                                           \
    "wall: {position: [0, 0, -0.5], model: {mesh: {box: [40, 40, 1]}, material: {color: '#c0c0c0', roughness: 1}}},"
#define DARK "dark: {light-source: {type: ambient, intensity: 0}},"
#define BACKDROP "wall: {sprite: {size: [40, 40], color: '#c0c0c0'}},"
#define BLOCK(color) "model: {mesh: {box: [2, 2, 2]}, material: {unlit: yes, color: '" color "'}}"

enum { GREY = 0xc0c0c0 };

static uint32_t color_at(const stage *self, double x, double y) {
    return self->shown.pixels[(int)(50 - y * 10) * self->shown.width + (int)(100 + x * 10)] & WHITE;
}

static uint32_t green_at(const stage *self, double x, double y) {
    return color_at(self, x, y) >> 8 & 0xff;
}

static void change(stage *self, const char *name, const char *property, const char *value) {
    set(self, name, property, value);
    draw(self);
}

static void take(stage *self, const char *name, const char *component_name) {
    dio_remove(self->test->world, node(self, name), component(self->test, component_name));
    draw(self);
}

static void what_is_nearer_is_larger_and_in_front(void **state) {
    stage *self =
        show(state, DEEP "a: {position: [0, 0, 1.5], " BLOCK(
                        "#ff0000") "},"
                                   "b: {position: [2, 0, -1], " BLOCK(
                                       "#4080c0") "},"
                                                  "mirrored: {position: [-6, 0, -1], scale: [-1, 1, 1], " BLOCK(
                                                      "#00ff00") "},"
                                                                 "behind: {position: [0, 0, 9], " BLOCK("#ffffff") "}");
    assert_color(self, 1.8, 1.8, RED);
    assert_color(self, 1.8, 0, RED);
    assert_color(self, 2.5, 0, 0x4080c0);
    assert_color(self, 2.5, 1.2, SKY);
    assert_color(self, -6.8, 0, GREEN);
    assert_int_equal(self->frame.meshes, 3);
    assert_int_equal(self->frame.mesh_calls, 2);
}

static void rays_and_projection_agree_with_the_picture(void **state) {
    stage *self =
        show(state, "eye: {position: [4, 6, 8], camera: {projection: perspective}, look-at: {point: [1, 0, 0]}},"
                    "a: {position: [-2, 1, 1], scale: [0.2, 0.2, 0.2], " BLOCK("#ff0000") "}");
    dio_view seen = dio_current_view(self->test->game);
    dio_vec3 place = {-2, 1, 1}, shown = dio_project(&seen, place);
    assert_color(self, shown.x * 10, shown.y * 5, RED);
    dio_ray ray = dio_screen_ray(&seen, (dio_vec2){shown.x, shown.y});
    assert_float_equal(dio_vec3_dot(ray.direction, dio_vec3_unit(dio_vec3_subtract(place, ray.origin), place)), 1,
                       1e-5);
    assert_true(dio_project(&seen, (dio_vec3){8, 12, 16}).z < 0);
    picture aimed = self->shown;
    step(self->test, 1);
    take(self, "eye", "look-at");
    assert_true(same_picture(self->shown, aimed));
}

static void a_camera_follows_in_depth_and_scripts_see_through_it(void **state) {
    put(((stage *)*state)->test, "sight.lua",
        "function look(_, e) local from, way = camera.ray({0, 0})\n"
        "  e.vars.from, e.vars.down, e.vars.ground = from, way.y, camera.to_ground({0, 0})\n"
        "  e.vars.depth = select(2, camera.to_screen({1, 0, -7})); camera.aim(e, {1, 5, -7}) end");
    stage *self = show(state, "a: {position: [1, 0, -7], behavior: {source: sight.lua, on: {look: look}}},"
                              "eye: {camera: {projection: perspective}, follow: {offset: [0, 3, 4]}, look-at: }");
    ((dio_follow *)edit(self, "eye", "follow"))->target = node(self, "a");
    ((dio_look_at *)edit(self, "eye", "look-at"))->target = node(self, "a");
    step(self->test, 1);
    assert_true(try_send(self->test, "look", "{}", NULL));
    step(self->test, 1);
    const char *id = dio_entity_id(self->test->game, node(self, "a"), &self->test->arena);
    assert_property(self->test, id, "vars",
                    "{from: {x: 1, y: 3, z: -3}, down: -0.6, ground: {x: 1, y: 0, z: -7}, depth: 5}");
    assert_property(self->test, id, "rotation", "[0.25, 0, 0]");
}

static void a_shot_has_its_own_size_and_camera(void **state) {
    stage *self = show(state, "a: {position: [50, 1, 0], " BLOCK("#ff0000") "}");
    dio_camera camera = {.height = 4, .background = {0, 0, 1, 1}, .projection = DIO_ORTHOGRAPHIC, .near = 1, .far = 20};
    dio_shot shot = {1, 2, &camera, .placement = {{{1}, {0, 1}, {0, 0, 1}, {50, 0, 9, 1}}}};
    assert_int_equal(dio_display_library.draw_shot(self->display, &shot).height, 2);
    uint8_t *pixels = dio_display_library.read_pixels(self->display);
    assert_memory_equal(pixels, "\xff\0\0\0\0\xff", 6);
    free(pixels);
    shot.width = 1 << 20;
    assert_int_equal(dio_display_library.draw_shot(self->display, &shot).width, 0);
}

static void models_show_with_no_light_or_camera(void **state) {
    stage *self = show(state, "a: {position: [300, 0, 0], model: {mesh: {box: [50, 50, 50]}}}");
    assert_true(green_at(self, 0, 1.8) > green_at(self, 1.5, -0.5) + 20 && green_at(self, 1.5, -0.5) > 100);
    assert_color(self, -8, 0, SKY);
    show(state,
         "under: {sprite: {size: [4, 4]}}, a: {" BLOCK("#ff0000") "}, over: {position: [1, 0], sprite: {layer: 1}}");
    assert_color(self, -1.5, 0, WHITE);
    assert_color(self, 0, 0, RED);
    assert_color(self, 0.8, 0, WHITE);
}

static void all_six_primitives_are_drawn(void **state) {
    static const char *const primitives[] = {"triangle", "triangle-strip", "triangle-fan",
                                             "line",     "line-strip",     "point"};
    // For a square, whether each covers a point near its right, its top and its left, and then its bottom and right
    // edges.
    static const char *const covers[] = {"x..", "xx.", "xxx", "...x.", "...xx", "....."};
    for (size_t i = 0; i < DIO_COUNT(primitives); i++) {
        stage *self = show(
            state,
            dio_arena_format(
                &((stage *)*state)->test->arena,
                LEVEL
                "a: {position: [0.05, 0.05], model: {material: {unlit: yes, double-sided: yes}, mesh: {primitive: %s,"
                "vertices: [[[0, 0]], [[4, 0]], [[4, 4]], [[0, 4]]], indices: [0, 1, 2%s]}}}",
                primitives[i], i ? ", 3" : ""));
        assert_color(self, 3.5, 1, covers[i][0] == 'x' ? WHITE : SKY);
        assert_color(self, 2, 3.5, covers[i][1] == 'x' ? WHITE : SKY);
        assert_color(self, 0.5, 2, covers[i][2] == 'x' ? WHITE : SKY);
        if (covers[i][0] == 'x')
            continue;
        assert_color(self, 2.05, 0.05, covers[i][3] == 'x' ? WHITE : SKY);
        assert_color(self, 4.05, 2.05, covers[i][4] == 'x' ? WHITE : SKY);
        assert_color(self, 0.05, 0.05, WHITE);
    }
}

static void glass_blends_in_linear_colour_from_far_to_near(void **state) {
    stage *self = show(state, LEVEL "near: {position: [0, 0, 3], " BLOCK("#ff000080") "}, far: {" BLOCK(
                                  "#00ff0080") "},"
                                               "back: {position: [0, 0, -3], " BLOCK("#000000") "}");
    assert_color(self, 0, 0, 0xbc8900);
    change(self, "back", "tint", "[1, 1, 1, 0]");
    assert_int_equal(self->frame.meshes, 2);
}

static void textures_are_upright_masked_and_reloaded(void **state) {
    stage *self = show(state, LEVEL
                       "a: {model: {mesh: {box: [4, 4, 4]}, material: {unlit: yes, alpha: mask, texture: four.png}}},"
                       "b: {position: [6, 0], model: {mesh: {box: [4, 4, 4]}, material: {unlit: yes, alpha: mask, "
                       "texture: glass.png}}},"
                       "c: {position: [-6, 0], model: {mesh: {box: [4, 4, 4]}, material: {unlit: yes, alpha: mask, "
                       "texture: new.png}}}");
    assert_color(self, -1, 1, RED);
    assert_color(self, -1, -1, BLUE);
    assert_color(self, 5, 0, RED);
    assert_color(self, 7, 0, SKY);
    assert_color(self, -7.5, 1.5, MAGENTA);
    put_squares(self->test, "new.png", 1, 1, 4, (const uint32_t[]){0xff804020});
    assert_true(dio_reload(self->test->game, &self->test->diagnostics));
    draw(self);
    assert_color(self, -7.5, 1.5, 0x804020);
}

// The left of each image does nothing, and its right does.
static void each_texture_of_a_material_acts(void **state) {
    fixture *test = ((stage *)*state)->test;
    put_squares(test, "plain.png", 2, 1, 16, (const uint32_t[]){0xff80ff00, 0xff80ff00});
    put_squares(test, "level.png", 2, 1, 16, (const uint32_t[]){0xff8080ff, 0xff8080ff});
    put_squares(test, "black.png", 2, 1, 16, (const uint32_t[]){0xff000000, 0xff000000});
    put_squares(test, "bump.png", 2, 1, 16, (const uint32_t[]){0xff8080ff, 0xff8000a0});
    put_squares(test, "metal.png", 2, 1, 16, (const uint32_t[]){0xff80ff00, 0xff00ffff});
    put_squares(test, "glow.png", 2, 1, 16, (const uint32_t[]){0xff000000, 0xff00ff00});
    static const char *const images[][4] = {{"bump", "plain", "black", "plain"},
                                            {"level", "metal", "black", "plain"},
                                            {"level", "plain", "black", "metal"},
                                            {"level", "plain", "glow", "plain"}};
    for (size_t i = 0; i < DIO_COUNT(images); i++) {
        stage *self =
            show(state,
                 dio_arena_format(
                     &test->arena,
                     LEVEL "sun: {light-source: {type: directional, direction: [0, -1, -1], intensity: 0.5}}, air: "
                           "{light-source: {type: ambient, intensity: 0.4}},"
                           "a: {model: {mesh: {box: [4, 4, 4]}, material: {color: '#c0c0c0', metallic: 1, roughness: "
                           "1, emissive: '#ffffff', normal-texture: %s.png,"
                           "metallic-roughness-texture: %s.png, emissive-texture: %s.png, occlusion-texture: %s.png}}}",
                     images[i][0], images[i][1], images[i][2], images[i][3]));
        int difference = (int)green_at(self, 1, 0) - (int)green_at(self, -1, 0);
        assert_true(i == 3 ? difference > 10 : difference < -10);
    }
}

static void joints_move_vertices_that_have_their_own_colours(void **state) {
    static const struct {
        float positions[3][3], colors[3][3], weights[3][4];
        uint8_t joints[3][4];
        dio_matrix binds[2];
    } data = {{{-4, 0, 0}, {4, 0, 0}, {0, 1, 0}},
              {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}},
              {{1}, {1}, {1}},
              {{0}, {0}, {1}},
              {{{{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}}, {{{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}}}};
    fixture *test = ((stage *)*state)->test;
    assert_true(dio_write_file(path_of(test, "sail.bin"), &data, sizeof data, &test->diagnostics));
    char *text = dio_arena_format(
        &test->arena, "%s",
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0, 2]}], 'skins': [{'joints': [0, 1], "
        "'inverseBindMatrices': 4}],"
        "'nodes': [{'name': 'Foot', 'children': [1]}, {'name': 'Top', 'translation': [0, 3, 0]}, {'mesh': 0, 'skin': "
        "0}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'COLOR_0': 1, 'WEIGHTS_0': 2, 'JOINTS_0': 3}}]}],"
        "'buffers': [{'uri': 'sail.bin', 'byteLength': 260}], 'bufferViews': [{'buffer': 0, 'byteLength': 260}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
        "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
        "{'bufferView': 0, 'byteOffset': 72, 'componentType': 5126, 'count': 3, 'type': 'VEC4'},"
        "{'bufferView': 0, 'byteOffset': 120, 'componentType': 5121, 'count': 3, 'type': 'VEC4'},"
        "{'bufferView': 0, 'byteOffset': 132, 'componentType': 5126, 'count': 2, 'type': 'MAT4'}]}");
    for (char *at = text; *at; at++)
        *at = (char)(*at == '\'' ? '"' : *at);
    put(test, "sail.gltf", text);
    stage *self =
        show(state, LEVEL "a: {lit: no, model: sail.gltf}, b: {position: [0, -5], lit: no, model: sail.gltf}");
    assert_color(self, 0, 3.5, GREEN);
    assert_color(self, 2, 3, SKY);
    assert_color(self, 0, -1.5, GREEN);
    assert_int_equal(self->frame.mesh_calls, 1);
}

static void a_model_takes_the_shader_of_a_sprite(void **state) {
    fixture *test = ((stage *)*state)->test;
    put(test, "top.glsl",
        "uniform vec4 paint; vec4 shade(vec2 uv) { return surface_position().y > 0.0 ? paint : color_at(uv); }");
    stage *self =
        show(state, LEVEL "a: {shader: {source: top.glsl, uniforms: {paint: '#4080c0'}}, " BLOCK("#ffffff") "}");
    assert_color(self, 0, 0.5, 0x4080c0);
    assert_color(self, 0, -0.5, WHITE);
    put(test, "top.glsl", "broken");
    assert_true(dio_reload(test->game, &test->diagnostics));
    draw(self);
    assert_color(self, -0.8, 0.8, MAGENTA);
}

static void sprites_stand_among_models_and_billboards_face_the_camera(void **state) {
    stage *self = show(
        state, LEVEL
        "a: {" BLOCK("#000000") "}, b: {sprite: {image: four.png, size: [4, 4], layer: 5}},"
                                "c: {position: [-6, 0], rotation: {y: 90deg}, billboard: , sprite: {size: [2, 2]},"
                                "children: {edge-on: {position: [0, 3], sprite: }}},"
                                "d: {position: [6, 0], sprite: {size: [2, 2], layer: 1, color: '#00ff00'}}, e: "
                                "{position: [6, 0], sprite: {size: [3, 3]}},"
                                "f: {position: [0, -4, 1], drawing: {figures: [{circle: 0.5, color: '#0000ff'}]}}");
    assert_color(self, -0.5, 0.5, BLACK);
    assert_color(self, -1.5, 1.5, RED);
    assert_color(self, -6.8, 0.8, WHITE);
    assert_color(self, -6, 3, SKY);
    assert_color(self, 6, 0, GREEN);
    assert_color(self, 7.2, 0, WHITE);
    assert_color(self, 0, -4, BLUE);
    show(state, "eye: {position: [10, 0, 0], look-at: , camera: {projection: orthographic}},"
                "a: {particles: {burst: 1, speed: 0, size: 2, offset: [0, 0, -3]}}");
    step(self->test, 1);
    draw(self);
    assert_only_box(self, 120, 40, 20, 20, WHITE);
}

// The same picture but for its distance, so the same letters must be made for it.
static void text_is_as_sharp_from_near_as_from_far(void **state) {
    stage *self = show(state, DEEP "a: {position: [0, 0, -3], text: {value: Wig, size: 8}}");
    picture far = self->shown;
    assert_false(same_picture(far, show(state, DEEP "a: {}")->shown));
    show(state, DEEP "a: {position: [0, 0, 4.5], text: {value: Wig, size: 0.5}}");
    for (int i = 0; i < far.width * far.height; i++)
        assert_pixel(self->shown, i % far.width, i / far.width, far.pixels[i] & WHITE);
}

static void the_sky_lies_behind_and_fog_hides_what_is_far(void **state) {
    stage *self = show(
        state, DEEP "air: {sky: {color: '#ff0000', horizon: '#ff0000', ground: '#0000ff'}}, a: {" BLOCK("#00ff00") "}");
    assert_color(self, 0, 4, RED);
    assert_true((color_at(self, 0, -4.5) & 0xff) > 240);
    assert_color(self, 0, 0, GREEN);
    change(self, "air", "fog", "{start: 1, end: 2}");
    assert_color(self, 0, 0, RED);
}

// Each lights the middle of a wall in 3D, and of a sprite in a flat view.
static void each_kind_of_light_lights_until_it_is_switched_off(void **state) {
    static const struct {
        const char *in_depth, *flat;
        bool everywhere;
    } lights[] = {
        {"position: [0, 0, 1], light-source: {radius: 5, intensity: 1.3}", "light-source: {radius: 5}", false},
        {"position: [0, 0, 4], light-source: {type: spot, radius: 500}",
         "position: [0, 4], rotation: {z: -90deg}, light-source: {type: spot, radius: 500}", false},
        {"light-source: {type: directional}", "light-source: {type: directional}", true},
        {"light-source: {type: ambient}", "light-source: {type: ambient}", true},
        {"light-map: {shape: {circle: 2}}", "light-map: {shape: {polygon: [[[-1, -1], [1, -1], [0, 2]]]}}", false},
    };
    for (size_t i = 0; i < 2 * DIO_COUNT(lights); i++) {
        stage *self = show(state, dio_arena_format(&((stage *)*state)->test->arena, "%s" DARK "light: {%s}",
                                                   i % 2 ? BACKDROP : LEVEL WALL,
                                                   i % 2 ? lights[i / 2].flat : lights[i / 2].in_depth));
        assert_in_range(green_at(self, 0, 0), 0xbc, 0xd0);
        assert_int_equal(green_at(self, 6, 0), lights[i / 2].everywhere ? green_at(self, 0, 0) : 0);
        change(self, "light", "visible", "no");
        assert_color(self, 0, 0, BLACK);
        change(self, "wall", "lit", "no");
        assert_color(self, 0, 0, GREY);
    }
}

static void hundreds_of_lights_each_have_their_own_colour(void **state) {
    dio_text nodes = {0};
    dio_text_format(&nodes, LEVEL WALL DARK);
    for (int i = 0; i < 200; i++)
        dio_text_format(&nodes, "l%d: {position: [%d.5, %d.5, 0.1], light-source: {radius: 0.5, color: '%s'}},", i,
                        i % 20, i / 20, i % 2 ? "#ff0000" : "#0000ff");
    stage *self = show(state, dio_text_string(&nodes));
    dio_text_free(&nodes);
    change(self, "eye", "position", "[10, 5, 10]");
    for (int i = 0; i < 200; i++) {
        int column = i % 20, row = i / 20;
        uint32_t color = color_at(self, column - 9.5, row - 4.5);
        assert_true(color & (i % 2 ? 0x800000 : 0x80) && !(color & (i % 2 ? 0xffff : 0xffff00)));
    }
}

// Down from the middle of the shadow, whose edge must be soft, to the lit wall, which must have no speck.
static void assert_clean_shadow(const stage *self, picture unshaded) {
    int partly = 0;
    for (int y = 50; y < 100; y++) {
        int shown = (int)(self->shown.pixels[y * 200 + 130] & 0xff),
            full = (int)(unshaded.pixels[y * 200 + 130] & 0xff);
        partly += shown > 2 && shown < full - 2;
        assert_true(y < 85 || abs(shown - full) <= 1);
    }
    assert_color(self, 3, 0, BLACK);
    assert_in_range(partly, 1, 25);
}

static void each_kind_of_light_has_shadows_that_need_both_marks(void **state) {
    static const char *const kinds[] = {"point", "spot", "directional"};
    for (size_t i = 0; i < 2 * DIO_COUNT(kinds); i++) {
        stage *self =
            show(state, dio_arena_format(&((stage *)*state)->test->arena,
                                         "%s" DARK "light: {position: [-9, 0, 12], light-source: {type: %s, radius: "
                                         "30, direction: [1, 0, -1], angle: 90deg}},"
                                         "group: {dynamic-shadow: , children: {block: {position: [0, 0, 3], %s}}}",
                                         i % 2 ? BACKDROP : LEVEL WALL, kinds[i / 2],
                                         i % 2 ? "sprite: {size: [2, 2]}" : BLOCK("#ffffff")));
        picture unshaded = self->shown;
        assert_true(green_at(self, 3, 0) > 60);
        if (i % 2 == 0)
            edit(self, "wall", "dynamic-shadow");
        edit(self, "light", "shadow-caster");
        draw(self);
        assert_clean_shadow(self, unshaded);
        assert_true(green_at(self, 0, 0) > 60);
        take(self, "group", "dynamic-shadow");
        assert_pixel(self->shown, 130, 50, unshaded.pixels[50 * 200 + 130] & WHITE);
    }
}

static void flat_shadows_follow_outlines_and_come_from_out_of_view(void **state) {
    stage *self = show(
        state, BACKDROP DARK
        "light: {position: [-14, 0], light-source: {radius: 20}, shadow-caster: , dynamic-shadow: , sprite: },"
        "a: {position: [-11, 0], rotation: {z: 90deg}, dynamic-shadow: , sprite: {image: glass.png, size: [1, 1]}},"
        "b: {position: [-6, 3], dynamic-shadow: , drawing: {figures: [circle: 0.6]}}");
    assert_color(self, -8, -0.5, BLACK);
    assert_true(green_at(self, -8, 0.6) > 60);
    assert_color(self, -3.4, 4, BLACK);
}

static void a_shadow_map_shades_what_lies_within_it(void **state) {
    stage *self = show(state, BACKDROP "map: {position: [2, 0], shadow-map: {shape: {box: [2, 4]}, darkness: 0.5}}");
    assert_color(self, 2, 1.5, 0x8d8d8d);
    assert_color(self, 0.5, 1.5, GREY);
    show(state, LEVEL WALL "map: {shadow-map: {shape: {capsule: [1, 6]}, darkness: 1}}");
    assert_color(self, 0, 2.5, BLACK);
    assert_true(green_at(self, 0.9, 2.9) > 100);
    change(self, "map", "position.z", "1.5");
    assert_true(green_at(self, 0, 2.5) > 100);
}

static void a_render_group_has_its_own_depth_and_light(void **state) {
    stage *self = show(state, LEVEL
                       "g: {render-group: {height: 10}, children: {a: {position: [2.3, 1.3], " BLOCK("#ff0000") "}}}");
    assert_only_box(self, 110, 30, 20, 20, RED);
    show(state, DARK "g: {render-group: , children: {" BACKDROP
                     "}}, map: {position: [0, 3], light-map: {shape: {circle: 1}}}");
    assert_color(self, 0, 3, GREY);
    assert_color(self, 0, -3, BLACK);
}

void models_are_smooth_with_fsaa(void **state) {
    stage *self = show(state, LEVEL "a: {position: [0.05, 0], " BLOCK("#ffffff") "}");
    assert_color(self, 0, 0, WHITE);
    assert_in_range(green_at(self, 1.05, 0), 100, 220);
}

void debug_outlines_bodies_in_depth(void **state) {
    stage *self = show(state, DEEP "a: {position: [0.05, 0, -1], static-body: {shape: {box: [4, 4, 2]}}},"
                                   "b: {position: [0, 0, 1.5], " BLOCK("#000000") "}");
    step(self->test, 1);
    draw(self);
    assert_color(self, 2.05, 0, GREEN);
    assert_true(green_at(self, 1.45, 0) > 100);
    assert_color(self, 1, 0, BLACK);
}

int run_depth_tests(stage *shared) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(what_is_nearer_is_larger_and_in_front, shared),
        cmocka_unit_test_prestate(rays_and_projection_agree_with_the_picture, shared),
        cmocka_unit_test_prestate(a_camera_follows_in_depth_and_scripts_see_through_it, shared),
        cmocka_unit_test_prestate(a_shot_has_its_own_size_and_camera, shared),
        cmocka_unit_test_prestate(models_show_with_no_light_or_camera, shared),
        cmocka_unit_test_prestate(all_six_primitives_are_drawn, shared),
        cmocka_unit_test_prestate(glass_blends_in_linear_colour_from_far_to_near, shared),
        cmocka_unit_test_prestate(textures_are_upright_masked_and_reloaded, shared),
        cmocka_unit_test_prestate(each_texture_of_a_material_acts, shared),
        cmocka_unit_test_prestate(joints_move_vertices_that_have_their_own_colours, shared),
        cmocka_unit_test_prestate(a_model_takes_the_shader_of_a_sprite, shared),
        cmocka_unit_test_prestate(sprites_stand_among_models_and_billboards_face_the_camera, shared),
        cmocka_unit_test_prestate(text_is_as_sharp_from_near_as_from_far, shared),
        cmocka_unit_test_prestate(the_sky_lies_behind_and_fog_hides_what_is_far, shared),
        cmocka_unit_test_prestate(each_kind_of_light_lights_until_it_is_switched_off, shared),
        cmocka_unit_test_prestate(hundreds_of_lights_each_have_their_own_colour, shared),
        cmocka_unit_test_prestate(each_kind_of_light_has_shadows_that_need_both_marks, shared),
        cmocka_unit_test_prestate(flat_shadows_follow_outlines_and_come_from_out_of_view, shared),
        cmocka_unit_test_prestate(a_shadow_map_shades_what_lies_within_it, shared),
        cmocka_unit_test_prestate(a_render_group_has_its_own_depth_and_light, shared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
