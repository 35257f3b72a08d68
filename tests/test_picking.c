// Picking with no display. test_render.c compares it with what is drawn.
#include "fixture.h"

#include <diorama/images.h>
#include <diorama/picking.h>
#include <diorama/saves.h>
#include <diorama/vectors.h>

#include <stdlib.h>

#define assert_at(point, ...) assert_true(dio_vec3_length(dio_vec3_subtract(point, (dio_vec3){__VA_ARGS__})) < 0.005F)
#define assert_under(test, x, y, expected) assert_string_equal(names(test, under(test, x, y, NULL)), expected)

static const dio_picking_service *service(fixture *test) {
    return dio_find_service(test->game, "picking");
}

// Only its top left quarter is filled.
static void put_corner(fixture *test, const char *path, const char *color) {
    put(test, path,
        dio_arena_format(&test->arena,
                         "<svg xmlns='http://www.w3.org/2000/svg' width='200' height='100'>"
                         "<rect width='100' height='50' fill='%s'/></svg>",
                         color));
}

static void begin(fixture *test, const char *nodes) {
    put_corner(test, "corner.svg", "white");
    put(test, "main.yml", dio_arena_format(&test->arena, "scene: {%s}", nodes));
    start(test);
}

// Where a point of the plane z = 0 shows.
static dio_picks under(fixture *test, float x, float y, const dio_pick_filter *filter) {
    dio_view view = dio_current_view(test->game);
    return service(test)->at(service(test)->state, &view, dio_world_to_screen(&view, (dio_vec2){x, y}), filter);
}

static dio_picks along(fixture *test, dio_vec3 from, dio_vec3 to) {
    dio_view view = dio_current_view(test->game);
    return service(test)->along(service(test)->state, &view, from, to, NULL);
}

static dio_bounds bounds_of(fixture *test, const char *id) {
    dio_view view = dio_current_view(test->game);
    dio_bounds box;
    assert_true(service(test)->bounds(service(test)->state, &view, entity(test, id), &box));
    return box;
}

static const char *names(fixture *test, dio_picks picks) {
    const char *all = "";
    for (uint32_t i = 0; i < picks.count; i++)
        all = dio_arena_format(&test->arena, "%s%s%s", all, i ? " " : "",
                               dio_entity_node_name(test->game, picks.items[i].entity));
    return all;
}

static void what_shows_is_hit_front_first(void **state) {
    fixture *test = *state;
    begin(test, "top: {sprite: {layer: 1}}, a: {tally: , children: {b: {sprite: }, c: {sprite: }}},"
                "hidden: {visible: no, children: {d: {sprite: }}}, clear: {sprite: , tint: [1, 1, 1, 0]},"
                "off: {pickable: {enabled: no}, children: {e: {sprite: }}}");
    assert_under(test, 0.4F, 0.4F, "top c b");
    assert_under(test, 0.6F, 0, "");
    dio_picks picks = under(test, 0.25F, 0, &(dio_pick_filter){.with = component(test, "tally")});
    assert_string_equal(names(test, picks), "a");
    assert_int_equal(picks.items->part, entity(test, "main/a/c"));
    assert_at(picks.items->point, 0.25F, 0, 0);
    assert_at(picks.items->normal, 0, 0, 1);
    dio_pick_filter filter = {
        .ignored = &(dio_entity){entity(test, "main/a")}, .ignored_count = 1, .disabled_too = true};
    assert_string_equal(names(test, under(test, 0, 0, &filter)), "top e");
}

static void alpha_masks_and_shapes_narrow_a_sprite(void **state) {
    fixture *test = *state;
    put_corner(test, "mask.svg", "white");
    begin(test,
          "whole: {sprite: corner.svg}, flipped: {sprite: {image: corner.svg, flip-x: yes}, pickable: {alpha: 0.5}},"
          "masked: {sprite: {size: [2, 1], flip-y: yes}, pickable: {mask: mask.svg}},"
          "spot: {pickable: {shape: {circle: 0.2}, offset: [0.8, -0.3], layer: -1}}");
    assert_under(test, -0.9F, 0.4F, "whole");
    assert_under(test, 0.9F, 0.4F, "flipped whole");
    assert_under(test, -0.9F, -0.4F, "masked whole");
    assert_under(test, 0.9F, -0.4F, "whole spot");
    assert_string_equal(names(test, under(test, 0.9F, -0.4F, &(dio_pick_filter){.alpha = 0.5F})), "spot");
    put_corner(test, "mask.svg", "black");
    assert_true(dio_reload(test->game, &test->diagnostics));
    assert_under(test, -0.9F, -0.4F, "whole");
    put(test, "main.yml", "scene: {a: {pickable: {mask: mask.svg}}}");
    check(test);
    assert_fault(test, DIO_LIKELY_SLIP, "it needs a sprite");
}

static void tiles_figures_text_and_widgets_are_hit(void **state) {
    fixture *test = *state;
    put(test, "level.tmx",
        "<map orientation='orthogonal' width='2' height='1' tilewidth='100' tileheight='100'>"
        "<tileset firstgid='1' name='set' tilewidth='100' tileheight='100' tilecount='2' columns='2'>"
        "<image source='corner.svg' width='200' height='100'/></tileset>"
        "<layer name='tiles' width='2' height='1'><data encoding='csv'>1,0</data></layer></map>");
    begin(test, "map: {import: level.tmx, position: [-5, 0]}, words: {position: [0, 3], text: {value: WWWW, size: 1}},"
                "ring: {position: [3, 0], drawing: {figures: [{circle: 1, outline: yes, width: 0.2}]}},"
                "row: {row: , widget: {size: [900, 700]}}, ok: {button: , text: OK}, back: {sprite: }");
    assert_under(test, -4.5F, -0.5F, "tiles");
    assert_under(test, -3.5F, -0.5F, "");
    assert_at(bounds_of(test, "main/map").most, -4, 0, 0);
    assert_under(test, 1.2F, 3.3F, "words");
    assert_under(test, 3, 3, "");
    assert_under(test, 4.05F, 0, "ring");
    assert_under(test, 3, 0, "");
    assert_under(test, 0, 0, "ok back");
    assert_true(under(test, 0, 0, NULL).items->widget);
    assert_string_equal(names(test, under(test, 0, 0, &(dio_pick_filter){.no_widgets = true})), "back");
}

