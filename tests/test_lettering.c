// How text and widgets are drawn. The picture is 200 by 100 on black: a GUI pixel is one of its pixels, and a unit
// is 10.
#include "picture.h"

#include <diorama/display.h>
#include <diorama/saves.h>

// One display serves all the tests, since starting a driver takes longer than they do.
typedef struct stage {
    fixture *test;
    dio_display *display;
} stage;

// The smallest box round the pixels of one colour.
typedef struct ink {
    int left, top, right, bottom, count;
} ink;

static picture draw(const stage *self) {
    const char *location = path_of(self->test, "shot.png");
    dio_display_library.draw(self->display);
    assert_true(dio_display_library.screenshot(self->display, location, &self->test->diagnostics));
    return read_picture(self->test, location);
}

static picture show(void **state, const char *nodes) {
    const stage *self = *state;
    fixture *test = self->test;
    put(test, "main.yml", dio_arena_format(&test->arena, "scene: {%s}", nodes));
    if (!dio_reload(test->game, &test->diagnostics))
        fail_msg("%s", test->diagnostics.list.items[test->diagnostics.list.count - 1]->remark.message);
    return draw(self);
}

static picture show_text(void **state, const char *fields) {
    const stage *self = *state;
    return show(state, dio_arena_format(&self->test->arena, "a: {widget: {fill: both}, text: {%s}}", fields));
}

static ink ink_of(picture shown, uint32_t color) {
    ink found = {.left = shown.width, .top = shown.height};
    for (int y = 0; y < shown.height; y++)
        for (int x = 0; x < shown.width; x++)
            if ((shown.pixels[y * shown.width + x] & WHITE) == color)
                found = (ink){x < found.left ? x : found.left, y < found.top ? y : found.top,
                              x >= found.right ? x + 1 : found.right, y + 1, found.count + 1};
    return found;
}

static void text_is_aligned_outlined_and_shadowed(void **state) {
    ink plain = ink_of(show_text(state, "value: H, size: 50"), WHITE);
    assert_in_range(plain.left + plain.right, 199, 201);
    assert_in_range(plain.top + plain.bottom, 99, 101);
    assert_in_range(plain.bottom - plain.top, 34, 37);
    assert_true(ink_of(show_text(state, "value: H, size: 50, bold: yes"), WHITE).count > plain.count * 5 / 4);
    assert_in_range(ink_of(show_text(state, "value: H, size: 50, align: right"), WHITE).right, 192, 199);
    picture shown = show_text(state, "value: H, size: 50, outline: 3, outline-color: '#ff0000', shadow: [20, -10], "
                                     "shadow-color: '#0000ff'");
    assert_int_equal(ink_of(shown, WHITE).count, plain.count);
    assert_int_equal(ink_of(shown, RED).left, plain.left - 3);
    assert_int_equal(ink_of(shown, BLUE).right, plain.right + 23);
    assert_int_equal(ink_of(shown, BLUE).bottom, plain.bottom + 13);
}

// The override marks make the same letters run from left to right, in the order written.
static void right_to_left_runs_are_turned_round(void **state) {
    picture mixed = show_text(state, "value: \"ab \\u05D0\\u05D1 12 \\u05D2\"");
    assert_true(same_picture(mixed, show_text(state, "value: \"ab \\u202D\\u05D2 12 \\u05D1\\u05D0\"")));
    assert_false(same_picture(mixed, show_text(state, "value: \"ab \\u202D\\u05D0\\u05D1 12 \\u05D2\"")));
    assert_in_range(ink_of(show_text(state, "value: \"\\u05D0\", size: 50, align: start"), WHITE).left, 150, 190);
}

static void a_character_comes_from_the_first_font_that_has_it(void **state) {
    picture own = show_text(state, "value: g, size: 60, font: own.ttf"), usual = show_text(state, "value: g, size: 60");
    assert_false(same_picture(own, usual));
    assert_true(same_picture(usual, show_text(state, "value: g, size: 60, font: dots.png")));
    // The default font has no solid square, and no font has the last of the private characters.
    ink square = ink_of(show_text(state, "value: \"\\u25A0\", size: 60"), WHITE);
    assert_int_equal(square.count, (square.right - square.left) * (square.bottom - square.top));
    ink missing = ink_of(show_text(state, "value: \"\\U0010FFFD\", size: 60"), WHITE);
    assert_in_range(missing.count, 50, (missing.right - missing.left) * (missing.bottom - missing.top) / 2);
}

