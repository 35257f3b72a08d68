// YAML, JSON and MessagePack as one tree, and `convert` between them.
#include "fixture.h"

#include <stdio.h>
#include <string.h>

static const dio_node *parse_bytes(fixture *test, const char *name, const void *bytes, size_t size) {
    dio_diagnostics_free(&test->diagnostics);
    dio_format format = dio_format_of(name);
    const dio_file *file =
        dio_file_decode(&test->arena, name, bytes, size, format == DIO_MESSAGEPACK, &test->diagnostics);
    return file ? dio_parse(&test->arena, file, format, &test->diagnostics) : NULL;
}

static const dio_node *parse(fixture *test, const char *name, const char *text) {
    return parse_bytes(test, name, text, strlen(text));
}

static const char *as_json(fixture *test, const dio_node *node) {
    assert_non_null(node);
    assert_int_equal(test->diagnostics.failures, 0);
    dio_text_truncate(&test->output, 0);
    dio_write_json(node, false, &test->output);
    return dio_arena_string(&test->arena, test->output.bytes, test->output.length);
}

static void three_formats_give_one_tree(void **state) {
    fixture *test = *state;
    static const char expected[] = "{\"a\":[1,-2,0.5,true,null],\"on\":\"é🙂\"}";
    static const char packed[] = "\x82\xA1\x61\x95\x01\xFE\xCA\x3F\x00\x00\x00\xC3\xC0\xA2on\xA6é🙂";
    assert_string_equal(as_json(test, parse(test, "a.yml", "a: [1, -2, 0.5, true, ~]\non: é🙂 # said\n")), expected);
    assert_string_equal(
        as_json(test,
                parse(test, "a.json",
                      "// one\n{\"a\": [1, -2, /* two */ 0.5, true, null,], \"on\": \"\\u00e9\\ud83d\\ude42\",}")),
        expected);
    assert_string_equal(as_json(test, parse_bytes(test, "a.msgpack", packed, sizeof packed - 1)), expected);
}

static void places_are_the_same_in_every_encoding_and_line_end(void **state) {
    fixture *test = *state;
    static const char *const ends[] = {"\n", "\r\n", "\r"}, *const names[] = {"a.yml", "a.json"};
    for (dio_encoding encoding = DIO_UTF8; encoding < DIO_BINARY; encoding++)
        for (size_t i = 0; i < DIO_COUNT(ends) * DIO_COUNT(names); i++) {
            const char *text =
                dio_arena_format(&test->arena, "{\"é\": \"$(a: 1)\",%s \"🙂\": 1, \"b\": 25}", ends[i / 2]);
            dio_text_truncate(&test->errors, 0);
            dio_file_encode(encoding, text, strlen(text), &test->errors);
            const dio_node *root = parse_bytes(test, names[i % 2], test->errors.bytes, test->errors.length);
            assert_node(test, root, "{é: '$(a: 1)', 🙂: 1, b: 25}");
            dio_place place = dio_node_find(root, "b")->place;
            assert_int_equal(place.file->encoding, encoding);
            assert_int_equal(dio_place_line(place), 2);
            assert_int_equal(dio_place_column(place), 15);
            assert_int_equal(place.end - place.start, 2);
        }
}

static void bytes_that_are_not_text_are_refused_with_their_place(void **state) {
    fixture *test = *state;
    assert_null(parse(test, "a.yml", "a: 1\nb: caf\xE9\n"));
    assert_fault(test, DIO_BAD_ENCODING, "a.yml:2:7: error: this is not valid UTF-8");
    assert_null(parse_bytes(test, "a.yml", "a\0:\0", 4));
    assert_fault(test, DIO_BAD_ENCODING, "UTF-16 with a byte-order mark");
    assert_null(parse_bytes(test, "a.yml", "\xFF\xFEz\0\0\xD8", 6));
    assert_fault(test, DIO_BAD_ENCODING, "a.yml:1:2: error: this is not valid UTF-16");
}

