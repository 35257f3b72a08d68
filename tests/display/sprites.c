// Frames, cameras, scrolling and order, pixel by pixel.
#include "stage.h"

#include <diorama/picking.h>
#include <string.h>

#include <diorama/saves.h>
#include <diorama/scenes.h>

static void flipping_mirrors_about_the_pivot_and_leaves_children(void **state) {
    stage *self =
        show(state, "a: {position: [-5, 0], sprite: {image: four.png, size: [4, 4], pivot: [0, 0.5], flip-x: yes},"
                    "children: {c: {position: [1, 0], sprite: {color: '#ff00ff'}}}},"
                    "b: {position: [5, 0], sprite: {image: four.png, size: [4, 4], flip-y: yes}}");
    assert_color(self, -6, 1, RED);
    assert_color(self, -8, 1, GREEN);
    assert_color(self, -4, 0, MAGENTA);
    assert_color(self, 4, -1, RED);
}

static void tint_and_visibility_pass_down(void **state) {
    stage *self = show(state, "a: {tint: '#ff8000', children: {b: {tint: '#80ffff', children: {c: {sprite: }}}}},"
                              "d: {visible: no, children: {e: {visible: yes, position: [2, 0], sprite: }}}");
    assert_only_box(self, 95, 45, 10, 10, 0x808000);
    set(self, "a", "visible", "no");
    set(self, "d", "visible", "yes");
    draw(self);
    assert_only_box(self, 115, 45, 10, 10, WHITE);
}

static void colours_add_multiply_and_erase(void **state) {
    stage *self = show(state, "back: {sprite: {color: '#804000', size: [20, 10]}},"
                              "a: {sprite: {color: '#4000ff', blend: add}},"
                              "b: {position: [2, 0], sprite: {color: '#80ffff', blend: multiply}},"
                              "c: {position: [4, 0], sprite: {blend: erase}}");
    assert_color(self, 0, 0, 0xc040ff);
    assert_color(self, 2, 0, 0x404000);
    assert_color(self, 4, 0, BLACK);
}

static void the_camera_chooses_the_filter_and_the_pixels_per_unit(void **state) {
    stage *self = show(state, "eye: {camera: {pixels-per-unit: 4, filter: nearest}}, a: {sprite: four.png},"
                              "plain: {position: [8, 0], sprite: }");
    assert_pixel(self->shown, 59, 10, SKY);
    assert_pixel(self->shown, 60, 10, RED);
    assert_pixel(self->shown, 99, 10, RED);
    assert_pixel(self->shown, 186, 50, SKY);
    set(self, "a", "sprite.filter", "smooth");
    draw(self);
    assert_pixel(self->shown, 99, 10, 0xb24c00);
}

// 100 pixels hold 32 three times over, and then the image is half a pixel off the grid.
static void pixel_perfect_scales_by_whole_numbers(void **state) {
    stage *self = show(state, "eye: {camera: {height: 2, pixels-per-unit: 16, pixel-perfect: yes}},"
                              "a: {position: [0.0104, 0], sprite: four.png}");
    const uint32_t across[][2] = {{52, SKY}, {53, RED}, {100, RED}, {101, GREEN}, {148, GREEN}, {149, SKY}};
    for (size_t i = 0; i < DIO_COUNT(across); i++)
        assert_pixel(self->shown, (int)across[i][0], 2, across[i][1]);
    assert_pixel(self->shown, 100, 1, BLACK);
    assert_pixel(self->shown, 100, 97, BLUE);
    assert_pixel(self->shown, 100, 98, BLACK);
}

static void a_camera_with_a_width_has_bars(void **state) {
    stage *self = show(state, "eye: {camera: {width: 8}}, a: {sprite: {size: [30, 1]}}");
    assert_pixel(self->shown, 59, 50, BLACK);
    assert_pixel(self->shown, 60, 50, WHITE);
    assert_pixel(self->shown, 139, 10, SKY);
    assert_pixel(self->shown, 140, 50, BLACK);
}

static void the_view_stays_within_the_cameras_bounds(void **state) {
    assert_only_box(show(state, "eye: {position: [-50, 9], camera: {bounds: [-2, -1, 90, 3]}}, a: {sprite: }"), 15, 55,
                    10, 10, WHITE);
}