static void text_in_the_world_lies_among_the_sprites(void **state) {
    picture shown =
        show(state, "a: {position: [-5, 1], text: {value: H, size: 5, layer: 1}},"
                    "b: {position: [-5, 1], sprite: {size: [6, 6], color: '#ff0000'}},"
                    "c: {position: [5, 0], text: {value: H, size: 5, color: '#00ff00'}},"
                    "d: {position: [5, 0], sprite: {size: [6, 6], color: '#0000ff'}},"
                    "e: {position: [0, -3], widget: {anchor: entity}, icon: {size: [4, 2], color: '#ff00ff'}},"
                    "f: {visible: no, text: {value: H, size: 5, color: '#00ff00'}}");
    ink letter = ink_of(shown, WHITE), tag = ink_of(shown, MAGENTA);
    assert_in_range(letter.left + letter.right, 98, 102);
    assert_in_range(letter.top + letter.bottom, 78, 82);
    assert_in_range(letter.bottom - letter.top, 33, 37);
    assert_int_equal(ink_of(shown, GREEN).count, 0);
    assert_memory_equal(&tag, (&(ink){98, 79, 102, 81, 8}), sizeof tag);
}

static void panels_are_rounded_or_sliced(void **state) {
    picture shown = show(
        state, "a: {widget: {anchor: left, size: [80, 60]},"
               "    panel: {color: '#ff0000', radius: 20, border: 4, border-color: '#00ff00'}},"
               "b: {widget: {anchor: right, size: [90, 100]}, panel: {image: dots.png, slice: 2, slice-scale: 5}}");
    assert_pixel(shown, 3, 23, BLACK);
    assert_pixel(shown, 7, 27, GREEN);
    assert_pixel(shown, 40, 23, GREEN);
    assert_pixel(shown, 40, 24, RED);
    ink corners = ink_of(shown, BLUE), middle = ink_of(shown, WHITE);
    assert_memory_equal(&corners, (&(ink){110, 0, 200, 100, 400}), sizeof corners);
    assert_memory_equal(&middle, (&(ink){120, 10, 190, 90, 5600}), sizeof middle);
}

static void bars_sliders_and_the_focus_take_the_accent(void **state) {
    const char *bar =
        "a: {health: {hp: 3}, widget: {size: [106, 30]}, bar: {property: health.hp, max-property: health.max}}";
    ink level = ink_of(show(state, bar), MAGENTA);
    assert_int_equal(level.right - level.left, 30);
    picture shown = show(state, "a: {widget: {size: [200, 50]}, slider: {value: 1}}");
    assert_pixel(shown, 100, 50, MAGENTA);
    assert_pixel(shown, 162, 50, WHITE);
    shown = show(state,
                 "m: {menu: {focus: child(b), backdrop: '#0000ff'}, row: , children: {a: {button: }, b: {button: }}}");
    assert_true(ink_of(shown, MAGENTA).left > 100 && ink_of(shown, MAGENTA).count > 500);
    assert_pixel(shown, 0, 0, BLUE);
}

static void the_atlas_makes_room_and_odd_numbers_do_no_harm(void **state) {
    const stage *self = *state;
    picture before = show_text(state, "value: H");
    assert_true(ink_of(show_text(state, "value: ABCDEFGHIJKLMNOPQRSTUVWXYZ, size: 380, line-height: 0"), WHITE).count >
                5000);
    const char *const odd[] = {"1e30", "1e-30", "26"};
    for (size_t i = 0; i < DIO_COUNT(odd); i++) {
        assert_true(try_set(self->test, "main/a", "text", "H") && try_set(self->test, "main/a", "text.size", odd[i]));
        assert_int_equal(same_picture(before, draw(self)), i == 2);
    }
}

static int set_up(void **state) {
    static stage self;
    const uint32_t corner = 0xff0000ff, edge = 0xff808080;
    fixture_set_up((void **)&self.test);
    fixture *test = self.test;
    put(test, "config.yml", "graphics: {resolution: [200, 100]}");
    put(test, "game.yml",
        "game: {scenes: [{source: main.yml}], camera: {background: '#000000'},"
        "  gui: {size: [200, 100], margin: 0, text-color: '#ffffff', accent: '#ff00ff'}}");
    put_squares(test, "dots.png", 3, 3, 2,
                (const uint32_t[]){corner, edge, corner, edge, ~0U, edge, corner, edge, corner});
    dio_text font = {0};
    assert_true(dio_read_file(ANOTHER_FONT, &font, &test->diagnostics));
    put_bytes(test, "own.ttf", font.bytes, font.length);
    dio_text_free(&font);
    start(test);
    self.display = dio_display_library.open(test->game, DIO_OFFSCREEN, &test->diagnostics);
    *state = &self;
    return !self.display;
}

static int tear_down(void **state) {
    stage *self = *state;
    dio_display_library.close(self->display);
    return fixture_tear_down((void **)&self->test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_aligned_outlined_and_shadowed),
        cmocka_unit_test(right_to_left_runs_are_turned_round),
        cmocka_unit_test(a_character_comes_from_the_first_font_that_has_it),
        cmocka_unit_test(text_in_the_world_lies_among_the_sprites),
        cmocka_unit_test(panels_are_rounded_or_sliced),
        cmocka_unit_test(bars_sliders_and_the_focus_take_the_accent),
        cmocka_unit_test(the_atlas_makes_room_and_odd_numbers_do_no_harm),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