// A file is looked over in pieces of 16 KiB, which may end inside a character or between a line's two ends.
static void a_long_file_has_its_lines_wherever_it_is_cut(void **state) {
    fixture *test = *state;
    for (int width = (16 << 10) - 10; width <= 16 << 10; width++) {
        const char *text = dio_arena_format(&test->arena, "%*s🙂\"\r\n,\r1,\n2]", width, "[\"");
        const dio_node *list = parse(test, "a.json", text);
        assert_string_equal(as_json(test, list), "[\"🙂\",1,2]");
        assert_int_equal(dio_place_line(list->items[2].place), 4);
        assert_null(parse(test, "a.json", dio_arena_format(&test->arena, "%s\n\xF0\x9F", text)));
        assert_fault(test, DIO_BAD_ENCODING, "a.json:5:1: error: this is not valid UTF-8");
    }
}

static void a_duplicate_key_has_both_places(void **state) {
    fixture *test = *state;
    assert_node(test, parse(test, "a.json", "{\"a\": 1,\n\"b\": 2,\n\"a\": 3}"), "{a: 1, b: 2}");
    assert_fault(test, DIO_DUPLICATE, "a.json:3:1: error: duplicate key 'a'");
    assert_fault(test, DIO_DUPLICATE, "a.json:1:2: note");
    for (int i = 0; i <= 40; i++)
        dio_text_format(&test->errors, "k%d: 1\n", i < 40 ? i : 7);
    assert_int_equal(parse(test, "a.yml", test->errors.bytes)->count, 40);
    assert_fault(test, DIO_DUPLICATE, "a.yml:41:1: error");
    assert_fault(test, DIO_DUPLICATE, "a.yml:8:1: note");
}

static void anchors_merge_keys_and_placeholders_are_read(void **state) {
    fixture *test = *state;
    assert_string_equal(as_json(test, parse(test, "a.yml", "a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}\nc: !!str 1")),
                        "{\"a\":{\"x\":1,\"y\":2},\"b\":{\"y\":3,\"x\":1},\"c\":\"1\"}");
    assert_string_equal(as_json(test, parse(test, "a.yml", "{a: $(n: [1, {b: 2}]), c: x=$(x: #ff0000)}")),
                        "{\"a\":\"$(n: [1, {b: 2}])\",\"c\":\"x=$(x: #ff0000)\"}");
    assert_string_equal(as_json(test, parse(test, "a.json", "[$(n: 1)]")), "[\"$(n: 1)\"]");
}

static void bad_syntax_is_placed_and_explained(void **state) {
    fixture *test = *state;
    static const char *const cases[][3] = {
        {"a.yml", "a:\n\tb: 1", "spaces, not tabs"},
        {"a.yml", "a: 1\nb: [1, 2\n", "a.yml:2:4:"},
        {"a.yml", "a: \"c:\\games\"", "use / in paths"},
        {"a.yml", "a: b: c", "quote a value that holds ': '"},
        {"a.yml", "a:\u00A01\nb: 2", "non-breaking space"},
        {"a.yml", "```yaml\na: 1\n```", "Markdown"},
        {"a.json", "{“a”: 1}", "typographic quotes"},
        {"a.json", "[\u00A01]", "non-breaking space"},
        {"a.json", "[NaN]", "finite"},
        {"a.yml", "a: !thing 1", "unknown YAML tag"},
        {"a.yml", "a: &a [*a]", "no anchor '&a'"},
        {"a.yml", "a: \"\\0\"", "zero byte"},
        {"a.yml", "a: 1\n---\nb: 2", "a.yml:3:1: error: a second document"},
        {"a.json", "{\"a\": 1\n\"b\": 2}", "a.json:2:1: error: expected ',' or '}'"},
        {"a.json", "{'a': 1}", "JSON strings stand in double quotes"},
        {"a.json", "[1, [2]", "a.json:1:1: note: this is never closed"},
        {"a.json", "[\"\\ud83d\"]", "half of a surrogate pair"},
        {"a.json", "[1] /* more", "the end of the text"},
        {"a.json", "[1,, 2]", "a.json:1:4: error: expected a value"},
        {"a.msgpack", "\x92\x01", "cut short"},
        {"a.msgpack", "\xDD\xFF\xFF\xFF\xFF", "cut short"},
        {"a.msgpack", "\xC4\x01z", "binary and extension values"},
        {"a.msgpack", "\xA1\xFF", "not valid UTF-8"},
        {"a.msgpack", "\xCA\x7F\xC1\x01\x01", "not a number"},
    };
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        assert_null(parse(test, cases[i][0], cases[i][1]));
        assert_fault(test, DIO_BAD_SYNTAX, cases[i][2]);
    }
}