static void a_clip_steps_through_the_cells(void **state) {
    stage *self =
        show(state, "a: {sprite: {image: four.png, cell: [16, 16], size: [2]}, animation: {clips: {go: [[2, 1]]}}}");
    assert_only_box(self, 90, 40, 20, 20, RED);
    step(self->test, 5);
    draw(self);
    assert_only_box(self, 90, 40, 20, 20, BLUE);
    step(self->test, 1);
    draw(self);
    assert_only_box(self, 90, 40, 20, 20, GREEN);
}

static void a_trimmed_frame_keeps_its_place(void **state) {
    put(((stage *)*state)->test, "art/hero.json",
        "{\"meta\": {\"image\": \"../four.png\"}, \"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 16, "
        "\"h\": 16}},"
        "\"b\": {\"frame\": {\"x\": 16, \"y\": 0, \"w\": 10, \"h\": 15}, \"sourceSize\": {\"w\": 40, \"h\": 40},"
        "\"spriteSourceSize\": {\"x\": 30, \"y\": 5}}}}");
    stage *self = show(state, "eye: {camera: {pixels-per-unit: 10}}, a: {sprite: {sheet: art/hero.json, frame: 1}}");
    assert_only_box(self, 110, 35, 10, 15, GREEN);
    set(self, "a", "sprite.flip-x", "yes");
    draw(self);
    assert_only_box(self, 80, 35, 10, 15, GREEN);
    assert_color(show(state, "a: {sprite: {sheet: absent.json, size: [4, 4]}}"), -1.5, 1.5, MAGENTA);
}

static void parallax_scrolls_at_its_own_rate(void **state) {
    assert_only_box(
        show(state, "eye: {position: [8, 2], camera: }, far: {parallax: [[0.25, 0]], children: {a: {sprite: }}}"), 75,
        45, 10, 10, WHITE);
}

static void a_repeating_sprite_fills_the_view_wherever_that_is(void **state) {
    stage *self = show(state, "eye: {position: [1000, 0], camera: }, a: {sprite: {image: wide.png, repeat: x}}");
    assert_only_box(self, 0, 45, 200, 10, GREEN);
    set(self, "a", "sprite", "{image: four.png, size: [4, 4], repeat: both}");
    draw(self);
    assert_color(self, -9, 5, RED);
    assert_color(self, 9, -4.9, WHITE);
}

static void y_sorting_puts_the_lower_in_front_with_its_children(void **state) {
    stage *self =
        show(state, "town: {y-sort: , children: {"
                    "low: {position: [0, -1], children: {hat: {position: [0, 3], sprite: {color: '#ff0000'}}}},"
                    "high: {position: [0, 1], sprite: {color: '#00ff00', size: [3, 6]}},"
                    "wood: {y-sort: , position: [0, 9], children: {"
                    "tree: {position: [1, -9], sprite: {color: '#0000ff'}},"
                    "far: {position: [-1, -7], sprite: }}}}}");
    assert_color(self, 0, 2, RED);
    assert_color(self, 1, 0, BLUE);
    assert_color(self, -1, 2, GREEN);
    dio_remove(self->test->world, node(self, "town"), component(self->test, "y-sort"));
    draw(self);
    assert_color(self, 0, 2, GREEN);
}

static void frames_between_ticks_show_the_way_but_not_a_jump(void **state) {
    stage *self = show(state, "eye: {camera: , motion: {velocity: [0, 60]}}, a: {sprite: , motion: {velocity: [120]}}");
    dio_display_library.draw_between(self->display, 0);
    step(self->test, 2);
    dio_display_library.draw_between(self->display, 0.5F);
    capture(self);
    assert_only_box(self, 125, 60, 10, 10, WHITE);
    set(self, "a", "position.x", "-9");
    step(self->test, 1);
    dio_display_library.draw_between(self->display, 0.5F);
    capture(self);
    assert_only_box(self, 25, 70, 10, 10, WHITE);
}

static void a_reload_reads_images_again_and_scenes_have_layers(void **state) {
    fixture *test = ((stage *)*state)->test;
    put_squares(test, "skin.png", 1, 1, 4, &(uint32_t){0xffff0000});
    stage *self = show(state, "a: {sprite: {image: skin.png, size: [3, 1], layer: 99}}");
    assert_color(self, 1, 0, RED);
    put_squares(test, "skin.png", 1, 1, 4, &(uint32_t){0xff0000ff});
    put(test, "hud.yml", "scene: {b: {sprite: {layer: -5}}}");
    put(test, "game.yml",
        "game: {start: main, scenes: [source: main.yml, {source: hud.yml, attributes: {render-layer: 1}}]}");
    assert_true(dio_reload(test->game, &test->diagnostics) &&
                dio_load_scene(test->game, "hud", NULL, &test->diagnostics));
    draw(self);
    assert_color(self, 1, 0, BLUE);
    assert_color(self, 0, 0, WHITE);
    // Over a view with depth it stays flat, and lights leave it alone.
    show(state, "eye: {position: [0, 0, -5], rotation: {y: 0.5}, camera: {projection: perspective}},"
                "dark: {light-source: {type: ambient, intensity: 0}}, a: {position: [0, 0, -2], sprite: }");
    assert_color(self, 1, 0, BLACK);
    assert_color(self, 0, 0, WHITE);
}

