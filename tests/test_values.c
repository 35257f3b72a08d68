// What each type makes of what is written for it, and the paths that lead into values.
#include "fixture.h"

typedef struct reading {
    const char *property, *written, *expected;
} reading;

typedef struct refusal {
    const char *property, *written;
    dio_code code;
    const char *words;
} refusal;

static int set_up(void **state) {
    if (fixture_set_up(state) != 0)
        return -1;
    put(*state, "ecs/all.yml",
        "type: {name: Element, values: [fire, deep-ice]}\n"
        "---\ntype: {name: Pair, members: [label: string, n: {type: int, defaultValue: 7}]}\n"
        "---\ncomponent: {name: v, members: {flag: bool, byte: int8, big: uint64, whole: int, real: float, "
        "wide: double, text: string, turn: angle, time: duration, at: {type: vec3, defaultValue: [1, 1, 1]}, "
        "tint: color, of: Element, pair: Pair, shape: shape, mesh: mesh, event: event, who: entity, any: any, "
        "maybe: optional<Pair>, words: list<string>, dice: {type: list<int>, range: [1, 6]}, prices: map<int>, "
        "stats: Stats}}\n"
        "---\ntype: {name: Stats, members: {level: {type: uint8, defaultValue: 1}, debt: int16, weight: double, "
        "aim: {type: vec2, defaultValue: [1, 1], range: [-2, 2]}}}");
    put(*state, "main.yml", "scene: {a: {v: , children: {arm: {children: {hand: }}}}, b: }");
    start(*state);
    return 0;
}

// What comes out must also go back in and stay the same.
static void assert_readings(fixture *test, const reading *cases, size_t count) {
    for (const reading *at = cases; at < cases + count; at++) {
        dio_node value;
        try_set(test, "main/a", at->property, at->written);
        if (test->diagnostics.failures)
            fail_msg("%s: %s", at->written, test->diagnostics.list.items[0]->remark.message);
        assert_property(test, "main/a", at->property, at->expected);
        dio_entity target = entity(test, "main/a");
        uint64_t hash = dio_hash(test->game);
        assert_true(dio_get_property(test->game, target, at->property, &test->arena, &value, &test->diagnostics));
        assert_true(dio_set_property(test->game, target, at->property, &value, true, &test->diagnostics));
        assert_int_equal(dio_hash(test->game), hash);
    }
}

static void assert_refusals(fixture *test, const refusal *cases, size_t count) {
    uint64_t hash = dio_hash(test->game);
    for (const refusal *at = cases; at < cases + count; at++) {
        if (try_set(test, "main/a", at->property, at->written))
            fail_msg("%s was accepted for %s", at->written, at->property);
        assert_fault(test, at->code, at->words);
        assert_int_equal(dio_hash(test->game), hash);
    }
}

static void the_type_decides_what_a_scalar_means(void **state) {
    static const reading cases[] = {
        {"v.flag", "YES", "true"},
        {"v.flag", "oFf", "false"},
        {"v.flag", "'True'", "true"},
        {"v.text", "no", "'no'"},
        {"v.text", "1.10", "'1.10'"},
        {"v.words", "[012, null, ~, '']", "['012', 'null', '~', '']"},
        {"v.whole", "012", "12"},
        {"v.whole", "-0x1F", "-31"},
        {"v.whole", "1e3", "1000"},
        {"v.byte", "-128", "-128"},
        {"v.big", "18446744073709551615", "18446744073709551615"},
        {"v.real", "+.5", "0.5"},
        {"v.turn", "-90deg", "-0.25"},
        {"v.turn", "3.14159 rad", "0.5"},
        {"v.time", "250ms", "0.25"},
        {"v.time", "2s", "2"},
        {"v.time", "1.5m", "90"},
        {"v.time", "1h", "3600"},
        {"v.of", "DeepIce", "deep-ice"},
        {"v.of", "Element::fire", "fire"},
        {"v.any", "{on: [1, 2.5, yes, '3', 007, null]}", "{on: [1, 2.5, true, '3', '007', null]}"},
        {"v.who", "self", "main/a"},
        {"v.who", "owner", "main"},
        {"v.who", "child(hand)", "main/a/arm/hand"},
        {"v.who", "entity(main/b)", "main/b"},
        {"v.who", "null", "null"},
    };
    assert_readings(*state, cases, DIO_COUNT(cases));
}