static void a_colour_is_never_lost_as_a_comment(void **state) {
    fixture *test = *state;
    static const char *const lost[] = {"a: #ff0000\nb: 1",
                                       "- #ff000080",
                                       "a: {b: #ff0000}\nc: 1",
                                       "a: [b, #ff0000]",
                                       "a: [\n#ff0000,\n]",
                                       "a: #f00",
                                       "a: #ff0000;",
                                       "a: #f008",
                                       "a: [\n#ff0000;\n]",
                                       "a:\n  #ff0000\nb: 1",
                                       "a:\r\n  b: # warm\r\n\r\n    #ffaacc; # pink",
                                       "-\n  #f00",
                                       "a:\n  #ccc"};
    static const char *const comments[] = {"a: 1 #ff0000",
                                           "#ff0000\na: 1",
                                           "a: #bad idea",
                                           "a: [ #facade first\n 1]",
                                           "a: #decade\n  b: 1",
                                           "a:\n  #add",
                                           "a:\n  #todo",
                                           "a:\n  #123",
                                           "a: #face",
                                           "a: #123; see the tracker",
                                           "a: #add # later",
                                           "a: #2024",
                                           "a:\n#ff0000\nb: 1",
                                           "a:\n  #ff0000 was too bright",
                                           "a:\n  #ff0000\n  b: 1",
                                           "a: 1\n  #ff0000",
                                           "a: ''\n  #ff0000"};
    for (size_t i = 0; i < DIO_COUNT(lost); i++) {
        parse(test, "a.yml", lost[i]);
        assert_fault(test, DIO_BAD_SYNTAX, "put the colour in quotes");
        assert_int_equal(test->diagnostics.errors, 1);
    }
    for (size_t i = 0; i < DIO_COUNT(comments); i++) {
        assert_non_null(parse(test, "a.yml", comments[i]));
        assert_int_equal(test->diagnostics.errors, 0);
    }
}

static dio_node random_scalar(fixture *test, uint64_t *seed) {
    static const char *const pieces[] = {"a",    "no", "1",  "0",  ".",   "-", " ", ": ",       " #",   "\n",
                                         "\"",   "\\", "e3", "é",  "$(",  ")", ",", "null",     "~",    "[",
                                         "true", "<<", "*",  "\t", "---", "'", "?", "\xC2\x85", "\x1B", "\u2028"};
    const char *text = "";
    for (uint32_t i = random_below(seed, 4); i; i--)
        text = dio_arena_format(&test->arena, "%s%s", text, pieces[random_below(seed, DIO_COUNT(pieces))]);
    return dio_make_string(&test->arena, text);
}

static dio_node random_tree(fixture *test, uint64_t *seed, int depth) {
    uint32_t kind = random_below(seed, depth ? 8 : 4);
    if (kind == 0)
        return random_below(seed, 2) ? dio_make_null() : dio_make_bool(random_below(seed, 2));
    if (kind == 1)
        return dio_make_number(&test->arena, ((double)random_below(seed, 99999) - 500) / (1 + random_below(seed, 3)));
    if (kind < 4)
        return random_scalar(test, seed);
    dio_node node = kind < 6 ? dio_make_list(NULL, 0) : dio_make_map(NULL, 0);
    for (uint32_t i = random_below(seed, 6); i; i--) {
        const char *key = random_scalar(test, seed).text;
        if (kind < 6)
            dio_list_node_add(&test->arena, &node, random_tree(test, seed, depth - 1));
        else if (!dio_node_find(&node, key))
            dio_map_node_add(&test->arena, &node, key, random_tree(test, seed, depth - 1));
    }
    return node;
}

