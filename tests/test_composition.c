// Imports, the merge rule, references and factories.
#include "fixture.h"

#include <diorama/spawn.h>

static void every_spelling_of_import_works(void **state) {
    fixture *test = *state;
    put(test, "one.json", "{\"note\": \"one\", \"tally\": {\"n\": 1}}");
    put(test, "two.yaml", "note: two");
    static const char *const keys[] = {"import", "imports", "modules", "merge", "archetypes", "extends", "Exemplar"};
    for (size_t i = 0; i < DIO_COUNT(keys); i++) {
        put(test, "main.yml",
            dio_arena_format(&test->arena, "scene: {a: {%s: one}, b: {tally: {n: 2}, %s: [one, two]}}", keys[i],
                             keys[i]));
        start(test);
        assert_property(test, "main/a", "note.text", "one");
        assert_property(test, "main/b", "note.text", "two");
        assert_property(test, "main/b", "tally.n", "2");
    }
}

static void components_stand_in_three_forms_or_at_the_top(void **state) {
    fixture *test = *state;
    put(test, "hurt.yml", "health: {hp: 1}");
    put(test, "main.yml",
        "scene:\n  map: {component: {NoteComponent: map}}\n  name: {import: hurt, aspects: health}\n"
        "  list: {import: hurt, components: [health, tally, note: list]}\n"
        "  top: {note: top, components: {note: inside}}\n  reset: {import: hurt, health: }\n"
        "  beside:\n    components:\n      - health:\n        max: 4\n      - vars:\n        note: 5\n");
    start(test);
    assert_property(test, "main/map", "note.text", "map");
    assert_property(test, "main/name", "health.hp", "1");
    assert_property(test, "main/list", "health.hp", "1");
    assert_property(test, "main/list", "tally.n", "0");
    assert_property(test, "main/list", "note.text", "list");
    assert_property(test, "main/top", "note.text", "top");
    assert_property(test, "main/reset", "health.hp", "10");
    assert_property(test, "main/beside", "health.max", "4");
    assert_property(test, "main/beside", "vars", "{note: 5}");
}

static void shorthands_patch_the_transform(void **state) {
    fixture *test = *state;
    put(test, "big.yml", "{position: [1, 2], scale: [3, 3]}");
    put(test, "main.yml",
        "scene:\n  a: {import: big, position: [5]}\n  b: {import: big, +position: {y: 7}, -scale: }\n"
        "  c: {position: [4], transform: {scale: [2]}}\n");
    start(test);
    assert_property(test, "main/a", "transform", "{position: [5, 0, 0], scale: [3, 3, 1]}");
    assert_property(test, "main/b", "transform", "{position: [1, 7, 0], scale: [1, 1, 1]}");
    assert_property(test, "main/c", "transform", "{position: [4, 0, 0], scale: [2, 1, 1]}");
}

static void children_may_be_paths(void **state) {
    fixture *test = *state;
    put(test, "parts/wheel.yml", "note: round");
    put(test, "cart.yml", "children: parts/wheel");
    put(test, "main.yml",
        "scene: {a: {import: cart, children: [parts/wheel, cart]}, b: {children: {spare: parts/wheel}}}");
    assert_clean(test);
    start(test);
    assert_property(test, "main/a", "children", "[main/a/wheel, main/a/wheel#2, main/a/cart]");
    assert_property(test, "main/a/cart/wheel", "note.text", "round");
    assert_property(test, "main/b/spare", "note.text", "round");
}

static void put_knight(fixture *test) {
    put(test, "knight.yml",
        "health: {hp: 5, max: 50}\nbag: {items: [bread, rope, bread]}\nvars: {mood: {anger: 1, fear: 2}, age: 30}\n"
        "note: plain\nchildren:\n  horse: {children: {saddle: {bag: {items: [oats]}}, shoe: {}}}\n  squire: {}\n");
}

