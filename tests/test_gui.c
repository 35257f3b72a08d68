// Text, layout and input, with no display. The window is 1280 by 720, so a GUI pixel is one of its pixels.
#include "fixture.h"

#include <diorama/gui.h>
#include <diorama/input.h>
#include <diorama/saves.h>

static void play(fixture *test, const char *nodes) {
    put(test, "config.yml", "graphics: {resolution: 720p}");
    put(test, "game.yml",
        "game: {scenes: [{source: main.yml}], tally: , vars: {volume: 0.5},\n"
        "       input: {jump: {type: button, default: [key.space, mouse.left]}, pause: {default: key.escape}}}");
    put(test, "main.yml", dio_arena_format(&test->arena, "scene: {%s}", nodes));
    start(test);
}

static dio_entity node(fixture *test, const char *name) {
    return dio_find_child(test->game, dio_game_root(test->game), name);
}

static dio_widget_report seen(fixture *test, const char *name) {
    const dio_gui_service *gui = dio_find_service(test->game, "gui");
    assert_true(node(test, name));
    return gui->describe(gui->state, node(test, name), &test->arena);
}

static const char *box(fixture *test, const char *name) {
    dio_box at = seen(test, name).box;
    return dio_arena_format(&test->arena, "%g %g %g %g", at.x, at.y, at.width, at.height);
}

static void move(fixture *test, const char *control, float value) {
    assert_true(dio_input(test->game, control, value, &test->diagnostics));
    step(test, 1);
}

static void tap(fixture *test, const char *control) {
    move(test, control, 1);
    move(test, control, 0);
}

static void point(fixture *test, const char *device, dio_vec2 at) {
    move(test, dio_arena_format(&test->arena, "%s.x", device), at.x);
    move(test, dio_arena_format(&test->arena, "%s.y", device), at.y);
}

static void click(fixture *test, const char *name) {
    point(test, "mouse", seen(test, name).pointer);
    tap(test, "mouse.left");
}

static bool is_pressed(fixture *test, const char *action) {
    return dio_find_action(test->game, action, &test->diagnostics)->pressed;
}

#define ADDS(n) "{do: [{increase: {tally.n: " #n "}, on: entity(game)}]}"
#define MENU(keys)                                                                                                     \
    "m: {menu: {" keys "}, children: {title: {text: Title}, a: {text: A, button: " ADDS(                               \
        1) "},"                                                                                                        \
           "off: {text: Off, button: {disabled: yes, send: never}}, b: {text: B, button: " ADDS(                       \
               10) "},"                                                                                                \
                   "c: {text: C, button: " ADDS(100) "}}}"

static void anchors_rows_and_columns_place_widgets(void **state) {
    fixture *test = *state;
    play(test, "corner: {widget: {anchor: bottom-right, size: [100, 50], offset: [-6, 10]}},"
               "list: {widget: top-left, column: {gap: 5, padding: [10, 20]}, children: {"
               "  a: {widget: {size: [200, 30]}}, gone: {visible: no, widget: {size: [900, 9]}},"
               "  b: {widget: {size: [0, 40]}}, c: {widget: {size: [50, 10]}}}},"
               "strip: {widget: {anchor: bottom, fill: width}, row: {gap: 10, padding: {left: 20}}, children: {"
               "  d: {widget: {size: [100, 60]}}, e: {widget: {size: [0, 20], fill: width}}, f: {icon: }}},"
               "spread: {widget: {size: [300, 100]}, row: {justify: stretch, align: end}, children: {"
               "  g: {icon: }, h: {icon: }}}");
    assert_string_equal(box(test, "corner"), "1150 636 100 50");
    assert_string_equal(box(test, "list"), "24 24 220 130");
    assert_string_equal(box(test, "b"), "34 79 200 40");
    assert_string_equal(box(test, "c"), "34 124 50 10");
    assert_false(seen(test, "gone").on_screen);
    assert_string_equal(box(test, "e"), "130 656 1108 20");
    assert_string_equal(box(test, "f"), "1248 650 32 32");
    assert_string_equal(box(test, "h"), "758 378 32 32");
    // A tall window has the least width, and more height.
    move(test, "window.width", 480);
    move(test, "window.height", 480);
    assert_string_equal(box(test, "corner"), "830 876 100 50");
}

