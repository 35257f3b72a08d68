// Blueprints that are as deep or as large as they may be, and those that are more. Without its limit or its sharing,
// each of these would overflow the stack or never end.
#include "fixture.h"

// Writes entries 0 to `last` of a catalogue, in which `N` stands for the number of the next, and uses the first.
static void put_chain(fixture *test, int last, const char *link, const char *end) {
    dio_text text = {0};
    for (int i = 0; i <= last; i++) {
        dio_text_format(&text, "e%d: ", i);
        for (const char *at = i < last ? link : end; *at; at++)
            if (*at == 'N')
                dio_text_format(&text, "'#e%d'", i + 1);
            else
                dio_text_put(&text, *at);
        dio_text_put(&text, '\n');
    }
    put(test, "chain.exem.yml", text.bytes);
    put(test, "main.yml", "scene: {a: {import: chain.exem#e0}}");
    dio_text_free(&text);
}

static void assert_over_limit(fixture *test, const char *limit) {
    assert_false(check(test));
    assert_fault(test, DIO_OVER_LIMIT, limit);
    assert_int_equal(test->diagnostics.errors, 1);
}

static void imports_and_templates_go_a_thousand_deep(void **state) {
    fixture *test = *state;
    put_chain(test, 999, "{import: N}", "{health: {hp: 3}}");
    start(test);
    assert_property(test, "main/a", "health.hp", "3");
    put_chain(test, 1001, "{import: N}", "{}");
    assert_over_limit(test, "1,000 levels");
    put_chain(test, 1001, "{type: template, source: N, instances: [{}]}", "{}");
    assert_over_limit(test, "1,000 levels");
    put_chain(test, 999, "{type: template, source: N, instances: [{hp: $(hp)}]}", "{health: {hp: $(hp)}}");
    put(test, "main.yml", "scene: {a: {type: template, source: chain.exem#e0, instances: [hp: 4]}}");
    start(test);
    assert_property(test, "main/a", "health.hp", "4");
}

static void children_go_a_thousand_deep(void **state) {
    fixture *test = *state;
    put_chain(test, 999, "{position: [1], children: {c: N}}", "{note: end, position: [1]}");
    start(test);
    dio_text id = {0};
    dio_text_add(&id, "main/a");
    for (int i = 0; i < 999; i++)
        dio_text_add(&id, "/c");
    assert_property(test, id.bytes, "world-position", "[1000, 0, 0]");
    assert_property(test, id.bytes, "id", id.bytes);
    dio_text_free(&id);
    put_chain(test, 1001, "{children: {c: N}}", "{}");
    assert_over_limit(test, "1,000 levels");
    put_chain(test, 600, "{children: {c: {children: {d: N}}}}", "{}");
    assert_over_limit(test, "1,000 levels");
}

static void states_do_not_hide_depth(void **state) {
    fixture *test = *state;
    put_chain(test, 900, "{states: {s: {children: {c: {states: {t: {children: {d: N}}}}}}}}", "{}");
    assert_over_limit(test, "1,000 levels");
}

static void entities_are_counted_before_they_are_made(void **state) {
    fixture *test = *state;
    static const char *const links[] = {
        "{children: [N, N]}",
        "{children: {a: {import: N, note: a}, b: {import: N, note: b}}}",
        "{children: {g: {type: group, defaults: {note: x}, children: [N, N]}}}",
        "{children: {t: {type: template, source: N, instances: [{}, {}, {}]}}}",
        "{children: {a: {children: [N]}, b: {type: template, source: N, instances: [n: $(n: 1)]}}}",
        "{note: $(n: 0), children: {t: {type: template, source: N, instances: [{n: $(n: 0)a}, {n: $(n: 0)b}]}}}",
    };
    for (size_t i = 0; i < DIO_COUNT(links); i++) {
        put_chain(test, 64, links[i], "{note: $(n: 0)}");
        assert_over_limit(test, "16 million");
    }
}

