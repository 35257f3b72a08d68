// Files past the limits, and files damaged at random: each ends in a diagnostic, never in a crash.
#include "fixture.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *repeated(fixture *test, const char *piece, size_t count) {
    size_t length = strlen(piece);
    char *text = dio_arena_allocate(&test->arena, length * count + 1);
    for (size_t i = 0; i < length * count; i++)
        text[i] = piece[i % length];
    return text;
}

static void nesting_stops_at_128_levels(void **state) {
    fixture *test = *state;
    static const struct {
        dio_format format;
        const char *open, *middle, *close;
    } forms[] = {{DIO_YAML, "[", "", "]"},
                 {DIO_YAML, "- ", "1", ""},
                 {DIO_JSON, "{\"a\":", "1", "}"},
                 {DIO_MESSAGEPACK, "\x91", "\x01", ""}};
    static const size_t depths[] = {128, 129, 50000};
    for (size_t i = 0; i < DIO_COUNT(forms) * DIO_COUNT(depths); i++) {
        size_t form = i / DIO_COUNT(depths), depth = depths[i % DIO_COUNT(depths)];
        const char *text = dio_arena_format(&test->arena, "%s%s%s", repeated(test, forms[form].open, depth),
                                            forms[form].middle, repeated(test, forms[form].close, depth));
        dio_diagnostics_free(&test->diagnostics);
        const dio_node *root = dio_parse_text(&test->arena, text, strlen(text), forms[form].format, &test->diagnostics);
        assert_int_equal(root != NULL, depth == 128);
        if (!root)
            assert_fault(test, DIO_OVER_LIMIT, "128 levels");
    }
}

static void aliases_count_as_if_expanded(void **state) {
    fixture *test = *state;
    static const char *const cases[][2] = {{"[*a%d, *a%d]", "256 MiB"}, {"[[[[*a%d]]]]", "128 levels"}};
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        dio_text text = {0};
        dio_text_add(&text, "a0: &a0 x\n");
        for (int level = 0; level < 60; level++) {
            dio_text_format(&text, "a%d: &a%d ", level + 1, level + 1);
            dio_text_format(&text, cases[i][0], level, level);
            dio_text_put(&text, '\n');
        }
        put(test, "main.yml", text.bytes);
        dio_text_free(&text);
        assert_false(check(test));
        assert_fault(test, DIO_OVER_LIMIT, cases[i][1]);
    }
}

static void a_file_is_refused_by_its_size(void **state) {
    fixture *test = *state;
    assert_int_equal(truncate(path_of(test, "main.yml"), DIO_MAX_FILE_BYTES + 1), 0);
    assert_false(check(test));
    assert_fault(test, DIO_OVER_LIMIT, "'main.yml': it is over the limit of 256 MiB");
}

static void an_asset_is_refused_by_its_size(void **state) {
    static const char *const cases[][2] = {
        {"scene: {a: {sprite: {image: big.png}}}", "main.yml:1:29: error: cannot read 'big.png'"},
        {"scene: {a: {audio-playback: {clip: big.png}}}", "main.yml:1:36: error: cannot read 'big.png'"},
        {"scene: {a: {sprite: {sheet: sheet.json}}}", "'big.png': it is over the limit of 256 MiB"},
    };
    fixture *test = *state;
    put(test, "big.png", "");
    put(test, "sheet.json",
        "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}], \"meta\": {\"image\": \"big.png\"}}");
    assert_int_equal(truncate(path_of(test, "big.png"), DIO_MAX_FILE_BYTES + 1), 0);
    assert_clean(test);
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        put(test, "main.yml", cases[i][0]);
        assert_false(check(test));
        assert_fault(test, DIO_OVER_LIMIT, cases[i][1]);
        assert_int_equal(test->diagnostics.errors, 1);
    }
}