static void operators_act_at_any_depth(void **state) {
    fixture *test = *state;
    put_knight(test);
    put(test, "main.yml",
        "scene:\n  a:\n    import: knight\n    +health: {-hp: }\n    +bag: {-items: [bread], +items: [map]}\n"
        "    +vars: {+mood: {-fear: , joy: 3}, -age: }\n    +tally: {n: 1}\n    -note:\n"
        "    children:\n      -squire:\n      +horse: {children: {+saddle: {+bag: {+items: [hay]}}, -shoe: }}\n"
        "  b: {import: knight, health: {hp: 6}, +bag: {items: [map]}, -components: [note, vars], -children: }\n");
    assert_clean(test);
    start(test);
    assert_property(test, "main/a", "health", "{hp: 10, max: 50}");
    assert_property(test, "main/a", "bag.items", "[rope, bread, map]");
    assert_property(test, "main/a", "vars.mood", "{anger: 1, joy: 3}");
    assert_property(test, "main/a", "tally", "{n: 1, time: 0}");
    assert_false(has(test, "main/a", "note"));
    assert_property(test, "main/a", "children", "[main/a/horse]");
    assert_property(test, "main/a/horse", "children", "[main/a/horse/saddle]");
    assert_property(test, "main/a/horse/saddle", "bag.items", "[oats, hay]");
    assert_property(test, "main/b", "health", "{hp: 6, max: 10}");
    assert_property(test, "main/b", "bag.items", "[map]");
    assert_property(test, "main/b", "children", "[]");
    assert_false(has(test, "main/b", "note"));
}

static void an_operator_that_does_not_fit_is_an_error(void **state) {
    fixture *test = *state;
    put_knight(test);
    static const struct {
        const char *keys;
        dio_code code;
        const char *words;
    } faults[] = {
        {"-tally: ", DIO_NO_TARGET, "no component 'tally'"},
        {"+bag: {-items: [cake]}", DIO_NO_TARGET, "cake"},
        {"+vars: {-aeg: }", DIO_NO_TARGET, "did you mean 'age'?"},
        {"children: {+hrose: {}}", DIO_NO_TARGET, "did you mean 'horse'?"},
        {"children: {+horse: {children: {-sadle: }}}", DIO_NO_TARGET, "did you mean 'saddle'?"},
        {"children: {+horse/shoe: {}}", DIO_NO_TARGET, "+horse: {children: {+shoe: ...}}"},
        {"states: {+angry: {}}", DIO_NO_TARGET, "no state 'angry'"},
        {"+health: {+hp: 1}", DIO_BAD_OPERATOR, "cannot patch"},
        {"+health: {-hp: [1]}", DIO_BAD_OPERATOR, "takes no value"},
        {"-health: {hp: 1}", DIO_BAD_OPERATOR, "takes no value"},
        {"children: {-horse: {note: x}}", DIO_BAD_OPERATOR, "takes no value"},
        {"-components: ", DIO_BAD_OPERATOR, "needs the names"},
        {"+type: Fixt", DIO_BAD_OPERATOR, "takes no '+'"},
        {"+bag: {+items: map}", DIO_WRONG_TYPE, "[map]"},
        {"note: a, NoteComponent: b", DIO_DUPLICATE, "the first is here"},
    };
    for (size_t i = 0; i < DIO_COUNT(faults); i++) {
        put(test, "main.yml", dio_arena_format(&test->arena, "scene: {a: {import: knight, %s}}", faults[i].keys));
        assert_false(check(test));
        assert_fault(test, faults[i].code, faults[i].words);
        assert_int_equal(test->diagnostics.errors, 1);
    }
}

static void keys_of_one_map_apply_in_order_and_a_useless_one_is_warned_of(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene: {a: {position: [1, 2], +transform: {+position: {z: 3}}},"
        " b: {position: [1, 2], transform: {scale: [2, 2, 2]}}, c: {health: {max: 4}, +health: {hp: 3}}}");
    assert_clean(test);
    start(test);
    assert_property(test, "main/a", "transform.position", "[1, 2, 3]");
    assert_property(test, "main/b", "transform", "{position: [1, 2, 0], scale: [2, 2, 2]}");
    assert_property(test, "main/c", "health", "{hp: 3, max: 4}");
    static const char *const useless[] = {"position: [1, 2], transform: {position: [8, 9]}",
                                          "transform: {position: [8, 9]}, position: [1, 2]",
                                          "+health: {hp: 3}, health: {max: 4}", "bag: {+items: [a], items: [b]}"};
    for (size_t i = 0; i < DIO_COUNT(useless); i++) {
        put(test, "main.yml", dio_arena_format(&test->arena, "scene: {a: {%s}}", useless[i]));
        assert_true(check(test));
        assert_fault(test, DIO_LIKELY_SLIP, "has no effect");
    }
}

