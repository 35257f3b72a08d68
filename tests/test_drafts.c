// Changing documents by routes: how each change is laid out, and that random ones touch nothing else.
#include "fixture.h"

#include <diorama/drafts.h>

#include <string.h>

enum { ROUNDS = 200 };

static const char *text_of(fixture *test, const dio_draft *draft) {
    dio_text bytes = {0};
    dio_draft_write(draft, &bytes);
    const dio_file *file =
        dio_file_decode(&test->arena, "", dio_text_string(&bytes), bytes.length, false, &test->diagnostics);
    dio_text_free(&bytes);
    return file->text;
}

static void each_change_is_laid_out_as_its_neighbours_are(void **state) {
    static const struct {
        const char *name, *before;
        dio_amendment_kind kind;
        const char *route, *value, *after;
    } cases[] = {
        {"a.yml", "a: 'x'  # why\n", DIO_AMEND_SET, "[a]", "z", "a: 'z'  # why\n"},
        {"a.yml", "a: [1.50, 2]\nb: Yes\n", DIO_AMEND_SET, "[]", "{b: false, a: [1.5, 3]}", "a: [1.50, 3]\nb: No\n"},
        {"a.yml", "a: x\n", DIO_AMEND_SET, "[a]", "'b: #c'", "a: \"b: #c\"\n"},
        {"a.yml", "a:  # why\nb: 1", DIO_AMEND_SET, "[a, +c, d]", "1", "a:  # why\n  +c: {d: 1}\nb: 1"},
        {"a.yml", "a:\r\n    b: 1 # why", DIO_AMEND_SET, "[a, c]", "x y", "a:\r\n    b: 1 # why\r\n    c: x y"},
        {"a.yml", "# only this", DIO_AMEND_SET, "[a]", "1", "# only this\na: 1\n"},
        {"a.yml", "a: # why\n  b: 1\n", DIO_AMEND_REMOVE, "[a, b]", "", "a: {} # why\n"},
        {"a.yml", "- a: 1\n  b: 2\n", DIO_AMEND_REMOVE, "[0, a]", "", "- b: 2\n"},
        {"a.yml", "a:\n- x\n- z\n", DIO_AMEND_INSERT, "[a, 1]", "w", "a:\n- x\n- w\n- z\n"},
        {"a.yml", "a: &k {b: 1}\nc: *k\n", DIO_AMEND_SET, "[c, b]", "2", "a: &k {b: 1}\nc: {b: 2}\n"},
        {"a.yml", "a: &k {b: 1}\nc: *k\n", DIO_AMEND_SET, "[a, b]", "2", "a: &k {b: 2}\nc: *k\n"},
        {"a.yml", "a: &k {b: 1}\nc:\n  <<: *k\n", DIO_AMEND_SET, "[c, b]", "2", "a: &k {b: 1}\nc:\n  <<: *k\n  b: 2\n"},
        {"a.yml", "a: 1\n---\n\"b\": 2\n", DIO_AMEND_RENAME, "[1, b]", "c", "a: 1\n---\n\"c\": 2\n"},
        {"a.json", "{\n\t\"a\": 1 // why\n}", DIO_AMEND_SET, "[b]", "x", "{\n\t\"a\": 1, // why\n\t\"b\": \"x\"\n}"},
        {"a.json", "[\n 1, // one\n 2 // two\n]", DIO_AMEND_REMOVE, "[1]", "", "[\n 1 // one\n]"},
        {"a.json", "{\"a\": {\n }}", DIO_AMEND_SET, "[a, b]", "1", "{\"a\": {\"b\": 1}}"},
        {"a.json", "[\n 1,\n]", DIO_AMEND_INSERT, "[1]", "2", "[\n 1,\n 2,\n]"},
    };
    fixture *test = *state;
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        dio_draft *draft = dio_draft_open(cases[i].name, cases[i].before, strlen(cases[i].before), &test->diagnostics);
        dio_amendment change = {cases[i].kind, *yaml(test, cases[i].route), .value = *yaml(test, cases[i].value)};
        assert_true(dio_draft_amend(draft, &change, &test->diagnostics));
        assert_string_equal(text_of(test, draft), cases[i].after);
        dio_draft_close(draft);
    }
}