static void picking_finds_what_is_drawn_in_front(void **state) {
    stage *self = show(
        state, "eye: {position: [0.3, 0], camera: }, top: {position: [-4, 1], sprite: {color: '#0000ff', layer: 1, "
               "size: [1, 5]}},"
               "far: {parallax: {factor: [0, 0]}, position: [0, -4], sprite: {color: '#800000', repeat: x}},"
               "yard: {y-sort: , children: {a: {position: [-4, -1], rotation: {z: 0.1}, sprite: {color: '#008000', "
               "size: [4, 4]}},"
               "  pen: {y-sort: , position: [0, 3], children: {b: {position: [-3, -5], sprite: {color: '#000080', "
               "size: [2, 5]}}}},"
               "  c: {position: [-3, 1], sprite: {image: wide.png, size: [5, 0], pivot: [0.2, 0.92], flip-x: yes}}}},"
               "group: {render-group: {layer: -1}, children: {d: {position: [3, 0], sprite: {color: '#808000', size: "
               "[4, 4], layer: 5}}}},"
               "e: {position: [5, 1], sprite: {image: four.png, cell: [16, 16], frame: 3, size: [3, 3]}}");
    static const struct {
        const char *name;
        uint32_t color;
    } looks[] = {{"top", BLUE}, {"far", 0x800000}, {"a", 0x008000}, {"b", 0x000080},
                 {"c", GREEN},  {"d", 0x808000},   {"e", WHITE}};
    dio_game *game = self->test->game;
    const dio_picking_service *picking = dio_find_service(game, "picking");
    dio_entity camera = node(self, "eye");
    dio_view view = dio_view_through(game, camera, dio_world_matrix(self->test->world, camera), (dio_vec2){200, 100});
    for (int y = 1; y < 100; y += 4)
        for (int x = 1; x < 200; x += 4) {
            dio_vec2 point = {((float)x + 0.5F) / 100 - 1, 1 - ((float)y + 0.5F) / 50};
            dio_picks picks = picking->at(picking->state, &view, point, NULL);
            uint32_t color = SKY;
            for (size_t i = 0; picks.count && i < DIO_COUNT(looks); i++)
                if (strcmp(dio_entity_node_name(game, picks.items->entity), looks[i].name) == 0)
                    color = looks[i].color;
            assert_pixel(self->shown, x, y, color);
        }
}

int run_sprite_tests(stage *shared) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(picking_finds_what_is_drawn_in_front, shared),
        cmocka_unit_test_prestate(flipping_mirrors_about_the_pivot_and_leaves_children, shared),
        cmocka_unit_test_prestate(tint_and_visibility_pass_down, shared),
        cmocka_unit_test_prestate(colours_add_multiply_and_erase, shared),
        cmocka_unit_test_prestate(the_camera_chooses_the_filter_and_the_pixels_per_unit, shared),
        cmocka_unit_test_prestate(pixel_perfect_scales_by_whole_numbers, shared),
        cmocka_unit_test_prestate(a_camera_with_a_width_has_bars, shared),
        cmocka_unit_test_prestate(the_view_stays_within_the_cameras_bounds, shared),
        cmocka_unit_test_prestate(a_clip_steps_through_the_cells, shared),
        cmocka_unit_test_prestate(a_trimmed_frame_keeps_its_place, shared),
        cmocka_unit_test_prestate(parallax_scrolls_at_its_own_rate, shared),
        cmocka_unit_test_prestate(a_repeating_sprite_fills_the_view_wherever_that_is, shared),
        cmocka_unit_test_prestate(y_sorting_puts_the_lower_in_front_with_its_children, shared),
        cmocka_unit_test_prestate(frames_between_ticks_show_the_way_but_not_a_jump, shared),
        cmocka_unit_test_prestate(a_reload_reads_images_again_and_scenes_have_layers, shared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