static void one_large_instance_does_not_stand_for_the_others(void **state) {
    fixture *test = *state;
    put_chain(test, 14, "{children: [N, N]}", "{}");
    dio_text scene = {0};
    dio_text_add(&scene, "scene: {t: {type: template, source: chain.exem#e14, instances: [{children: [chain.exem#e0]}");
    for (int i = 0; i < 1000; i++)
        dio_text_add(&scene, ", {}");
    dio_text_add(&scene, "]}}");
    put(test, "main.yml", scene.bytes);
    dio_text_free(&scene);
    assert_clean(test);
}

static void what_is_only_passed_on_is_resolved_once(void **state) {
    fixture *test = *state;
    put_chain(test, 10,
              "{tally: {n: $(i: 0)}, children: {t: {type: template, source: N, instances: "
              "[{p: $(p), i: 1}, {p: $(p), i: 2}, {p: $(p), i: 3}, {p: $(p), i: 4}]}}}",
              "{tally: {n: $(i)}, note: $(p)}");
    put(test, "main.yml", "scene: {t: {type: template, source: chain.exem#e0, instances: [p: x]}}");
    assert_clean(test);
    put(test, "main.yml", "scene: {t: {type: template, source: chain.exem#e7, instances: [p: x, p: y]}}");
    start(test);
    assert_non_null(try_spawn(test, "chain.exem#e7", "{p: z}"));
    assert_property(test, "main/t/t#4/t#2/t#3", "note.text", "x");
    assert_property(test, "main/t#2/t#4/t#2/t#3", "note.text", "y");
    assert_property(test, "e7@1/t#4/t#2/t#3", "note.text", "z");
    assert_property(test, "e7@1/t#4/t#2/t#3", "tally.n", "3");
    assert_property(test, "e7@1/t#4/t#2", "tally.n", "2");
}

static void parameters_cannot_double_for_ever(void **state) {
    fixture *test = *state;
    put_chain(test, 64, "{type: template, source: N, instances: [{p: $(p)$(p)}]}", "{note: $(p)}");
    put(test, "main.yml",
        dio_arena_format(&test->arena, "scene: {t: {type: template, source: chain.exem#e0, instances: [p: x%0*d]}}",
                         1 << 16, 0));
    assert_over_limit(test, "256 MiB");
    put_chain(test, 200, "{type: template, source: N, instances: [{p: [$(p)]}]}", "{vars: {v: $(p)}}");
    put(test, "main.yml", "scene: {t: {type: template, source: chain.exem#e0, instances: [p: x]}}");
    assert_over_limit(test, "128 levels");
}

static void diamonds_apply_each_file_once(void **state) {
    fixture *test = *state;
    dio_text text = {0};
    for (int i = 0; i < 100; i++)
        dio_text_format(&text, "e%d: {import: ['#l%d', '#r%d']}\nl%d: {import: '#e%d'}\nr%d: {import: '#e%d'}\n", i, i,
                        i, i, i + 1, i, i + 1);
    dio_text_add(&text, "e100: {+bag: {+items: [once]}, children: {only: {}}}\n");
    put(test, "chain.exem.yml", text.bytes);
    dio_text_free(&text);
    put(test, "main.yml", "scene: {a: {import: chain.exem#e0}}");
    start(test);
    assert_property(test, "main/a", "bag.items", "[once]");
    assert_property(test, "main/a", "children", "[main/a/only]");
    put_chain(test, 100, "{import: [N, N]}", "{import: '#e0'}");
    assert_false(check(test));
    assert_fault(test, DIO_CYCLE, "cycle");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(imports_and_templates_go_a_thousand_deep),
        GAME_TEST(children_go_a_thousand_deep),
        GAME_TEST(states_do_not_hide_depth),
        GAME_TEST(entities_are_counted_before_they_are_made),
        GAME_TEST(one_large_instance_does_not_stand_for_the_others),
        GAME_TEST(what_is_only_passed_on_is_resolved_once),
        GAME_TEST(parameters_cannot_double_for_ever),
        GAME_TEST(diamonds_apply_each_file_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
