// What is drawn, pixel by pixel.
#include "stage.h"

#include <diorama/components.h>
#include <diorama/spawn.h>

#include <math.h>
#include <string.h>

static void x_is_right_and_y_is_up(void **state) {
    stage *self = show(state, "a: {position: [3, 2], sprite: {color: '#ff0000', size: [2, 1]}}");
    assert_only_box(self, 120, 25, 20, 10, RED);
}

static void a_plain_sprite_is_a_white_unit_square_at_any_depth(void **state) {
    assert_only_box(show(state, "a: {position: [0, 0, 5000], sprite: }"), 95, 45, 10, 10, WHITE);
}

static void an_image_is_upright_and_turns_counter_clockwise(void **state) {
    stage *self = show(state, "a: {position: [-5, 0], sprite: {image: four.png, size: [4, 4]}},"
                              "b: {rotation: {z: 90deg}, sprite: {image: four.png, size: [4, 4]}},"
                              "c: {position: [5, 0], scale: [-1, 1], sprite: {image: four.png, size: [4, 4]}}");
    assert_color(self, -6, 1, RED);
    assert_color(self, -4, 1, GREEN);
    assert_color(self, -6, -1, BLUE);
    assert_color(self, -1, -1, RED);
    assert_color(self, -1, 1, GREEN);
    assert_color(self, 6, 1, RED);
}

static void a_child_follows_its_parents_place_turn_and_scale(void **state) {
    stage *self = show(state, "a: {position: [2, -2], rotation: {z: 0.25}, scale: [2, 3], children: {"
                              "b: {position: [2, 0], sprite: }}}");
    assert_only_box(self, 105, 20, 30, 20, WHITE);
    ((dio_transform *)edit(self, "a", "transform"))->position.x = -2;
    draw(self);
    assert_only_box(self, 65, 20, 30, 20, WHITE);
}

static void the_pivot_lies_at_the_entity(void **state) {
    assert_only_box(show(state, "a: {sprite: {size: [4, 2], pivot: [0, 0]}}"), 100, 30, 40, 20, WHITE);
    assert_only_box(show(state, "a: {rotation: {z: 0.25}, sprite: {size: [4, 2], pivot: [0, 1]}}"), 100, 10, 20, 40,
                    WHITE);
}

static void size_comes_from_the_image_or_its_region(void **state) {
    assert_only_box(show(state, "a: {sprite: wide.png}"), 90, 45, 20, 10, GREEN);
    assert_only_box(show(state, "a: {sprite: {image: wide.png, size: [8]}}"), 60, 30, 80, 40, GREEN);
    assert_only_box(show(state, "a: {sprite: {image: wide.png, size: [0, 2]}}"), 80, 40, 40, 20, GREEN);
    assert_only_box(show(state, "a: {sprite: {image: wide.png, region: [0, 0, 40, 80]}}"), 98, 46, 4, 8, GREEN);
}

static void a_region_shows_nothing_of_its_neighbours(void **state) {
    assert_only_box(show(state, "a: {sprite: {image: four.png, region: [16, 0, 16, 16], size: [8, 8]}}"), 60, 10, 80,
                    80, GREEN);
    assert_only_box(show(state, "a: {position: [0.02, 0.02], sprite: {image: four.png, region: [0, 16, 16], "
                                "size: [0.4, 0.4]}}"),
                    98, 48, 4, 4, BLUE);
}

static void colour_multiplies_and_alpha_blends(void **state) {
    stage *self = show(state, "back: {sprite: {color: '#0000ff', size: [20, 10]}},"
                              "a: {position: [-5, 0], sprite: {image: four.png, size: [4, 4], color: '#804020'}},"
                              "b: {sprite: {color: '#ff000040'}},"
                              "c: {position: [5, 0], sprite: {image: glass.png, size: [4, 2]}}");
    assert_color(self, -6, 1, 0x800000);
    assert_color(self, -4, -1, 0x804020);
    assert_color(self, 0, 0, 0x4000bf);
    assert_color(self, 4, 0, 0x80007f);
    assert_color(self, 6, 0, BLUE);
    // The green of the clear half does not seep into the edge.
    assert_true((self->shown.pixels[50 * 200 + 150] & GREEN) == 0);
}

static void layers_come_first_and_then_the_authored_order(void **state) {
    stage *self = show(state, "top: {position: [-1, 0], sprite: {color: '#ff0000', layer: 2147483647}},"
                              "middle: {sprite: {color: '#00ff00', size: [3, 1], layer: 256}},"
                              "later: {position: [1, 0], sprite: {color: '#ff00ff', layer: 256}},"
                              "low: {sprite: {color: '#0000ff', size: [5, 1], layer: 1}},"
                              "lowest: {sprite: {size: [7, 1], layer: -2147483648}}");
    assert_color(self, -1, 0, RED);
    assert_color(self, 0, 0, GREEN);
    assert_color(self, 1, 0, MAGENTA);
    assert_color(self, 2, 0, BLUE);
    assert_color(self, 3, 0, WHITE);
}