static void a_value_that_cannot_be_read_has_one_error(void **state) {
    fixture *test = *state;
    static const char *const shapes[] = {"circle: 0", "box: [x, 1]", "polygon: [[0, 0], [1, 1], [2, 2]]"};
    for (size_t i = 0; i < DIO_COUNT(shapes); i++) {
        put(test, "main.yml", dio_arena_format(&test->arena, "scene: {a: {dynamic-body: {shape: {%s}}}}", shapes[i]));
        assert_false(check(test));
        assert_int_equal(test->diagnostics.errors, 1);
    }
    put(test, "main.yml",
        "scene: {a: {static-body: {friction: y, shape: {polygon: [[0, 0], [4, 3], [4, 0], [0, 1]]},"
        " bounce: z}, dynamic-body: {mass: x, shape: {circle: 1}}}}");
    assert_false(check(test));
    assert_fault(test, DIO_OUT_OF_RANGE, "the shape");
    assert_fault(test, DIO_DUPLICATE, "main.yml:1:");
}

static void a_plain_child_is_appended_and_a_repeated_name_warned_of(void **state) {
    fixture *test = *state;
    put_knight(test);
    put(test, "pair.yml", "import: knight\nchildren: {horse: {note: second}}");
    put(test, "main.yml", "scene: {a: {import: pair, children: {+horse#2: {tally: {n: 2}}, -squire: , squire: {}}}}");
    assert_true(check(test));
    assert_fault(test, DIO_REPEATED_NAME, "pair.yml:2:");
    assert_int_equal(test->diagnostics.warnings, 1);
    start(test);
    assert_property(test, "main/a", "children", "[main/a/horse, main/a/horse#2, main/a/squire]");
    assert_property(test, "main/a/horse#2", "tally.n", "2");
}

static void a_file_applies_once_unless_it_is_then_listed(void **state) {
    fixture *test = *state;
    put(test, "base.yml", "{health: {hp: 1}, +bag: {+items: [tool]}, children: {wheel: {}}}");
    put(test, "fast.yml", "{import: base, +health: {hp: 2}}");
    put(test, "red.yml", "{import: base, note: red}");
    put(test, "main.yml", "scene: {a: {import: [fast, red]}, b: {import: [fast, base]}, c: {import: [base, fast]}}");
    assert_clean(test);
    start(test);
    assert_property(test, "main/a", "health.hp", "2");
    assert_property(test, "main/a", "bag.items", "[tool]");
    assert_property(test, "main/a", "children", "[main/a/wheel]");
    assert_property(test, "main/b", "health.hp", "1");
    assert_property(test, "main/b", "bag.items", "[tool]");
    assert_property(test, "main/b", "children", "[main/b/wheel]");
    assert_property(test, "main/c", "health.hp", "2");
}

static void a_cycle_is_shown(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {x: {import: a}}");
    put(test, "a.yml", "import: b");
    static const char *const closings[] = {"import: a", "children: [a]", "{type: template, source: a}",
                                           "children: {t: {type: template, source: a, instances: [{}]}}"};
    for (size_t i = 0; i < DIO_COUNT(closings); i++) {
        put(test, "b.yml", closings[i]);
        assert_false(check(test));
        assert_fault(test, DIO_CYCLE, "cycle of blueprints: a.yml -> b.yml -> a.yml");
        assert_fault(test, DIO_CYCLE, "main.yml:1:21: note: imported here");
    }
    put(test, "a.yml", "import: a");
    assert_false(check(test));
    assert_fault(test, DIO_CYCLE, "no later source has one");
    // A box in a box is no cycle when the scene is what puts it there.
    put(test, "a.yml", "note: box");
    put(test, "main.yml", "scene: {x: {import: a, children: {y: {import: a}}}}");
    assert_clean(test);
}