static void a_change_that_cannot_be_made_leaves_the_text(void **state) {
    static const char text[] = "a: &k [1]\nb: *k\n";
    fixture *test = *state;
    dio_draft *draft = dio_draft_open("a.yml", text, strlen(text), &test->diagnostics);
    assert_false(
        dio_draft_amend(draft, &(dio_amendment){DIO_AMEND_REMOVE, .route = *yaml(test, "[a]")}, &test->diagnostics));
    assert_fault(test, DIO_REFUSED, "no anchor '&k'");
    assert_false(
        dio_draft_amend(draft, &(dio_amendment){DIO_AMEND_SET, .route = *yaml(test, "[a, 5]")}, &test->diagnostics));
    assert_fault(test, DIO_NO_TARGET, "[\"a\",5] in a.yml");
    assert_string_equal(text_of(test, draft), text);
    dio_draft_close(draft);
}

static const char *const samples[][2] = {
    {"block.yml", "# head\n\nscene:   # one\n  a:\n    name: 'Ann'\n    # two\n    at: [1, 2.50]\n\n  b: {hp: 3, tags: "
                  "[x, \"z\"]}  # three\n"
                  "  é: ~\n  c:\nsteps:\n  - wait: 1\n    on: door # four\n  -   [a, b]\n  - - p\n    - q\n  -\n    k: "
                  "$(k: 1)\n# tail\n"},
    {"wide.yml", "---\nlist:\n- one\n- {k: v}\ntext: |\n    line\n    # no comment\n\nmore:\n    \"q k\": !!str 5\n    "
                 "fold: >-\n        a\n        b\n    last: no"},
    {"flow.yml", "{\n  a: 1, # one\n  b: [\n    1,\n    2, 3\n  ],\n  c: {d, e: , f: 'g'},\n  h: {}, i: [] # two\n}\n"},
    {"tabs.json", "// head\n{\n\t\"a\": 1, // one\n\t/* two */\n\t\"b\": [1, 2, {\"c\": null}],\n\t\"d\": "
                  "{\n\t\t\"e\": \"\\u00e9\",\n\t\t\"f\": true,\n\t},\n\t\"g\": [] /* three */\n}\n"},
    {"tight.json", "{\"a\":{\"b\":[1,[2,3],\"x\"]\n,\"c\":{}}\n,\"d\":false}"},
};

static dio_node random_value(fixture *test, uint64_t *seed) {
    static const char *const values[] = {"7",
                                         "-0.25",
                                         "true",
                                         "word",
                                         "two words",
                                         "'no'",
                                         "'a: b, #c'",
                                         "'12'",
                                         "''",
                                         "\"x\\ny\"",
                                         "null",
                                         "'*é'",
                                         "[1, 2]",
                                         "[]",
                                         "{}",
                                         "{k: [a, {m: 1}], +n: x}",
                                         "[{a: 1, b: 2}, [3]]"};
    dio_node value = *yaml(test, values[random_below(seed, DIO_COUNT(values))]);
    if (value.kind >= DIO_NODE_LIST && random_below(seed, 2))
        value.style = DIO_BLOCK;
    return value;
}

typedef struct trial {
    fixture *test;
    uint64_t *seed;
    dio_amendment change;
    const dio_node *old; // what the change replaces or removes, or null
} trial;