static void in_3d_the_nearest_surface_comes_first(void **state) {
    fixture *test = *state;
    begin(
        test,
        "eye: {position: [0, 0, 10], camera: {projection: perspective}},"
        "wedge: {position: [0, 0, 2], scale: [-2, 2, 2], model: {mesh: {vertices: "
        "[position: [-1, -1, 0], position: [1, -1, 0], position: [0, 1, 0]]}}},"
        "ball: {pickable: {shape: {sphere: 1}}}, card: {position: [0, 0, -3], rotation: {y: 0.25}, sprite: {layer: 9}},"
        "behind: {position: [0, 0, 20], sprite: }, ramp: {position: [9, 0], pickable: {shape: {ramp: [2, 2, 2]}}},"
        "post: {position: [-9, 0], pickable: {shape: {capsule: {r: 0.5, h: 3}}}}");
    assert_under(test, 0.1F, 0, "wedge ball");
    assert_true(try_set(test, "main/card", "billboard", "{}"));
    assert_under(test, 0.1F, 0, "wedge ball card");
    dio_picks picks = under(test, 0, 0, NULL);
    assert_float_equal(picks.items[0].distance, 8, 0.001);
    assert_at(picks.items[0].normal, 0, 0, 1);
    assert_at(picks.items[1].point, 0, 0, 1);
    assert_under(test, 1.5F, 1.5F, "");
    assert_under(test, 1.5F, -1.5F, "wedge");
    picks = along(test, (dio_vec3){9.5F, 5, 0}, (dio_vec3){9.5F, -5, 0});
    assert_string_equal(names(test, picks), "ramp");
    assert_at(picks.items->point, 9.5F, 0.5F, 0);
    assert_at(picks.items->normal, -sqrtf(0.5F), sqrtf(0.5F), 0);
    assert_at(along(test, (dio_vec3){-9, 5, 0}, (dio_vec3){-9, 0, 0}).items->point, -9, 1.5F, 0);
    assert_string_equal(names(test, along(test, (dio_vec3){-20, 0.5F, 0}, (dio_vec3){5, 0.5F, 0})), "post ball");
    assert_at(bounds_of(test, "main/wedge").least, -2, -2, 2);
    assert_at(bounds_of(test, "main/post").most, -8.5F, 1.5F, 0.5F);
}

static void scripts_pick(void **state) {
    fixture *test = *state;
    put(test, "ask.lua",
        "function ask(_, entity)\n"
        "  local least, most = picking.bounds(entity)\n"
        "  entity.vars = {front = picking.at(vec(0, 0)).entity.id, count = #picking.all_at(vec(0, 0), {ignore = "
        "entity}),\n"
        "    width = most.x - least.x, far = picking.along(vec(0, 0, 5), vec(0, 0, -5), {with = 'tally'}).distance,\n"
        "    none = picking.at(vec(0.9, 0.9)) == nil, met = #picking.all_along(vec(0, 0, 5), vec(0, 0, 1))}\n"
        "end\n");
    begin(test, "a: {tally: , sprite: corner.svg, behavior: {source: ask.lua, on: {start: ask}}}, b: {position: [0, 0, "
                "2], sprite: }");
    step(test, 1);
    assert_property(test, "main/a", "vars", "{front: main/b, count: 1, width: 2, far: 5, none: true, met: 1}");
}

static void an_svg_measures_as_it_is_drawn(void **state) {
    static const char *const tags[] = {
        "<svg width='20' height=\"10\">", "<?xml version='1.0'?><svg stroke-width='3' width='20' height='10'>",
        "<svg width='1in' height='10.5'>", "<svg viewBox='0 0 30 40'><rect width='3' height='4'/>",
        "<?xml version='1.0'?><!-- <svg width='1' height='2'> --><svg width='5' height='6'>"};
    fixture *test = *state;
    for (size_t i = 0; i < DIO_COUNT(tags); i++)
        put(test, dio_arena_format(&test->arena, "%zu.svg", i), dio_arena_format(&test->arena, "%s</svg>", tags[i]));
    begin(test, "");
    for (size_t i = 0; i < DIO_COUNT(tags); i++) {
        const char *path = dio_arena_format(&test->arena, "%zu.svg", i);
        dio_pixels drawn, measured;
        assert_true(dio_read_image(test->game, path, &drawn));
        free(drawn.bytes);
        assert_true(dio_measure_image(test->game, path, &measured));
        assert_int_equal(measured.width, drawn.width);
        assert_int_equal(measured.height, drawn.height);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(what_shows_is_hit_front_first),          GAME_TEST(an_svg_measures_as_it_is_drawn),
        GAME_TEST(alpha_masks_and_shapes_narrow_a_sprite), GAME_TEST(tiles_figures_text_and_widgets_are_hit),
        GAME_TEST(in_3d_the_nearest_surface_comes_first),  GAME_TEST(scripts_pick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