static void text_wraps_at_words_and_cuts_long_ones(void **state) {
    fixture *test = *state;
    play(
        test,
        "one: {widget: , text: {value: mmm, size: 20, line-height: 1}},"
        "three: {widget: , text: {value: mmm mmm mmm, size: 20, line-height: 1, width: 100}},"
        "long: {widget: {size: [60, 0]}, column: , children: {cut: {text: {value: mmmmmm, size: 20, line-height: 1}}}},"
        "lines: {widget: , text: {value: \"a\\r\\n\\nb\\n\", size: 20, line-height: 1}},"
        "kanji: {widget: , text: {value: 日本語日本語, size: 20, line-height: 1, width: 61}},"
        "kerned: {widget: , text: {value: لا, size: 100}}, apart: {widget: , text: {value: ال, size: 100}}");
    assert_int_equal(seen(test, "three").box.width, seen(test, "one").box.width);
    assert_int_equal(seen(test, "three").box.height, 60);
    assert_int_equal(seen(test, "cut").box.height, 40);
    assert_int_equal(seen(test, "lines").box.height, 60);
    assert_string_equal(box(test, "kanji"), "610 340 60 40");
    // Lam and alef make one narrow glyph in this order only.
    assert_true(seen(test, "kerned").box.width < seen(test, "apart").box.width * 0.7);
}

static void text_shows_properties(void **state) {
    fixture *test = *state;
    play(test, "orc: {health: {hp: 7}, children: {tag: {text: '{health.hp}/{health.max} {{x}}'}}},"
               "far: {text: {value: '{name}: {health.hp|000}', of: entity(main/orc)}},"
               "n: {vars: {a: 1.239, b: 83.96, c: -0.001}, "
               "    text: '{vars.a} {vars.a|0.0} {vars.b|0:00} {vars.c} {vars.volume|0%} {vars.none}.'}");
    assert_clean(test);
    assert_string_equal(seen(test, "tag").text, "7/10 {x}");
    assert_string_equal(seen(test, "n").text, "1.24 1.2 1:23 0 50% .");
    assert_true(try_set(test, "main/orc", "health.hp", "3"));
    assert_string_equal(seen(test, "far").text, "orc: 003");
    dio_destroy(test->world, node(test, "orc"));
    assert_string_equal(seen(test, "far").text, ": ");
}

static void languages_switch_fall_back_and_reload(void **state) {
    fixture *test = *state;
    put(test, "languages/en.yml", "menu: {play: 'Play {tally.n}', quit: Quit}");
    put(test, "languages/pt.yml", "menu.play: 'Jogar {tally.n}'\nmenu.quit:");
    put(test, "languages/pt-BR.json", "{}");
    play(test, "a: {text: {key: menu.play}}, b: {text: {key: menu.quit}},\nc: {text: {key: menu.qiut}}");
    assert_string_equal(seen(test, "a").text, "Play 0");
    assert_true(try_set(test, "game", "gui.language", "pt-BR"));
    assert_string_equal(seen(test, "a").text, "Jogar 0");
    assert_string_equal(seen(test, "b").text, "Quit");
    assert_string_equal(seen(test, "c").text, "menu.qiut");
    assert_true(check(test));
    assert_fault(test, DIO_MISSING_TRANSLATION,
                 "languages/en.yml:1:38: warning: the language 'pt' lacks the key 'menu.quit'");
    assert_fault(test, DIO_MISSING_TRANSLATION, "main.yml:2:");
    assert_fault(test, DIO_MISSING_TRANSLATION, "did you mean 'menu.quit'");
    put(test, "languages/pt.yml", "menu.quit: [Sair]");
    assert_false(dio_reload(test->game, &test->diagnostics));
    assert_fault(test, DIO_WRONG_TYPE, "languages/pt.yml:1:");
    assert_string_equal(seen(test, "a").text, "Jogar 0");
    put(test, "languages/pt.yml", "menu.quit: Sair");
    dio_diagnostics_free(&test->diagnostics);
    assert_true(dio_reload(test->game, &test->diagnostics));
    assert_string_equal(seen(test, "b").text, "Sair");
}