static void entities_are_counted_before_they_are_made(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {a: {import: t0}}");
    put(test, "t30.yml", "{}");
    for (int i = 0; i < 30; i++)
        put(test, dio_arena_format(&test->arena, "t%d.yml", i),
            dio_arena_format(&test->arena, "children: {a: t%d, b: t%d}", i + 1, i + 1));
    assert_false(check(test));
    assert_fault(test, DIO_OVER_LIMIT, "16 million");
    put(test, "main.yml", "scene: {a: {import: t8}}");
    put(test, "game.yml", "game: {start: main, scenes: [main,\n {name: later, source: main}]}");
    assert_false(check(test));
    assert_fault(test, DIO_OVER_LIMIT, "game.yml:2:9: error: with 'later', the scenes together");
    assert_int_equal(test->diagnostics.errors, 1);
}

static void folders_are_searched_for_only_so_many_hints(void **state) {
    fixture *test = *state;
    dio_text text = {0};
    dio_text_add(&text, "scene:\n");
    for (int i = 0; i < 101; i++)
        dio_text_format(&text, " n%d: {sprite: {image: picture%d.png}}\n", i, i);
    dio_text_add(&text, " last: {import: goblim}");
    put(test, "main.yml", text.bytes);
    dio_text_free(&text);
    put(test, "picture.png", "");
    put(test, "goblin.yml", "{}");
    assert_false(check(test));
    assert_non_null(test->diagnostics.list.items[99]->hint);
    assert_null(test->diagnostics.list.items[100]->hint);
    assert_fault(test, DIO_MISSING_FILE, "did you mean 'goblin'?");
}

static void a_flood_of_warnings_does_not_hide_an_error(void **state) {
    fixture *test = *state;
    for (int i = 0; i < 10005; i++)
        dio_report(&test->diagnostics, DIO_MISSING_ASSET, DIO_NOWHERE, "%d", i);
    dio_report(&test->diagnostics, DIO_CYCLE, DIO_NOWHERE, "the last");
    dio_diagnostics_print(&test->diagnostics, DIO_ERROR, &test->output);
    assert_string_equal(test->output.bytes, "error: the last\nnote: 5 more faults are not listed\n");
}

static const char *const whole_game[][2] = {
    {"config.yml", "graphics: {resolution: [8, 6], fsaa: 2x}\ngame: {sources: [.], game_config: game.yml}\n"},
    {"game.yml", "game:\n  start: 1\n  input: {go: {type: axis, default: [[key.a, key.d]]}}\n"
                 "  scenes: [{source: main, resources: shapes.yml, attributes: {n: 2}}]\n"},
    {"shapes.yml", "hill: {polygon: {vertices: [[0, 0], [1, 0], [0, 1]]}}\n"},
    {"ecs/more.yml", "type: {name: Kind, values: [hot, cold: {was: icy}]}\n---\n"
                     "type: {name: Tree, members: [of: Kind, under: list<Tree>, at: optional<vec2>]}\n---\n"
                     "component:\n  name: plant\n  componentDependencies: [health]\n  members:\n"
                     "    - tree: {type: Tree, defaultValue: {under: [cold]}}\n"
                     "    - age: {type: map<duration>, range: [0, 9], defaultValue: {a: 5ms}}\n"},
    {"orc.json", "{\"import\": \"beast\", // and more\n\"+health\": {\"hp\": \"$(hp: 1)\"}, \"-note\": null,\n"
                 "\"children\": {\"axe\": {\"chase\": \"parent\", \"vars\": {\"a\": [1.5, \"\\u00e9\"]}}}}"},
    {"beast.msgpack", "\x83\xA4note\xA2hi\xA3\x62\x61g\x81\xA5items\x92\xA1x\x07\xA6health\x92\x01\xCD\x01\x01"},
    {"main.yml",
     "scene:\n  camp:\n    type: group\n    defaults: {sprite: &s {color: {hsl: [0, 1, 0.5]}}}\n"
     "    children:\n      a: {position: x=$(n) y=1, plant: {tree: {of: Kind::hot, at: [1]}}, +sprite: *s}\n"
     "      b: {static-body: {shape: {polygon: {ref: hill}}}, chase: entity(main/a)}\n"
     "  orcs: {type: template, source: orc, instances: [{hp: 3}, {id: chief}]}\n"},
};