static void random_trees_read_back_from_every_format(void **state) {
    fixture *test = *state;
    static const char *const names[] = {"a.yml", "a.json", "a.msgpack"};
    for (uint64_t round = 0, seed = 3; round < 900; round++) {
        dio_node tree = random_tree(test, &seed, 4);
        dio_text_truncate(&test->errors, 0);
        if (round % 3 == 0)
            dio_write_yaml(&tree, &test->errors);
        else if (round % 3 == 1)
            dio_write_json(&tree, true, &test->errors);
        else
            dio_write_messagepack(&tree, &test->errors);
        const dio_node *again = parse_bytes(test, names[round % 3], test->errors.bytes, test->errors.length);
        if (test->diagnostics.failures)
            fail_msg("%s in:\n%s", test->diagnostics.list.items[0]->remark.message, test->errors.bytes);
        assert_string_equal(as_json(test, again), as_json(test, &tree));
    }
}

static void a_converted_game_is_the_same_game(void **state) {
    fixture *test = *state;
    static const char *const chain[] = {"main.yml", "main.msgpack", "main.json", "main.yaml"};
    put(test, "game.yml", "game: {scenes: [main]}");
    put(test, "main.yml",
        "scene:\n  no:\n    bag: {items: [012, 1.10, on, '', Zoë, 1e3]}\n    note:\n      text:\n    global:\n"
        "    health: $(hp: 4)\n    position: x=1.50 y=+2\n    time-aware: {independent: Yes}\n");
    start(test);
    uint64_t hash = dio_hash(test->game);
    for (size_t i = 1; i < DIO_COUNT(chain); i++) {
        assert_int_equal(run_diorama(test, NULL, "convert", chain[i - 1], chain[i]), 0);
        assert_int_equal(remove(path_of(test, chain[i - 1])), 0);
        start(test);
        assert_int_equal(dio_hash(test->game), hash);
    }
    assert_int_equal(run_diorama(test, NULL, "convert", "ecs/test.yml", "ecs/test.json"), 0);
    assert_int_equal(remove(path_of(test, "ecs/test.yml")), 0);
    start(test);
    assert_int_equal(dio_hash(test->game), hash);
}

static void a_failed_conversion_leaves_the_old_file(void **state) {
    fixture *test = *state;
    put(test, "in.yml", "a: 1\na: 2");
    put(test, "out.json", "old");
    assert_int_equal(run_diorama(test, NULL, "convert", "in.yml", "out.json"), 1);
    assert_contains(test->errors.bytes, "in.yml:2:1: error: duplicate key");
    assert_int_equal(run_diorama(test, NULL, "convert", "absent.yml", "out.json"), 1);
    assert_string_equal(contents(test, "out.json"), "old");
    assert_int_equal(run_diorama(test, NULL, "convert", "main.yml", "out.xml"), 2);
    assert_int_equal(run_diorama(test, NULL, "convert", "main.yml", "./main.yml"), 2);
    assert_int_equal(run_diorama(test, NULL, "convert", "main.yml", "out.json/x.json"), 1);
    assert_contains(test->errors.bytes, "cannot write");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(three_formats_give_one_tree),
        GAME_TEST(places_are_the_same_in_every_encoding_and_line_end),
        GAME_TEST(bytes_that_are_not_text_are_refused_with_their_place),
        GAME_TEST(a_long_file_has_its_lines_wherever_it_is_cut),
        GAME_TEST(a_duplicate_key_has_both_places),
        GAME_TEST(anchors_merge_keys_and_placeholders_are_read),
        GAME_TEST(bad_syntax_is_placed_and_explained),
        GAME_TEST(a_colour_is_never_lost_as_a_comment),
        GAME_TEST(random_trees_read_back_from_every_format),
        GAME_TEST(a_converted_game_is_the_same_game),
        GAME_TEST(a_failed_conversion_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