// Picks a change to the holder's member, and returns the holder as that leaves it.
static dio_node change_member(trial *made, const dio_node *holder, uint32_t index) {
    dio_arena *arena = &made->test->arena;
    bool is_map = holder->kind == DIO_NODE_MAP;
    dio_amendment *change = &made->change;
    const char *key =
        dio_arena_format(arena, random_below(made->seed, 2) ? "k%u" : "+k: %u", random_below(made->seed, 1U << 30));
    change->kind =
        index == holder->count ? DIO_AMEND_INSERT : (dio_amendment_kind)random_below(made->seed, is_map ? 4 : 3);
    change->value =
        change->kind == DIO_AMEND_RENAME ? dio_make_string(arena, key) : random_value(made->test, made->seed);
    bool inserts = change->kind == DIO_AMEND_INSERT;
    change->before = is_map && index < holder->count ? holder->entries[index].key.text : NULL;
    change->route = is_map ? dio_route_key(arena, change->route, inserts ? key : change->before)
                           : dio_route_index(arena, change->route, index);
    dio_node result = {.kind = holder->kind};
    for (uint32_t i = 0; i <= holder->count; i++) {
        if (i == index && inserts)
            is_map ? dio_map_node_add(arena, &result, key, change->value)
                   : dio_list_node_add(arena, &result, change->value);
        if (i == holder->count)
            break;
        const dio_node *value = is_map ? &holder->entries[i].value : &holder->items[i];
        made->old = i == index && !inserts ? value : made->old;
        value = i == index && change->kind == DIO_AMEND_SET ? &change->value : value;
        if (i != index || change->kind != DIO_AMEND_REMOVE)
            is_map
                ? dio_map_node_add(arena, &result,
                                   i == index && change->kind == DIO_AMEND_RENAME ? key : holder->entries[i].key.text,
                                   *value)
                : dio_list_node_add(arena, &result, *value);
    }
    return result;
}

static dio_node change_somewhere(trial *made, const dio_node *holder) {
    dio_arena *arena = &made->test->arena;
    bool is_map = holder->kind == DIO_NODE_MAP;
    uint32_t index = random_below(made->seed, holder->count + 1), slot = is_map ? 2 * index + 1 : index;
    if (index == holder->count || holder->items[slot].kind < DIO_NODE_LIST || !random_below(made->seed, 5))
        return change_member(made, holder, index);
    made->change.route = is_map ? dio_route_key(arena, made->change.route, holder->entries[index].key.text)
                                : dio_route_index(arena, made->change.route, index);
    dio_node copy = dio_node_copy(arena, holder);
    ((dio_node *)copy.items)[slot] = change_somewhere(made, &holder->items[slot]);
    return copy;
}

// A map that is set over another keeps that one's order, so within what was set only the keys' values count.
static bool says(const dio_node *read, const dio_node *expected, bool in_order) {
    bool one, other;
    if (expected->style == DIO_PLAIN && dio_node_bool(expected, &one))
        return dio_node_bool(read, &other) && one == other;
    if (read->kind != expected->kind || (read->kind != DIO_NODE_NULL && read->count != expected->count))
        return false;
    bool same = read->kind != DIO_NODE_SCALAR || strcmp(read->text, expected->text) == 0;
    for (uint32_t i = 0; same && read->kind == DIO_NODE_LIST && i < read->count; i++)
        same = says(&read->items[i], &expected->items[i], in_order);
    for (uint32_t i = 0; same && read->kind == DIO_NODE_MAP && i < read->count; i++) {
        const dio_node *value = dio_node_find(expected, read->entries[i].key.text);
        same = value && (!in_order || value == &expected->entries[i].value) &&
               says(&read->entries[i].value, value, in_order);
    }
    return same;
}

static uint32_t count_of(const char *text, size_t length, char wanted) {
    uint32_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += text[i] == wanted;
    return count;
}

// How many of the old text's line ends lie in the stretch that differs.
static uint32_t lines_disturbed(const char *old, const char *new, char line_end) {
    size_t start = 0, old_end = strlen(old), new_end = strlen(new);
    while (start < old_end && start < new_end && old[start] == new[start])
        start++;
    while (old_end > start && new_end > start && old[old_end - 1] == new[new_end - 1])
        old_end--, new_end--;
    return count_of(old + start, old_end - start, line_end);
}