static void a_scalar_of_another_type_or_range_is_refused(void **state) {
    static const refusal cases[] = {
        {"v.flag", "1", DIO_WRONG_TYPE, "v.flag: expected true or false, not '1'"},
        {"v.whole", "1.5", DIO_WRONG_TYPE, "a whole number"},
        {"v.whole", "", DIO_WRONG_TYPE, "not nothing"},
        {"v.byte", "128", DIO_OUT_OF_RANGE, "-128 to 127"},
        {"v.big", "-1", DIO_OUT_OF_RANGE, "uint64"},
        {"v.big", "18446744073709551616", DIO_OUT_OF_RANGE, "uint64"},
        {"v.real", "1,5", DIO_WRONG_TYPE, "a decimal point"},
        {"v.real", "1e39", DIO_OUT_OF_RANGE, "too large"},
        {"v.wide", "1e999", DIO_OUT_OF_RANGE, "too large"},
        {"v.wide", ".nan", DIO_WRONG_TYPE, "a number"},
        {"v.turn", "2s", DIO_WRONG_TYPE, "deg or rad"},
        {"v.time", "2 days", DIO_WRONG_TYPE, "ms, s, m or h"},
        {"v.text", "[a]", DIO_WRONG_TYPE, "not a list"},
        {"v.of", "fier", DIO_WRONG_TYPE, "did you mean 'fire'?"},
        {"v.of", "Colour::fire", DIO_WRONG_TYPE, "(fire, deep-ice)"},
        {"v.words", "a", DIO_WRONG_TYPE, "is written [a]"},
        {"v.dice", "[1, 7]", DIO_OUT_OF_RANGE, "v.dice[1]: 7 is outside the range 1 to 6"},
        {"v.who", "entity(main/c)", DIO_UNKNOWN_ENTITY, "main/c"},
    };
    assert_refusals(*state, cases, DIO_COUNT(cases));
}

static void structs_and_vectors_have_four_forms(void **state) {
    static const reading cases[] = {
        {"v.at", "{Y: 2}", "[1, 2, 1]"},
        {"v.at", "[3, 4]", "[3, 4, 1]"},
        {"v.at", "5", "[5, 1, 1]"},
        {"v.at", "z=6 x=-7", "[-7, 1, 6]"},
        {"v.pair", "n=1, label=\"a b\"", "{label: a b, n: 1}"},
        {"v.pair", "e=mc2", "{label: e=mc2, n: 7}"},
        {"v.maybe", "[x]", "{label: x, n: 7}"},
        {"v.maybe", "null", "null"},
        {"v", "{'pair:Pair': {n: 2}, 'shape:circle': 3}", "{pair: {n: 2}, shape: {circle: {r: 3}}, at: [1, 1, 1]}"},
        {"v.event", "{event: {type: hit, by: 2}}", "{type: hit, by: 2}"},
        {"v.event", "opened", "{type: opened}"},
    };
    static const refusal wrong[] = {
        {"v.at", "[1, 2, 3, 4]", DIO_WRONG_TYPE, "3 fields"},
        {"v.at", "x=1 q=2", DIO_UNKNOWN_FIELD, "its fields are x, y, z"},
        {"v.at", "x=1 2", DIO_WRONG_TYPE, "pairs such as"},
        {"v.at", "{x: 1, X: 2}", DIO_DUPLICATE, "field 'x'"},
        {"v", "{'pair:Element': fire}", DIO_WRONG_TYPE, "has type Pair"},
        {"v.event", "{by: 2}", DIO_MISSING_KEY, "'type'"},
        {"v.event", "{type: a, source_node: b}", DIO_MISPLACED_KEY, "added when the event is sent"},
    };
    assert_readings(*state, cases, DIO_COUNT(cases));
    assert_refusals(*state, wrong, DIO_COUNT(wrong));
}