static void the_order_does_not_depend_on_storage(void **state) {
    stage *self = show(state, "gone: {sprite: }, a: {sprite: {size: [5, 1]}, children: {"
                              "b: {health: , sprite: {color: '#ff0000', size: [3, 1]}}}},"
                              "c: {sprite: {color: '#00ff00'}}");
    dio_destroy(self->test->world, node(self, "gone"));
    edit(self, "a", "bag");
    draw(self);
    assert_color(self, 0, 0, GREEN);
    assert_color(self, 1, 0, RED);
    assert_color(self, 2, 0, WHITE);
}

static void the_camera_places_turns_and_zooms_the_view(void **state) {
    stage *self = show(state, "eye: {position: [100, 50], camera: {height: 5}}, a: {position: [101, 50], sprite: }");
    assert_only_box(self, 110, 40, 20, 20, WHITE);
    dio_transform *eye = edit(self, "eye", "transform");
    eye->rotation.z = 0.25F;
    eye->scale = (dio_vec3){2, 2, 0};
    draw(self);
    assert_only_box(self, 95, 55, 10, 10, WHITE);
    ((dio_transform *)edit(self, "eye", "transform"))->scale = (dio_vec3){0};
    draw(self);
    assert_only_box(self, 110, 40, 20, 20, WHITE);
}

static void the_first_camera_of_the_highest_priority_is_used(void **state) {
    stage *self = show(state, "a: {camera: {background: '#ff0000', priority: -2}},"
                              "b: {health: , camera: {background: '#00ff0000', priority: -1}},"
                              "c: {camera: {background: '#0000ff', priority: -1}}");
    assert_color(self, 0, 0, GREEN);
}

static void a_missing_or_broken_image_has_a_stand_in(void **state) {
    static const char *const names[] = {"absent.png", "broken.png", "empty.png",
                                        "vast.tga",   "cmyk.jpg",   "../outside.png"};
    static const uint8_t vast[18] = {[2] = 2, [13] = 0x7f, [15] = 0x7f, [16] = 32};
    stage *self = show(state, "a: {sprite: {size: [4, 4], color: '#000000', region: [500, 500, 8, 8]}}");
    put(self->test, "broken.png", "\x89PNG\r\n\x1a\nand no more");
    put(self->test, "empty.png", "");
    assert_int_equal(
        run_program(self->test, NULL, (const char *const[]){"cp", DIORAMA_SOURCE "/tests/display/cmyk.jpg", ".", NULL}),
        0);
    put_bytes(self->test, "vast.tga", vast, sizeof vast);
    for (size_t i = 0; i < DIO_COUNT(names); i++) {
        dio_string_set(&((dio_sprite *)edit(self, "a", "sprite"))->image, names[i]);
        draw(self);
        assert_color(self, -1.5, 1.5, MAGENTA);
        assert_color(self, -0.5, 1.5, BLACK);
        assert_contains(self->test->log.bytes, dio_arena_format(&self->test->arena, "stand-in for '%s'", names[i]));
        dio_text_truncate(&self->test->log, 0);
        draw(self);
        assert_int_equal(self->test->log.length, 0);
    }
}

static void only_what_can_be_seen_is_drawn(void **state) {
    stage *self = show(state, "edge: {position: [14, 0], rotation: {z: 0.25}, sprite: {size: [1, 10]}},"
                              "far: {position: [0, 6], sprite: }, clear: {sprite: {color: '#ffffff00'}},"
                              "lost: {sprite: }");
    ((dio_transform *)edit(self, "lost", "transform"))->position.x = NAN;
    draw(self);
    assert_int_equal(self->frame.sprites, 1);
    assert_only_box(self, 190, 45, 10, 10, WHITE);
}

static void a_batch_holds_sixteen_images(void **state) {
    fixture *test = ((stage *)*state)->test;
    dio_text nodes = {0};
    for (uint32_t i = 0; i < 20; i++) {
        put_squares(test, dio_arena_format(&test->arena, "%u.png", i), 1, 1, 1 + (int)i,
                    &(uint32_t){0xff000000 | i * 12});
        for (int copy = 0; copy < 2; copy++)
            dio_text_format(&nodes, "n%u-%d: {position: [%g, %d], sprite: {image: %u.png, size: [1, 1]}},", i, copy,
                            i - 9.5, copy, i);
    }
    stage *self = show(state, nodes.bytes);
    dio_text_free(&nodes);
    assert_int_equal(self->frame.draw_calls, 2);
    for (uint32_t i = 0; i < 20; i++)
        assert_color(self, i - 9.5, 1, i * 12);
}

static void sprites_that_take_turns_between_images_share_a_call(void **state) {
    stage *self = show(state, "a: {sprite: }, b: {position: [2, 0], sprite: wide.png}, c: {position: [4, 0], sprite: },"
                              "d: {position: [6, 0], sprite: wide.png}");
    assert_int_equal(self->frame.draw_calls, 1);
    assert_color(self, 4, 0, WHITE);
    assert_color(self, 6, 0, GREEN);
}