static void mutate(dio_text *text, uint64_t *seed) {
    static const char *const pieces[] = {"[",  "]",    "{",  "}", ":",  ", ", "\n",    "- ",    "+",  "$(",   "\"",
                                         "*s", "null", "[]", "#", "{}", "-1", "1e999", "list<", "\\", "\xDC", "../"};
    size_t at = random_below(seed, (uint32_t)text->length + 1), word = strcspn(text->bytes + at, " ,:]}\n");
    size_t from = random_below(seed, (uint32_t)text->length + 1);
    dio_text changed = {0};
    dio_text_append(&changed, text->bytes, at);
    switch (random_below(seed, 4)) {
    case 0: dio_text_put(&changed, (char)random_below(seed, 256)); break;
    case 1: dio_text_append(&changed, text->bytes + from, strcspn(text->bytes + from, " ,:]}\n")); break;
    case 2: dio_text_add(&changed, pieces[random_below(seed, DIO_COUNT(pieces))]); break;
    default: break;
    }
    dio_text_append(&changed, text->bytes + at + word, text->length - at - word);
    dio_text_free(text);
    *text = changed;
}

// DIORAMA_MUTATIONS asks for a longer run.
static uint32_t rounds(void) {
    const char *asked = getenv("DIORAMA_MUTATIONS");
    return asked ? (uint32_t)strtoul(asked, NULL, 10) : 70;
}

static void a_damaged_document_is_read_or_reported(void **state) {
    fixture *test = *state;
    uint64_t seed = 4;
    for (uint32_t round = 0; round < 20 * rounds(); round++) {
        const char *const *file = whole_game[round % DIO_COUNT(whole_game)];
        dio_text text = {0};
        dio_arena arena = {0};
        dio_text_add(&text, file[1]);
        for (uint32_t i = random_below(&seed, 4); i < 4; i++)
            mutate(&text, &seed);
        dio_diagnostics_free(&test->diagnostics);
        const dio_node *root =
            dio_parse_text(&arena, text.bytes, text.length, dio_format_of(file[0]), &test->diagnostics);
        assert_true(root || test->diagnostics.errors);
        dio_text_free(&text);
        dio_arena_free(&arena);
    }
}

static void a_damaged_game_runs_or_is_reported(void **state) {
    fixture *test = *state;
    for (size_t i = 0; i < DIO_COUNT(whole_game); i++)
        put(test, whole_game[i][0], whole_game[i][1]);
    assert_clean(test);
    uint64_t seed = 5;
    uint32_t survivors = 0;
    for (uint32_t round = 0; round < rounds(); round++) {
        const char *const *file = whole_game[round % DIO_COUNT(whole_game)];
        dio_text text = {0};
        dio_text_add(&text, file[1]);
        mutate(&text, &seed);
        put_bytes(test, file[0], text.bytes, text.length);
        dio_text_free(&text);
        if (check(test)) {
            start(test);
            step(test, 2);
            survivors += dio_hash(test->game) != 0;
        } else {
            assert_int_not_equal(test->diagnostics.errors, 0);
        }
        put(test, file[0], file[1]);
    }
    assert_in_range(survivors, 1, rounds() / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(nesting_stops_at_128_levels),
        GAME_TEST(aliases_count_as_if_expanded),
        GAME_TEST(a_file_is_refused_by_its_size),
        GAME_TEST(an_asset_is_refused_by_its_size),
        GAME_TEST(entities_are_counted_before_they_are_made),
        GAME_TEST(folders_are_searched_for_only_so_many_hints),
        GAME_TEST(a_flood_of_warnings_does_not_hide_an_error),
        GAME_TEST(a_damaged_document_is_read_or_reported),
        GAME_TEST(a_damaged_game_runs_or_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