static void check_trial(const trial *made, const char *before, const char *after, const char *line_end) {
    const dio_amendment *change = &made->change;
    uint32_t own =
        made->old ? count_of(before + made->old->place.start, made->old->place.end - made->old->place.start, *line_end)
                  : 0;
    bool is_scalar = made->old && made->old->kind == DIO_NODE_SCALAR;
    // Beyond its own lines, what goes may take the line of its key, and a comma or a comment's line before that.
    uint32_t allowed = change->kind == DIO_AMEND_RENAME || (change->kind == DIO_AMEND_SET && is_scalar && !own) ? 0
                       : change->kind == DIO_AMEND_INSERT                                                       ? 1
                                                          : own + 3;
    if (lines_disturbed(before, after, *line_end) > allowed)
        fail_msg("too much of\n%s\nhas changed in\n%s", before, after);
    if (change->kind == DIO_AMEND_INSERT || change->kind == DIO_AMEND_RENAME)
        assert_true(count_of(after, strlen(after), '#') >= count_of(before, strlen(before), '#') &&
                    strlen(after) + 20 > strlen(before));
    if (strchr(before, *line_end))
        assert_int_equal(count_of(after, strlen(after), '\r'),
                         *line_end == '\r' ? count_of(after, strlen(after), '\n') : 0);
}

static void try_changes(fixture *test, const char *name, const dio_text *bytes, const char *line_end, uint64_t *seed) {
    dio_draft *draft = dio_draft_open(name, bytes->bytes, bytes->length, &test->diagnostics);
    for (int turn = 0; turn < 12; turn++) {
        const char *before = text_of(test, draft);
        trial made = {test, seed, .change.route = dio_make_list(NULL, 0)};
        dio_node expected = change_somewhere(&made, dio_draft_root(draft));
        bool good = dio_draft_amend(draft, &made.change, &test->diagnostics);
        const char *after = text_of(test, draft);
        const dio_node *read =
            dio_parse_text(&test->arena, after, strlen(after), dio_format_of(name), &test->diagnostics);
        if (!good || !says(read, &expected, made.change.kind != DIO_AMEND_SET)) {
            dio_write_json(&expected, false, &test->log);
            fail_msg("change %d of\n%s\ngave\n%s\nand not %s", made.change.kind, before, after, test->log.bytes);
        }
        check_trial(&made, before, after, line_end);
    }
    dio_text written = {0};
    dio_draft_write(draft, &written);
    assert_int_equal(
        dio_file_decode(&test->arena, name, written.bytes, written.length, false, &test->diagnostics)->encoding,
        dio_file_decode(&test->arena, name, bytes->bytes, bytes->length, false, &test->diagnostics)->encoding);
    dio_text_free(&written);
    dio_draft_close(draft);
}

static void random_changes_say_what_was_asked_and_touch_nothing_else(void **state) {
    fixture *test = *state;
    uint64_t seed = 10;
    for (int round = 0; round < ROUNDS; round++) {
        const char *const *sample = samples[(size_t)round % DIO_COUNT(samples)],
                          *line_end = random_below(&seed, 3) ? "\n" : "\r\n";
        dio_text text = {0}, bytes = {0};
        for (const char *at = sample[1]; *at; at++)
            dio_text_append(&text, *at == '\n' ? line_end : at, *at == '\n' ? strlen(line_end) : 1);
        dio_file_encode((dio_encoding)random_below(&seed, DIO_BINARY), text.bytes, text.length, &bytes);
        dio_arena mark = test->arena;
        try_changes(test, sample[0], &bytes, line_end, &seed);
        dio_arena_rewind(&test->arena, mark);
        dio_text_free(&text);
        dio_text_free(&bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(each_change_is_laid_out_as_its_neighbours_are),
        GAME_TEST(a_change_that_cannot_be_made_leaves_the_text),
        GAME_TEST(random_changes_say_what_was_asked_and_touch_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