static void a_large_sprite_has_a_batch_to_itself(void **state) {
    stage *self = show(state, "a: {position: [-8, 0], sprite: }, b: {sprite: {image: wide.png, size: [8, 8]}},"
                              "c: {sprite: {color: '#ff0000'}}, d: {position: [8, 0], sprite: wide.png}");
    assert_int_equal(self->frame.draw_calls, 3);
    assert_color(self, -8, 0, WHITE);
    assert_color(self, 0, 0, RED);
    assert_color(self, 2, 0, GREEN);
    assert_color(self, 8, 0, GREEN);
}

static void a_hundred_thousand_moving_sprites_take_one_call(void **state) {
    stage *self = show(state, "");
    fixture *test = self->test;
    put(test, "mote.yml",
        "{motion: {velocity: [1]}, sprite: {image: four.png, region: [0, 0, 16, 16], size: [0.01, 0.01], layer: 1},"
        " children: {hat: {sprite: {image: four.png, size: [0.01, 0.01]}}}}");
    assert_true(dio_spawn_many(dio_find_factory(test->game, "mote", NULL, &test->diagnostics), 0, 50000, NULL,
                               &test->diagnostics));
    step(test, 1);
    draw(self);
    assert_int_equal(self->frame.sprites, 100000);
    assert_int_equal(self->frame.draw_calls, 1);
}

static int greys(picture shown) {
    int count = 0;
    for (int i = 0; i < shown.width * shown.height; i++)
        count += (shown.pixels[i] & WHITE) != WHITE && (shown.pixels[i] & WHITE) != SKY;
    return count;
}

static const char tilted[] = "a: {rotation: {z: 0.05}, sprite: {size: [5, 5]}}";

static void edges_are_hard_without_fsaa(void **state) {
    assert_int_equal(greys(show(state, tilted)->shown), 0);
}

static void debug_outlines_the_bodies(void **state) {
    stage *self = show(state, "a: {sprite: {size: [8, 8], layer: 9}, static-body: {shape: {box: [4.1, 4.1]}}}");
    assert_pixel(self->shown, 120, 50, dio_game_config(self->test->game)->debug ? GREEN : WHITE);
    assert_pixel(self->shown, 110, 50, WHITE);
}

static void edges_are_smooth_with_fsaa(void **state) {
    stage *self = show(state, tilted);
    assert_in_range(greys(self->shown), 100, 300);
    assert_color(self, 0, 0, WHITE);
}

int main(void) {
    void *shared = NULL;
    if (open_plain_stage(&shared) != 0)
        return 1;
    const struct CMUnitTest plain[] = {
        cmocka_unit_test_prestate(x_is_right_and_y_is_up, shared),
        cmocka_unit_test_prestate(a_plain_sprite_is_a_white_unit_square_at_any_depth, shared),
        cmocka_unit_test_prestate(an_image_is_upright_and_turns_counter_clockwise, shared),
        cmocka_unit_test_prestate(a_child_follows_its_parents_place_turn_and_scale, shared),
        cmocka_unit_test_prestate(the_pivot_lies_at_the_entity, shared),
        cmocka_unit_test_prestate(size_comes_from_the_image_or_its_region, shared),
        cmocka_unit_test_prestate(a_region_shows_nothing_of_its_neighbours, shared),
        cmocka_unit_test_prestate(colour_multiplies_and_alpha_blends, shared),
        cmocka_unit_test_prestate(layers_come_first_and_then_the_authored_order, shared),
        cmocka_unit_test_prestate(the_order_does_not_depend_on_storage, shared),
        cmocka_unit_test_prestate(the_camera_places_turns_and_zooms_the_view, shared),
        cmocka_unit_test_prestate(the_first_camera_of_the_highest_priority_is_used, shared),
        cmocka_unit_test_prestate(a_missing_or_broken_image_has_a_stand_in, shared),
        cmocka_unit_test_prestate(only_what_can_be_seen_is_drawn, shared),
        cmocka_unit_test_prestate(a_batch_holds_sixteen_images, shared),
        cmocka_unit_test_prestate(sprites_that_take_turns_between_images_share_a_call, shared),
        cmocka_unit_test_prestate(a_large_sprite_has_a_batch_to_itself, shared),
        cmocka_unit_test_prestate(edges_are_hard_without_fsaa, shared),
        cmocka_unit_test_prestate(debug_outlines_the_bodies, shared),
        cmocka_unit_test_prestate(a_hundred_thousand_moving_sprites_take_one_call, shared),
    };
    const struct CMUnitTest smooth[] = {
        cmocka_unit_test(edges_are_smooth_with_fsaa),     cmocka_unit_test(models_are_smooth_with_fsaa),
        cmocka_unit_test(debug_outlines_bodies_in_depth), cmocka_unit_test(debug_outlines_the_bodies),
        cmocka_unit_test(x_is_right_and_y_is_up),
    };
    int failed = cmocka_run_group_tests(plain, NULL, NULL);
    failed += run_effect_tests(shared);
    failed += run_depth_tests(shared);
    failed += run_sprite_tests(shared);
    failed += close_stage(&shared) != 0;
    return failed + cmocka_run_group_tests(smooth, open_smooth_stage, close_stage);
}