// These are read by a shorter way than the rest, up to the first thing that is unusual.
static void structs_of_bare_numbers_follow_the_same_rules(void **state) {
    static const reading cases[] = {
        {"v.stats", "{level: 255, debt: -32768, weight: -0.25, aim: [2, -2]}",
         "{level: 255, debt: -32768, weight: -0.25, aim: [2, -2]}"},
        {"v.stats", "{debt: 32767, aim: {y: 0.5}}", "{level: 1, debt: 32767, weight: 0, aim: [1, 0.5]}"},
        {"v.stats", "{weight: 3., level: 007}", "{level: 7, debt: 0, weight: 3, aim: [1, 1]}"},
        {"v.stats", "[2, 0x10, 1e2, [0]]", "{level: 2, debt: 16, weight: 100, aim: [0, 1]}"},
        {"v.stats", "{weight: 1234567890123456.5}", "{level: 1, weight: 1234567890123456.5}"},
    };
    static const refusal wrong[] = {
        {"v.stats", "{level: 256}", DIO_OUT_OF_RANGE, "v.stats.level: 256 is outside the range of type uint8"},
        {"v.stats", "{level: 18446744073709551617}", DIO_OUT_OF_RANGE, "uint8"},
        {"v.stats", "{level: -1}", DIO_OUT_OF_RANGE, "uint8"},
        {"v.stats", "{level: 2, debt: 32768}", DIO_OUT_OF_RANGE, "-32768 to 32767"},
        {"v.stats", "{debt: '-'}", DIO_WRONG_TYPE, "a whole number"},
        {"v.stats", "{weight: 1.5.2}", DIO_WRONG_TYPE, "a number"},
        {"v.stats", "{aim: [0, -2.5]}", DIO_OUT_OF_RANGE, "v.stats.aim.y: -2.5 is outside the range -2 to 2"},
        {"v.stats", "{aim: [0, 0, 0]}", DIO_WRONG_TYPE, "2 fields"},
        {"v.stats", "{level: 2, Level: 3}", DIO_DUPLICATE, "field 'level'"},
        {"v.stats", "{level: 2, luck: 3}", DIO_UNKNOWN_FIELD, "no field 'luck'"},
    };
    fixture *test = *state;
    assert_readings(test, cases, DIO_COUNT(cases));
    assert_refusals(test, wrong, DIO_COUNT(wrong));
    dio_node handle = dio_make_integer(&test->arena, (int64_t)entity(test, "main/b"));
    handle.style = DIO_HANDLE;
    dio_node list = dio_make_list(&handle, 1);
    assert_false(dio_set_property(test->game, entity(test, "main/a"), "v.at", &list, false, &test->diagnostics));
    assert_fault(test, DIO_WRONG_TYPE, "not an entity");
}

static void colours_have_ten_forms(void **state) {
    static const reading cases[] = {
        {"v.tint", "{rgb: [0.1, 0.2, 0.3]}", "[0.1, 0.2, 0.3, 1]"},
        {"v.tint", "{rgba: [0.1, 0.2, 0.3, 0.4]}", "[0.1, 0.2, 0.3, 0.4]"},
        {"v.tint", "{hsl: [0.75, 0.5, 0.4]}", "[0.4, 0.2, 0.6, 1]"},
        {"v.tint", "{hsla: [1, 1, 0.75, 0.5]}", "[1, 0.5, 0.5, 0.5]"},
        {"v.tint", "{HSV: [0.25, 0.5, 0.8]}", "[0.6, 0.8, 0.4, 1]"},
        {"v.tint", "{hsva: [0.5, 1, 1, 0]}", "[0, 1, 1, 0]"},
        {"v.tint", "{gs: [0.3]}", "[0.3, 0.3, 0.3, 1]"},
        {"v.tint", "{gsa: [0.3, 0.6]}", "[0.3, 0.3, 0.3, 0.6]"},
        {"v.tint", "'#FF3300'", "[1, 0.2, 0, 1]"},
        {"v.tint", "'#00336699'", "[0, 0.2, 0.4, 0.6]"},
    };
    static const refusal wrong[] = {
        {"v.tint", "{rgb: [255, 0, 0]}", DIO_OUT_OF_RANGE, "0 to 1"},
        {"v.tint", "[0, 0, 2]", DIO_OUT_OF_RANGE, "0 to 1"},
        {"v.tint", "{rgba: [1, 0, 0]}", DIO_WRONG_TYPE, "a list of 4"},
        {"v.tint", "{hls: [1, 0, 0]}", DIO_UNKNOWN_FIELD, "did you mean 'hsl'?"},
        {"v.tint", "'#f00'", DIO_WRONG_TYPE, "#rrggbb"},
        {"v.tint", "000000", DIO_WRONG_TYPE, "a colour"},
        {"v.tint", "red", DIO_WRONG_TYPE, "a colour"},
    };
    assert_readings(*state, cases, DIO_COUNT(cases));
    assert_refusals(*state, wrong, DIO_COUNT(wrong));
}