static void references_are_resolved_after_the_whole_tree(void **state) {
    fixture *test = *state;
    put(test, "ship.yml",
        "chase: child(gun)\nchildren:\n  deck: {chase: parent, children: {gun: {chase: entity(main/later)}}}\n"
        "  mast: {chase: self}\n");
    put(test, "main.yml",
        "scene:\n  a: {import: ship}\n  b: {import: ship, children: {gun: {chase: owner}}}\n"
        "  later: {chase: entity(main/a/deck/gun)}\n");
    start(test);
    assert_property(test, "main/a", "chase.target", "main/a/deck/gun");
    assert_property(test, "main/b", "chase.target", "main/b/gun");
    assert_property(test, "main/b/gun", "chase.target", "main/b");
    assert_property(test, "main/a/deck", "chase.target", "main/a");
    assert_property(test, "main/a/mast", "chase.target", "main/a/mast");
    assert_property(test, "main/a/deck/gun", "chase.target", "main/later");
    assert_property(test, "main/later", "chase.target", "main/a/deck/gun");
    assert_non_null(try_spawn(test, "ship", NULL));
    dio_destroy(test->world, entity(test, "main/later"));
    assert_non_null(try_spawn(test, "ship", NULL));
    assert_property(test, "ship@1", "chase.target", "ship@1/deck/gun");
    assert_property(test, "ship@2", "chase.target", "ship@2/deck/gun");
    assert_property(test, "ship@1/deck/gun", "chase.target", "null");
    assert_property(test, "ship@2/deck/gun", "chase.target", "null");
}

static void a_reference_that_names_nothing_is_an_error(void **state) {
    fixture *test = *state;
    put(test, "ship.yml", "{chase: child(gun), children: {gun: {}}}");
    put(test, "main.yml",
        "scene:\n  a: {import: ship, children: {-gun: }}\n  hero: {chase: entity(main/hreo)}\n  c: {chase: main/a}\n");
    assert_false(check(test));
    assert_fault(test, DIO_UNKNOWN_ENTITY, "ship.yml:1:9:");
    assert_fault(test, DIO_UNKNOWN_ENTITY, "did you mean 'main/hero'?");
    assert_fault(test, DIO_WRONG_TYPE, "did you mean entity(main/a)?");
}

static void a_blueprint_has_one_factory_and_is_read_once(void **state) {
    fixture *test = *state;
    put(test, "blueprints/base.yml", "bag: {items: [gold]}");
    put(test, "blueprints/chest.yml", "{import: base, health: {hp: $(hp: 1)}}");
    start(test);
    dio_factory *shared = dio_find_factory(test->game, "chest", NULL, &test->diagnostics);
    assert_non_null(shared);
    put(test, "blueprints/base.yml", "not: [a blueprint");
    assert_ptr_equal(dio_find_factory(test->game, "chest.yml", NULL, &test->diagnostics), shared);
    assert_ptr_equal(dio_find_factory(test->game, "/blueprints/chest", NULL, &test->diagnostics), shared);
    assert_string_equal(try_spawn(test, "chest", "{hp: 7}"), "chest@1");
    assert_null(try_spawn(test, "chest", "{hp: lots}"));
    assert_string_equal(try_spawn(test, "chest", NULL), "chest@2");
    assert_true(try_set(test, "chest@1", "bag.items[0]", "dust"));
    assert_property(test, "chest@1", "health.hp", "7");
    assert_property(test, "chest@2", "health.hp", "1");
    assert_property(test, "chest@2", "bag.items", "[gold]");
}

static void dependencies_are_added_and_kinds_are_checked(void **state) {
    fixture *test = *state;
    put(test, "ecs/more.yml",
        "component: {name: hinge, attach-to: [Wall, Fixt], componentDependencies: [frame]}\n---\n"
        "component: {name: frame, componentDependencies: [health]}\n");
    put(test, "wall.yml", "type: Wall");
    put(test, "main.yml", "scene: {a: {import: wall, hinge: }, b: {type: Fixt, hinge: , health: {hp: 1}}}");
    start(test);
    assert_true(has(test, "main/a", "frame"));
    assert_property(test, "main/a", "health.hp", "10");
    assert_property(test, "main/b", "health.hp", "1");
    put(test, "main.yml", "scene:\n  a: {import: wall, type: Actr, hinge: }\n  b: {hinge: }\n");
    assert_false(check(test));
    assert_fault(test, DIO_WRONG_KIND, "Wall or Fixt, and this is of kind Actr");
    assert_fault(test, DIO_WRONG_KIND, "main.yml:3:");
}