static void check_finds_faults_in_widgets(void **state) {
    fixture *test = *state;
    put(test, "bad.ttf", "not a font");
    put(test, "languages/en.yml", "a: '{helth.hp}'");
    put(test, "main.yml",
        "scene:\n  a: {text: '{health.hq}'}\n  b: {text: 'open {'}\n  c: {slider: note.text}\n"
        "  d: {button: {do: [{scene: nowhere}]}}\n  e: {bar: {max: 0}}\n  f: {row: , column: }\n"
        "  g: {text: {font: bad.ttf, value: '{tally.n|%d}'}}\n  h: {toggle: health.hp}\n"
        "  i: {gui: {controls: {up: [key.upp]}}}\n  j: {button: {send: [1]}}");
    assert_false(check(test));
    assert_fault(test, DIO_UNKNOWN_FIELD, "main.yml:2:");
    assert_fault(test, DIO_BAD_SYNTAX, "main.yml:3:");
    assert_fault(test, DIO_WRONG_TYPE, "main.yml:4:");
    assert_fault(test, DIO_UNKNOWN_NAME, "main.yml:5:");
    assert_fault(test, DIO_OUT_OF_RANGE, "main.yml:6:");
    assert_fault(test, DIO_MISPLACED_KEY, "main.yml:7:");
    assert_fault(test, DIO_MISSING_ASSET, "main.yml:8:");
    assert_fault(test, DIO_BAD_SYNTAX, "main.yml:8:");
    assert_fault(test, DIO_WRONG_TYPE, "main.yml:9:");
    assert_fault(test, DIO_UNKNOWN_NAME, "did you mean 'key.up'");
    assert_fault(test, DIO_WRONG_TYPE, "main.yml:11:");
    assert_fault(test, DIO_UNKNOWN_COMPONENT, "languages/en.yml:1:");
}

static void keys_and_pads_move_the_focus_and_press(void **state) {
    fixture *test = *state;
    play(test, MENU("cancel: child(c)"));
    assert_true(seen(test, "a").focused);
    tap(test, "key.enter");
    tap(test, "key.down");
    tap(test, "pad.a");
    assert_property(test, "game", "tally.n", "11");
    tap(test, "pad.down");
    tap(test, "key.tab");
    assert_true(seen(test, "a").focused);
    tap(test, "key.up");
    tap(test, "key.left");
    assert_property(test, "main/m", "menu.focus", "main/m/c");
    // A stick that trembles round the threshold, or leans to one side, makes one step.
    const float pushes[] = {0.2F, 0.6F, 0.45F, 0.9F};
    for (size_t i = 0; i < DIO_COUNT(pushes); i++) {
        move(test, "pad.left-y", pushes[i]);
        move(test, "pad.left-x", pushes[i]);
    }
    assert_true(seen(test, "b").focused);
    assert_true(try_set(test, "main/m", "menu.wrap", "no"));
    step(test, 60);
    assert_true(seen(test, "a").focused);
    tap(test, "pad.b");
    assert_property(test, "game", "tally.n", "111");
}

static void the_focus_moves_through_a_grid(void **state) {
    fixture *test = *state;
    play(test, "m: {menu: {focus: child(b)}, children: {"
               "top: {row: , children: {a: {button: }, b: {button: }, c: {button: }}},"
               "low: {row: , children: {d: {button: }, e: {button: }, f: {button: }}}}}");
    const char *const moves[][2] = {{"key.down", "e"}, {"key.right", "f"}, {"key.right", "d"}, {"key.down", "a"}};
    for (size_t i = 0; i < DIO_COUNT(moves); i++) {
        tap(test, moves[i][0]);
        assert_true(seen(test, moves[i][1]).focused);
    }
}

static void a_pointer_presses_what_it_goes_down_and_up_on(void **state) {
    fixture *test = *state;
    play(test, "under: {widget: top-left, button: " ADDS(1000) "}," MENU(""));
    point(test, "mouse", seen(test, "b").pointer);
    assert_true(seen(test, "b").focused);
    move(test, "mouse.left", 1);
    assert_false(is_pressed(test, "jump"));
    point(test, "mouse", seen(test, "c").pointer);
    move(test, "mouse.left", 0);
    click(test, "off");
    click(test, "under");
    assert_property(test, "game", "tally.n", "0");
    click(test, "b");
    point(test, "touch", seen(test, "c").pointer);
    tap(test, "touch.down");
    assert_property(test, "game", "tally.n", "110");
    assert_true(try_set(test, "main/m", "visible", "no"));
    click(test, "under");
    assert_property(test, "game", "tally.n", "1110");
    point(test, "mouse", (dio_vec2){0, 0});
    move(test, "mouse.left", 1);
    assert_true(is_pressed(test, "jump"));
}