static void shapes_and_meshes_must_be_possible(void **state) {
    static const reading cases[] = {
        {"v.shape", "{box2d: [2, 3]}", "{box: {w: 2, h: 3}}"},
        {"v.shape", "{triangle: [[0, 0], [0, 1], [1, 0]]}", "{triangle: [[0, 0], [0, 1], [1, 0]]}"},
        {"v.shape", "{polygon: [[0, 0], [1, 0], [0, 1]]}", "{polygon: {vertices: [[0, 0], [1, 0], [0, 1]]}}"},
        {"v.shape", "{circle: {r: 0.001}}", "{circle: {r: 0.001}}"},
        {"v.mesh", "{mesh: {primitive: point, vertices: [[[1, 2, 3], [0, 0, 1], [0, 1]]], indices: [0]}}",
         "{primitive: point, vertices: [{position: [1, 2, 3], normal: [0, 0, 1], uv: [0, 1]}]}"},
        {"model", "{mesh: {primitive: line}}", "[{mesh: {primitive: line}}]"},
    };
    static const refusal wrong[] = {
        {"v.shape", "{box: {w: 1}}", DIO_OUT_OF_RANGE, "the box has zero area"},
        {"v.shape", "{circle: }", DIO_OUT_OF_RANGE, "the circle has zero area"},
        {"v.shape.circle.r", "0", DIO_OUT_OF_RANGE, "the least is"},
        {"v.shape", "{triangle: [[0, 0], [1, 0]]}", DIO_OUT_OF_RANGE, "takes three points"},
        {"v.shape", "{triangle: [[0, 0], [0.1, 0.3], [0.3, 0.9]]}", DIO_OUT_OF_RANGE, "zero area"},
        {"v.shape", "{polygon: {vertices: [[0, 0], [1, 0]]}}", DIO_OUT_OF_RANGE, "at least three"},
        {"v.shape", "{box: [1, 1], circle: 1}", DIO_WRONG_TYPE, "one key out of box, circle"},
        {"v.shape.box.w", "1", DIO_UNKNOWN_FIELD, "is not a box now"},
        {"v.mesh", "{vertices: [{}], indices: [1]}", DIO_OUT_OF_RANGE, "there is no vertex 1"},
        {"dynamic-body", "{mass: 0}", DIO_OUT_OF_RANGE, "mass"},
        {"persisted", "[helth]", DIO_UNKNOWN_COMPONENT, "did you mean 'health'?"},
    };
    assert_readings(*state, cases, DIO_COUNT(cases));
    assert_refusals(*state, wrong, DIO_COUNT(wrong));
}

static void a_shape_is_not_blamed_for_what_it_has_not_been_given(void **state) {
    fixture *test = *state;
    put(test, "blueprints/crate.yml", "static-body: {shape: {box: [$(w), $(h)]}}");
    put(test, "game.yml", "game: {scenes: [{source: main, resources: absent.yml}]}");
    put(test, "main.yml", "scene: {a: {static-body: {shape: {polygon: {ref: hill}}}}}");
    assert_true(check(test));
    assert_fault(test, DIO_MISSING_ASSET, "absent.yml");
}