static const dio_node *explain(fixture *test, const char *id, const char *property) {
    dio_node *layers = dio_arena_allocate(&test->arena, sizeof *layers);
    assert_true(dio_explain(test->game, entity(test, id), property, &test->arena, layers, &test->diagnostics));
    return layers;
}

static void explain_lists_the_layers_with_the_winner_last(void **state) {
    fixture *test = *state;
    put(test, "ecs/more.yml", "component: {name: crew, type: list<entity>}");
    put(test, "rat.yml", "+health: {hp: $(hp: 2)}\ncrew: [child(a), child(b)]\nchildren: {a: {}, b: {}}\nnote: x\n");
    put(test, "main.yml",
        "scene:\n  g:\n    type: group\n    defaults: {health: {hp: 1}}\n    children:\n      t:\n"
        "        type: template\n        source: rat\n        -crew: [child(a)]\n        instances:\n"
        "          a: {hp: 3}\n          b: {components: {health: {max: 4}, -note: }}\n");
    start(test);
    assert_node(test, explain(test, "main/a", "health.hp"),
                "[{file: main.yml, line: 4, value: 1}, {file: main.yml, line: 11, value: 3}]");
    assert_node(test, explain(test, "main/a", "health.max"), "[]");
    assert_node(test, explain(test, "main/b", "health.hp"),
                "[{line: 4, value: 1}, {file: rat.yml, line: 1, value: 2}, {line: 12, value: 10}]");
    assert_node(test, explain(test, "main/b", "note"), "[{value: {text: x}}, {line: 12, value: null}]");
    assert_node(test, explain(test, "main/a", "crew"), "[{value: [main/a/a, main/a/b]}, {value: [main/a/b]}]");
    assert_non_null(try_spawn(test, "rat", "{hp: 8}"));
    assert_node(test, explain(test, "rat@1", "health.hp"), "[{file: rat.yml, line: 1, value: 8}]");
}

static void explain_is_a_command_and_a_method(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {start: main, scenes: [source: main, source: cave]}");
    put(test, "rat.yml", "health: {hp: 2}");
    put(test, "main.yml", "scene: {a: {import: rat}}");
    put(test, "cave.yml", "scene:\n  a: {import: rat, +health: {hp: 3}}");
    assert_int_equal(run_diorama(test, NULL, "explain", ".", "cave/a"), 0);
    assert_string_equal(test->output.bytes,
                        "health.hp = 3\n  rat.yml:1:10: 2\n  cave.yml:2:30: 3\nhealth.max = 10\n  no layer sets it\n");
    assert_int_equal(run_diorama(test, NULL, "explain", ".", "cave/a", "health.hpp"), 1);
    assert_contains(test->errors.bytes, "did you mean 'hp'?");
    assert_int_equal(run_diorama(test, NULL, "explain", ".", "cave/b"), 1);
    static const char call[] =
        "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"explain\", \"params\": [\"main/a\", \"health.hp\"]}\n";
    assert_int_equal(run_diorama(test, call, "rpc", "."), 0);
    assert_node(test, yaml(test, test->output.bytes), "{result: [{file: rat.yml, line: 1, value: 2}]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(every_spelling_of_import_works),
        GAME_TEST(components_stand_in_three_forms_or_at_the_top),
        GAME_TEST(shorthands_patch_the_transform),
        GAME_TEST(children_may_be_paths),
        GAME_TEST(operators_act_at_any_depth),
        GAME_TEST(an_operator_that_does_not_fit_is_an_error),
        GAME_TEST(keys_of_one_map_apply_in_order_and_a_useless_one_is_warned_of),
        GAME_TEST(a_value_that_cannot_be_read_has_one_error),
        GAME_TEST(a_plain_child_is_appended_and_a_repeated_name_warned_of),
        GAME_TEST(a_file_applies_once_unless_it_is_then_listed),
        GAME_TEST(a_cycle_is_shown),
        GAME_TEST(references_are_resolved_after_the_whole_tree),
        GAME_TEST(a_reference_that_names_nothing_is_an_error),
        GAME_TEST(a_blueprint_has_one_factory_and_is_read_once),
        GAME_TEST(dependencies_are_added_and_kinds_are_checked),
        GAME_TEST(explain_lists_the_layers_with_the_winner_last),
        GAME_TEST(explain_is_a_command_and_a_method),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