static void a_menu_takes_only_the_input_that_it_uses(void **state) {
    fixture *test = *state;
    play(test, "hud: {widget: top, button: " ADDS(
                   1) "},"
                      "m: {menu: , children: {go: {button: {do: [{set: {visible: no}, on: parent}]}}}}");
    move(test, "key.escape", 1);
    assert_true(is_pressed(test, "pause"));
    // The key that closes the menu does not reach the game while it stays down.
    move(test, "key.space", 1);
    step(test, 2);
    assert_false(seen(test, "go").on_screen || is_pressed(test, "jump"));
    move(test, "key.space", 0);
    move(test, "key.space", 1);
    assert_true(is_pressed(test, "jump"));
    assert_property(test, "game", "tally.n", "0");
}

static void only_an_independent_menu_works_in_a_pause(void **state) {
    fixture *test = *state;
    play(test, "pause: {menu: , time-aware: {independent: yes}, tally: ,"
               "  triggers: [{on: pressed, do: [increase: {tally.n: 1}]}, {on: leave, do: [quit: yes]}],"
               "  children: {out: {button: {send: leave}}}}," MENU(""));
    tap(test, "key.enter");
    assert_true(try_set(test, "game", "time-aware.time-scale", "0"));
    assert_false(dio_game_wants_quit(test->game));
    tap(test, "key.enter");
    assert_property(test, "game", "tally.n", "1");
    assert_property(test, "main/pause", "tally.n", "1");
    assert_true(dio_game_wants_quit(test->game));
}

static void sliders_and_toggles_write_their_properties(void **state) {
    fixture *test = *state;
    play(test, "m: {menu: , health: , children: {v: {slider: {property: vars.volume, step: 0.1, do: [{increase: "
               "{tally.n: 1}, on: entity(game)}]}},"
               "hp: {slider: {property: health.hp, max: 10}}, t: {toggle: vars.mute}}}");
    tap(test, "key.left");
    tap(test, "key.left");
    assert_property(test, "game", "vars.volume", "0.3");
    move(test, "pad.right", 1);
    step(test, 90);
    move(test, "pad.right", 0);
    assert_property(test, "game", "vars.volume", "1");
    assert_property(test, "game", "tally.n", "9");
    tap(test, "key.down");
    tap(test, "key.left");
    assert_property(test, "main/m", "health.hp", "9");
    point(test, "mouse", seen(test, "hp").pointer);
    move(test, "mouse.left", 1);
    assert_property(test, "main/m", "health.hp", "5");
    point(test, "mouse", (dio_vec2){-1, 1});
    move(test, "mouse.left", 0);
    assert_property(test, "main/m", "health.hp", "0");
    click(test, "t");
    assert_property(test, "game", "vars.mute", "true");
    tap(test, "key.space");
    assert_property(test, "game", "vars.mute", "false");
}

static void a_save_keeps_the_focus(void **state) {
    fixture *test = *state;
    play(test, MENU(""));
    tap(test, "key.down");
    uint64_t hash = dio_hash(test->game);
    assert_true(dio_save(test->game, path_of(test, "a.save"), NULL, &test->diagnostics));
    start(test);
    assert_true(dio_load(test->game, path_of(test, "a.save"), &test->diagnostics));
    assert_int_equal(dio_hash(test->game), hash);
    tap(test, "key.enter");
    assert_property(test, "game", "tally.n", "10");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(anchors_rows_and_columns_place_widgets),
        GAME_TEST(text_wraps_at_words_and_cuts_long_ones),
        GAME_TEST(text_shows_properties),
        GAME_TEST(languages_switch_fall_back_and_reload),
        GAME_TEST(check_finds_faults_in_widgets),
        GAME_TEST(keys_and_pads_move_the_focus_and_press),
        GAME_TEST(the_focus_moves_through_a_grid),
        GAME_TEST(a_pointer_presses_what_it_goes_down_and_up_on),
        GAME_TEST(a_menu_takes_only_the_input_that_it_uses),
        GAME_TEST(only_an_independent_menu_works_in_a_pause),
        GAME_TEST(sliders_and_toggles_write_their_properties),
        GAME_TEST(a_save_keeps_the_focus),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