static void paths_lead_into_every_container(void **state) {
    fixture *test = *state;
    static const reading cases[] = {
        {"v", "{words: [a, b], dice: [1], any: {deep: [{}]}, event: hit}", "{words: [a, b]}"},
        {"v.words[1]", "c", "c"},
        {"V.At[2]", "9", "9"},
        {"v.prices['a.b']", "4", "4"},
        {"v.any.deep[0].x", "5", "5"},
        {"v.maybe.label", "here", "here"},
        {"v.event.by", "6", "6"},
        {"vars.Score", "7", "7"},
        {"position", "[1, 2]", "[1, 2, 0]"},
        {"world-position.y", "8", "8"},
    };
    static const refusal wrong[] = {
        {"v.words[2]", "x", DIO_OUT_OF_RANGE, "which has 2 items"},
        {"v.dice[0]", "7", DIO_OUT_OF_RANGE, "1 to 6"},
        {"v.words[-1]", "x", DIO_BAD_SYNTAX, "paths look like"},
        {"v..text", "x", DIO_BAD_SYNTAX, "paths look like"},
        {"v.txet", "x", DIO_UNKNOWN_FIELD, "did you mean 'text'?"},
        {"vars.score.x", "1", DIO_UNKNOWN_KEY, "did you mean 'Score'?"},
        {"health.hp", "1", DIO_UNKNOWN_COMPONENT, "'main/a' has no component 'health'"},
        {"paernt", "main", DIO_UNKNOWN_COMPONENT, "did you mean 'parent'?"},
        {"id", "x", DIO_REFUSED, "never changes"},
        {"children", "[]", DIO_REFUSED, "each child's 'parent'"},
    };
    assert_readings(test, cases, DIO_COUNT(cases));
    assert_refusals(test, wrong, DIO_COUNT(wrong));
    assert_property(test, "main/a", "v",
                    "{words: [a, c], at: [1, 1, 9], prices: {a.b: 4}, any: {deep: [{x: 5}]}, "
                    "maybe: {label: here, n: 7}, event: {type: hit, by: 6}}");
    assert_property(test, "main/a", "transform.position", "[1, 8, 0]");
    assert_property(test, "main/a", "children[0]", "main/a/arm");
    assert_property(test, "main/a/arm", "name", "arm");
}

static void ranges_do_not_bind_running_code(void **state) {
    fixture *test = *state;
    assert_true(
        dio_set_property(test->game, entity(test, "main/a"), "v.dice", yaml(test, "[9]"), false, &test->diagnostics));
    assert_property(test, "main/a", "v.dice", "[9]");
}

static void a_large_map_is_patched_key_by_key(void **state) {
    fixture *test = *state;
    dio_text base = {0}, patch = {0};
    for (int i = 0; i < 100; i++) {
        dio_text_format(&base, "k%d: [%d], ", i, i);
        dio_text_format(&patch, i == 10 ? "-k%d: , " : "+k%d: [0], ", i + 50);
    }
    put(test, "base.yml", dio_arena_format(&test->arena, "vars: {%s}", base.bytes));
    put(test, "main.yml",
        dio_arena_format(&test->arena, "scene: {a: {import: base, +vars: {%s}}, b: {import: base}}", patch.bytes));
    dio_text_free(&base);
    dio_text_free(&patch);
    start(test);
    assert_property(test, "main/a", "vars", "{k49: [49], k59: [59, 0], k61: [61, 0], k99: [99, 0], k149: [0]}");
    assert_property(test, "main/b", "vars.k59", "[59]");
    assert_int_equal(
        dio_map_count(*(const dio_map *)dio_get(test->world, entity(test, "main/a"), component(test, "vars"))), 149);
}

#define VALUE_TEST(function) cmocka_unit_test_setup_teardown(function, set_up, fixture_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        VALUE_TEST(the_type_decides_what_a_scalar_means),
        VALUE_TEST(a_scalar_of_another_type_or_range_is_refused),
        VALUE_TEST(structs_and_vectors_have_four_forms),
        VALUE_TEST(structs_of_bare_numbers_follow_the_same_rules),
        VALUE_TEST(colours_have_ten_forms),
        VALUE_TEST(shapes_and_meshes_must_be_possible),
        GAME_TEST(a_shape_is_not_blamed_for_what_it_has_not_been_given),
        VALUE_TEST(paths_lead_into_every_container),
        VALUE_TEST(ranges_do_not_bind_running_code),
        GAME_TEST(a_large_map_is_patched_key_by_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
