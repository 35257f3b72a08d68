// Scene files: entities, groups, templates, parameters and ids.
#include "fixture.h"

#include <diorama/saves.h>

static void nodes_become_entities_in_the_order_written(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "comment: The scene's own entity\nnote: top\nscene:\n"
        "  z: {type: entity, comment: Any words, components: {position: x=10 y=2}, children: {hand: {position: [1]}}}\n"
        "  a:\n  no: {display-name: Nobody}\n");
    assert_clean(test);
    start(test);
    assert_property(test, "main", "children", "[main/z, main/a, main/no]");
    assert_property(test, "main", "note.text", "top");
    assert_property(test, "main/z/hand", "world-position", "[11, 2, 0]");
    assert_property(test, "main/z/hand", "owner", "main/z");
    assert_property(test, "main/z/hand", "parent", "main/z");
    assert_property(test, "main/a", "name", "a");
    assert_property(test, "main/no", "name", "Nobody");
}

static void a_name_holds_none_of_the_marks_of_an_id(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene:\n  a/b: {}\n  a#2: {}\n  a@1: {}\n  '': {}\n");
    assert_false(check(test));
    assert_fault(test, DIO_BAD_NAME, "main.yml:2:");
    assert_fault(test, DIO_BAD_NAME, "main.yml:3:");
    assert_fault(test, DIO_BAD_NAME, "main.yml:4:");
    assert_fault(test, DIO_BAD_NAME, "main.yml:5:");
}

static void defaults_reach_members_and_lie_under_their_imports(void **state) {
    fixture *test = *state;
    put(test, "strong.yml", "+health: {hp: 9}");
    put(test, "main.yml",
        "scene:\n  outer:\n    type: group\n    defaults: {health: {hp: 3, max: 4}, note: outer}\n    children:\n"
        "      a: {children: {pet: {}}}\n"
        "      inner:\n        type: group\n        defaults: {+health: {max: 5}}\n        children:\n"
        "          a: {import: strong, -note: }\n"
        "          t: {type: template, source: strong, instances: {b: {}}}\n");
    start(test);
    assert_property(test, "main", "children", "[main/a, main/a#2, main/b]");
    assert_property(test, "main/a", "health", "{hp: 3, max: 4}");
    assert_property(test, "main/a#2", "health", "{hp: 9, max: 5}");
    assert_property(test, "main/b", "health", "{hp: 9, max: 5}");
    assert_property(test, "main/b", "note.text", "outer");
    assert_false(has(test, "main/a#2", "note"));
    assert_false(has(test, "main/a/pet", "health"));
}

static void a_group_can_be_patched_and_removed(void **state) {
    fixture *test = *state;
    put(test, "base.yml",
        "scene:\n  rats: {type: group, children: {a: {}}}\n  bats: {type: group, children: {b: {}, c: {}}}\n");
    put(test, "main.yml", "import: base\nscene:\n  +rats: {defaults: {note: rat}, children: {d: {}}}\n  -bats:\n");
    start(test);
    assert_property(test, "main", "children", "[main/a, main/d]");
    assert_property(test, "main/a", "note.text", "rat");
    assert_property(test, "main/d", "note.text", "rat");
}

static void keys_belong_to_their_type_of_node(void **state) {
    fixture *test = *state;
    put(test, "group.yml", "template: {type: group}");
    put(test, "main.yml",
        "scene:\n  a: {type: group, health: {}}\n  b: {defaults: {health: {}}}\n  c: {source: group}\n"
        "  d: {type: template}\n  e: {import: group}\n  f: {type: gruop}\n  g: {weapon: {}}\n");
    assert_false(check(test));
    assert_fault(test, DIO_MISPLACED_KEY, "main.yml:2:");
    assert_fault(test, DIO_MISPLACED_KEY, "main.yml:3:");
    assert_fault(test, DIO_MISPLACED_KEY, "main.yml:4:");
    assert_fault(test, DIO_MISSING_KEY, "main.yml:5:");
    assert_fault(test, DIO_MISPLACED_KEY, "group.yml:1:");
    assert_fault(test, DIO_LIKELY_SLIP, "did you mean 'group'?");
    assert_fault(test, DIO_UNKNOWN_COMPONENT, "a child goes under 'children'");
}

static void instances_are_named_by_key_by_id_or_by_their_node(void **state) {
    fixture *test = *state;
    put(test, "rat.yml", "template: {health: {hp: $(hp: 1)}}");
    put(test, "main.yml",
        "scene:\n  named: {type: template, source: rat, instances: {ann: {hp: 2}, bob: }}\n"
        "  rat: {type: template, source: rat.yml, instances: [{}, {id: king, hp: 9}, {hp: 3}]}\n"
        "  none: {type: template, source: rat}\n");
    assert_clean(test);
    start(test);
    assert_property(test, "main", "children", "[main/ann, main/bob, main/rat, main/king, main/rat#2]");
    assert_property(test, "main/ann", "health.hp", "2");
    assert_property(test, "main/bob", "health.hp", "1");
    assert_property(test, "main/king", "health.hp", "9");
    assert_property(test, "main/rat#2", "health.hp", "3");
    assert_false(exists(test, "main/rat#1"));
}

static void an_instance_lies_over_its_node_which_lies_over_the_source(void **state) {
    fixture *test = *state;
    put(test, "rat.yml", "{health: {hp: 1, max: 2}, note: source, children: {tail: {}, ear: {}}}");
    put(test, "main.yml",
        "scene:\n  t:\n    type: template\n    source: rat\n    +health: {hp: 3}\n    children: {hat: {}}\n"
        "    instances:\n      a: {components: {+health: {hp: 4}}, children: {+hat: {note: red}, scar: {}}}\n"
        "      b: {aspects: {note: own}, -children: [ear]}\n");
    start(test);
    assert_property(test, "main/a", "health", "{hp: 4, max: 2}");
    assert_property(test, "main/a", "children", "[main/a/tail, main/a/ear, main/a/hat, main/a/scar]");
    assert_property(test, "main/a/hat", "note.text", "red");
    assert_property(test, "main/b", "health", "{hp: 3, max: 2}");
    assert_property(test, "main/b", "note.text", "own");
    assert_property(test, "main/b", "children", "[main/b/tail, main/b/hat]");
}

static void two_template_nodes_of_a_file_cannot_share_a_name(void **state) {
    fixture *test = *state;
    put(test, "rat.yml", "children: {t: {type: template, source: flea, instances: [{}]}}");
    put(test, "flea.yml", "");
    put(test, "main.yml",
        "scene:\n  t: {type: template, source: rat, instances: [{}, {}]}\n  a: {children: {t: {}}}\n");
    assert_clean(test);
    put(test, "main.yml",
        "scene:\n  t: {type: template, source: rat}\n  a: {children: {t: {type: template, source: rat}}}\n");
    assert_false(check(test));
    assert_fault(test, DIO_DUPLICATE, "main.yml:2:");
    assert_fault(test, DIO_DUPLICATE, "main.yml:3:");
}

static void templates_nest_and_pass_parameters_on(void **state) {
    fixture *test = *state;
    put(test, "body.yml", "template: {health: {hp: $(hp), max: $(max: 50)}, children: {head: {}}}");
    put(test, "orc.yml",
        "template: {type: template, source: body, instances: [{hp: $(might: 7)}],\n"
        "           children: {axe: {tally: {n: $(hp: 1)}}}}");
    put(test, "chief.yml", "template: {type: template, source: orc, children: {crown: {}}}");
    put(test, "main.yml", "scene: {t: {type: template, source: chief, instances: {a: {}, b: {might: 30, hp: 2}}}}");
    assert_clean(test);
    start(test);
    assert_property(test, "main/a", "health", "{hp: 7, max: 50}");
    assert_property(test, "main/a", "children", "[main/a/head, main/a/axe, main/a/crown]");
    assert_property(test, "main/a/axe", "tally.n", "1");
    assert_property(test, "main/b", "health.hp", "30");
    assert_property(test, "main/b/axe", "tally.n", "2");
    assert_string_equal(try_spawn(test, "chief", "{might: 8}"), "chief@1");
    assert_property(test, "chief@1", "health.hp", "8");
}

static void instances_share_a_recipe_only_if_their_parameters_agree(void **state) {
    fixture *test = *state;
    put(test, "leaf.yml", "note: $(a)$(b)");
    put(test, "twig.yml", "children: {t: {type: template, source: leaf, instances: {leaf: {a: $(a: d), b: $(b: e)}}}}");
    put(test, "bough.yml",
        "children:\n  t:\n    type: template\n    source: twig\n    instances:\n"
        "      same: {a: $(a), b: $(b: 1)}\n      swapped: {a: $(b: 2), b: $(a)}\n      other: {a: $(a), b: $(b: 3)}\n"
        "      longer: {a: $(a)$(a)}\n      bare: {}\n");
    put(test, "main.yml", "scene: {t: {type: template, source: bough, instances: {one: {a: x}, two: {a: y, b: z}}}}");
    start(test);
    assert_non_null(try_spawn(test, "bough", "{a: s}"));
    static const char *const roots[] = {"main/one", "main/two", "bough@1"};
    static const char *const twigs[][4] = {{"same", "x1", "yz", "s1"},
                                           {"swapped", "2x", "zy", "2s"},
                                           {"other", "x3", "yz", "s3"},
                                           {"longer", "xxe", "yye", "sse"},
                                           {"bare", "de", "de", "de"}};
    for (size_t i = 0; i < DIO_COUNT(twigs); i++)
        for (size_t j = 0; j < DIO_COUNT(roots); j++)
            assert_property(test, dio_arena_format(&test->arena, "%s/%s/leaf", roots[j], twigs[i][0]), "note.text",
                            twigs[i][j + 1]);
}

static void a_parameter_may_stand_for_anything(void **state) {
    fixture *test = *state;
    put(test, "strong.yml", "health: {hp: $(hp: 99)}");
    put(test, "any.yml",
        "import: $(base: strong)\nposition: x=$(x: 1) y=$(y: $(x: 2))\nnote: a $(kind: big, grey) rat for $$(5)\n"
        "bag: {items: $(loot: [bone, \"012\"])}\ntally: $(tally: {n: 3})\nchildren: $(children-of: [])\n");
    put(test, "main.yml",
        "scene:\n  t:\n    type: template\n    source: any\n    instances:\n      a: {}\n"
        "      b: {x: 5, kind: $$(x), loot: [], tally: {time: 2}, hp: 4, children_of: {pup: {}}}\n");
    start(test);
    assert_property(test, "main/a", "transform.position", "[1, 2, 0]");
    assert_property(test, "main/a", "note.text", "'a big, grey rat for $(5)'");
    assert_property(test, "main/a", "bag.items", "[bone, '012']");
    assert_property(test, "main/a", "tally.n", "3");
    assert_property(test, "main/a", "health.hp", "99");
    assert_property(test, "main/b", "transform.position", "[5, 5, 0]");
    assert_property(test, "main/b", "note.text", "'a $(x) rat for $(5)'");
    assert_property(test, "main/b", "bag.items", "[]");
    assert_property(test, "main/b", "tally", "{n: 0, time: 2}");
    assert_property(test, "main/b", "health.hp", "4");
    assert_true(exists(test, "main/b/pup"));
    assert_string_equal(try_spawn(test, "any", "{kind: $(x), children-of: {cub: {}}}"), "any@1");
    assert_property(test, "any@1", "note.text", "'a $(x) rat for $(5)'");
    assert_true(exists(test, "any@1/cub"));
}

static void a_template_nodes_own_keys_see_its_file_and_then_the_instance(void **state) {
    fixture *test = *state;
    put(test, "rat.yml", "");
    put(test, "tag.yml", "note: $(tag)");
    put(test, "nest.yml",
        "children:\n  t:\n    type: template\n    source: rat\n    position: [$(x), $(y: 0)]\n    children: [tag]\n"
        "    instances: {a: {x: 1, tag: one}, b: {x: 2, y: 3, tag: two}}\n");
    put(test, "main.yml", "scene: {t: {type: template, source: nest, instances: {low: {}, high: {y: 9}}}}");
    assert_clean(test);
    start(test);
    assert_property(test, "main/low/a", "transform.position", "[1, 0, 0]");
    assert_property(test, "main/low/b", "transform.position", "[2, 3, 0]");
    assert_property(test, "main/high/b", "transform.position", "[2, 9, 0]");
    assert_property(test, "main/high/b/tag", "note.text", "two");
    assert_non_null(try_spawn(test, "nest", "{y: 4}"));
    assert_property(test, "nest@1/a", "transform.position", "[1, 4, 0]");
}

static void parameters_must_be_given_and_used(void **state) {
    fixture *test = *state;
    put(test, "rat.yml", "health: {hp: $(hp)}\nnote: a $(kind: rat)\n");
    put(test, "main.yml",
        "scene:\n  t:\n    type: template\n    source: rat\n    instances:\n"
        "      a: {}\n      b: {hp: 1, knid: x}\n      c: {hp: lots}\n      d: {hp: 1, kind: [x]}\n");
    assert_false(check(test));
    assert_fault(test, DIO_MISSING_PARAMETER, "rat.yml:1:");
    assert_fault(test, DIO_MISSING_PARAMETER, "main.yml:6:");
    assert_fault(test, DIO_UNUSED_PARAMETER, "did you mean 'kind'?");
    assert_fault(test, DIO_WRONG_TYPE, "main.yml:8:15: error");
    assert_fault(test, DIO_WRONG_TYPE, "must stand alone");
    assert_int_equal(test->diagnostics.errors, 4);
}

static void a_templates_faults_are_listed_once_for_all_its_instances(void **state) {
    fixture *test = *state;
    put(test, "rat.yml", "helth: {}\nchase: child(tial)\ntally: {n: $(n), time: soon}\nchildren: {tail: {}, +ear: {}}");
    put(test, "main.yml", "scene: {t: {type: template, source: rat, instances: {a: {n: 1}, b: {n: 2}, c: {n: 3}}}}");
    assert_false(check(test));
    assert_fault(test, DIO_UNKNOWN_COMPONENT, "did you mean 'health'?");
    assert_fault(test, DIO_UNKNOWN_ENTITY, "did you mean 'tail'?");
    assert_fault(test, DIO_WRONG_TYPE, "main.yml:1:54: note: instantiated here");
    assert_fault(test, DIO_NO_TARGET, "rat.yml:4:");
    assert_int_equal(test->diagnostics.errors, 4);
}

static void a_template_node_with_no_instances_is_checked_and_can_be_spawned(void **state) {
    fixture *test = *state;
    put(test, "rat.yml", "health: {hp: 2}");
    put(test, "main.yml",
        "scene:\n  pup: {type: template, source: rat, +health: {max: 3}}\n  nest: {spawner: {event: hatch, template: "
        "pup}}\n");
    start(test);
    assert_string_equal(try_spawn(test, "pup", NULL), "pup@1");
    assert_property(test, "pup@1", "health", "{hp: 2, max: 3}");
    put(test, "main.yml", "scene: {pup: {type: template, source: rat, +health: {mx: 3}}}");
    assert_false(check(test));
    assert_fault(test, DIO_UNKNOWN_FIELD, "main.yml:1:");
}

static void all_scenes_load_unless_the_game_names_a_start(void **state) {
    fixture *test = *state;
    put(test, "level.yml", "scene: {boss: {health: {hp: $(hp: 1)}, chase: entity(main/hero)}}");
    put(test, "main.yml", "scene: {hero: {chase: entity(second/boss)}}");
    static const char game[] = "game:\n  %s\n  children: {score: {tally: {}}}\n  scenes:\n    - source: main\n"
                               "    - source: level.yml\n    - {name: second, source: level, attributes: {hp: 5}}\n";
    put(test, "game.yml", dio_arena_format(&test->arena, game, "name: All"));
    start(test);
    assert_property(test, "game", "children", "[game/score, main, level, second]");
    assert_property(test, "level/boss", "health.hp", "1");
    assert_property(test, "second/boss", "health.hp", "5");
    assert_property(test, "main/hero", "chase.target", "second/boss");
    put(test, "game.yml", dio_arena_format(&test->arena, game, "start: 3"));
    start(test);
    assert_property(test, "game", "children", "[game/score, second]");
    assert_property(test, "second/boss", "chase.target", "null");
}

static void each_instance_that_lacks_a_parameter_is_reported(void **state) {
    fixture *test = *state;
    put(test, "rat.yml", "health: {hp: $(hp), max: $(max: 5)}");
    put(test, "main.yml",
        "scene:\n  rats:\n    type: template\n    source: rat\n    instances:\n"
        "      a: {}\n      b: {hp: 1}\n      c: {max: 2}\n      d: {max: 3}");
    assert_false(check(test));
    assert_fault(test, DIO_MISSING_PARAMETER, "main.yml:6:");
    assert_fault(test, DIO_MISSING_PARAMETER, "main.yml:8:");
    assert_fault(test, DIO_MISSING_PARAMETER, "main.yml:9:");
}

static void check_reads_resources_that_nothing_names(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {scenes: [{source: main, resources: things.yml}]}");
    const char *good =
        "a: {circle: {r: 1}}\nb: {vertices: [[0, 0], [1, 0], [0, 1]]}\nc: {material: {color: '#fff000'}}\n"
        "d: {mesh: {primitive: point, vertices: [[[0, 0, 0]]]}}\ne: {shape: {box: [1, 1]}}\n";
    put(test, "things.yml", good);
    assert_clean(test);
    put(test, "things.yml", dio_arena_format(&test->arena, "%sf: {circle: {r: wide}}\ng: {colour: '#fff000'}", good));
    assert_false(check(test));
    assert_fault(test, DIO_WRONG_TYPE, "things.yml:6:");
    assert_fault(test, DIO_UNKNOWN_KEY, "'color'");
    assert_int_equal(test->diagnostics.errors, 2);
}

static void a_spawned_template_node_has_the_defaults_of_its_groups(void **state) {
    fixture *test = *state;
    const char *scene = "scene:\n  gun: {spawner: {event: fire, template: shot}}\n"
                        "  outer: {type: group, defaults: {health: {hp: 3, max: %s}, tally: {}}, children: {\n"
                        "    inner: {type: group, defaults: {note: inner}, children: [{\n"
                        "      shot: {type: template, source: bullet, +health: {hp: 5}, -tally: },\n"
                        "      holder: {spawner: {event: drop, template: bare},\n"
                        "        children: {bare: {type: template, source: bullet}}}}]}}}";
    put(test, "bullet.yml", "bag: {}");
    static const char *const maxima[] = {"30", "$(most: 30)"};
    for (size_t i = 0; i < DIO_COUNT(maxima); i++) {
        put(test, "main.yml", dio_arena_format(&test->arena, scene, maxima[i]));
        assert_clean(test);
        start(test);
        assert_true(try_send(test, "fire", "{}", NULL) && try_send(test, "drop", "{}", NULL));
        step(test, 1);
        assert_property(test, "shot@1", "health", "{hp: 5, max: 30}");
        assert_property(test, "shot@1", "note.text", "inner");
        assert_false(has(test, "shot@1", "tally"));
        assert_false(has(test, "bare@2", "health"));

        put(test, "main.yml", dio_arena_format(&test->arena, scene, i ? "$(most: 40)" : "40"));
        assert_true(dio_reload(test->game, &test->diagnostics));
        assert_true(try_send(test, "fire", "{}", NULL));
        step(test, 1);
        assert_property(test, "shot@3", "health", "{hp: 5, max: 40}");
    }
}

static void a_spawns_parameter_may_name_a_template_node_of_the_blueprint(void **state) {
    fixture *test = *state;
    put(test, "bird.yml", "health: 1");
    put(test, "nest.yml",
        "spawner: {event: hatch, template: $(what)}\nchildren: {hen: {type: template, source: bird, health: 9}}");
    start(test);
    assert_non_null(try_spawn(test, "nest", "{what: hen}"));
    assert_non_null(try_spawn(test, "nest", "{what: bird}"));
    assert_null(try_spawn(test, "nest", "{what: duck}"));
    assert_true(try_send(test, "hatch", "{}", NULL));
    step(test, 1);
    assert_property(test, "hen@3", "health.hp", "9");
    assert_property(test, "bird@4", "health.hp", "1");
}

static void a_spawn_is_not_blamed_for_what_its_parameters_supply(void **state) {
    fixture *test = *state;
    static const struct {
        const char *base, *own, *property, *value;
    } blueprints[] = {
        {"static-body: {shape: $(p: {box: [1, 2]})}", "+static-body: {+shape: {+box: {w: 3}}}", "static-body.shape.box",
         "{w: 3, h: 2}"},
        {"components: $(p: [health, tally])", "-health:", "tally.n", "0"},
        {"components: [$(p: health), tally]", "-health:", "tally.n", "0"},
        {"{$(p: health): , tally: }", "-health:", "tally.n", "0"},
        {"type: $(p: Prop)", "lock: 2", "lock", "2"},
    };
    put(test, "ecs/lock.yml", "component: {name: lock, type: int, attach-to: [Prop]}");
    for (size_t i = 0; i < DIO_COUNT(blueprints); i++) {
        put(test, "base.yml", blueprints[i].base);
        put(test, "thing.yml", dio_arena_format(&test->arena, "import: base\n%s", blueprints[i].own));
        start(test);
        assert_non_null(try_spawn(test, "thing", NULL));
        assert_property(test, "thing@1", blueprints[i].property, blueprints[i].value);
    }
    assert_null(try_spawn(test, "thing", "{p: Actor}"));
    assert_fault(test, DIO_WRONG_KIND, "thing.yml:2:");
    put(test, "thing.yml", "static-body: {shape: $(p: {box: [1, 2]})}\n+static-body: {+shape: {+box: {w: 3}}}");
    start(test);
    assert_null(try_spawn(test, "thing", "{p: null}"));
    assert_fault(test, DIO_OUT_OF_RANGE, "zero area");
}

static void a_template_nodes_name_reaches_all_of_its_listed_instances(void **state) {
    fixture *test = *state;
    put(test, "bat.yml", "health: 1");
    put(test, "cave.yml", "children: {bats: {type: template, source: bat, instances: [{}, {}, {id: elder}]}, rock: }");
    put(test, "main.yml",
        "scene: {safe: {import: cave, children: {-bats: }}, thin: {import: cave, children: {-bats#1: }},"
        " hard: {import: cave, children: {+bats: {health: 9}, +bats#1: {health: 20}}}}");
    assert_clean(test);
    start(test);
    assert_property(test, "main/safe", "children", "[main/safe/rock]");
    assert_property(test, "main/thin", "children", "[main/thin/bats, main/thin/elder, main/thin/rock]");
    assert_property(test, "main/hard/bats", "health.hp", "20");
    assert_property(test, "main/hard/bats#2", "health.hp", "9");
    assert_property(test, "main/hard/elder", "health.hp", "9");
}

static void an_instances_was_is_a_parameter_too(void **state) {
    fixture *test = *state;
    put(test, "patient.yml", "note: $(was: fine)");
    put(test, "main.yml", "scene: {t: {type: template, source: patient, instances: {a: {was: ill}, b: }}}");
    start(test);
    assert_property(test, "main/a", "note.text", "ill");
    assert_property(test, "main/b", "note.text", "fine");
}

static void what_makes_no_entity_is_not_skipped_in_silence(void **state) {
    fixture *test = *state;
    static const struct {
        const char *scene;
        dio_code code;
        const char *words;
    } slips[] = {
        {"g: {type: group, defaults: {helth: 1}}", DIO_UNKNOWN_COMPONENT, "did you mean 'health'"},
        {"g: {type: group, defaults: {health: x}}", DIO_WRONG_TYPE, "main.yml:1:"},
        {"t: {type: template, sorce: bat}", DIO_UNKNOWN_COMPONENT, "did you mean 'source'"},
        {"t: {type: template, source: bat}, +t: {health: 1}", DIO_LIKELY_SLIP, "no instances"},
        {"t: {type: template, source: bat, instances: [{a: gold, b: gold}]}", DIO_DUPLICATE, "duplicate key 'gold'"},
    };
    put(test, "bat.yml", "vars: {$(a: x): 1, $(b: y): 2}");
    for (size_t i = 0; i < DIO_COUNT(slips); i++) {
        put(test, "main.yml", dio_arena_format(&test->arena, "scene: {%s}", slips[i].scene));
        check(test);
        assert_fault(test, slips[i].code, slips[i].words);
    }
    put(test, "main.yml", "scene: {g: {type: group, defaults: {chase: child(x), dynamic-body: , -health: }}}");
    assert_clean(test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(nodes_become_entities_in_the_order_written),
        GAME_TEST(a_name_holds_none_of_the_marks_of_an_id),
        GAME_TEST(defaults_reach_members_and_lie_under_their_imports),
        GAME_TEST(a_group_can_be_patched_and_removed),
        GAME_TEST(keys_belong_to_their_type_of_node),
        GAME_TEST(instances_are_named_by_key_by_id_or_by_their_node),
        GAME_TEST(an_instance_lies_over_its_node_which_lies_over_the_source),
        GAME_TEST(two_template_nodes_of_a_file_cannot_share_a_name),
        GAME_TEST(templates_nest_and_pass_parameters_on),
        GAME_TEST(instances_share_a_recipe_only_if_their_parameters_agree),
        GAME_TEST(a_parameter_may_stand_for_anything),
        GAME_TEST(a_template_nodes_own_keys_see_its_file_and_then_the_instance),
        GAME_TEST(parameters_must_be_given_and_used),
        GAME_TEST(a_templates_faults_are_listed_once_for_all_its_instances),
        GAME_TEST(a_template_node_with_no_instances_is_checked_and_can_be_spawned),
        GAME_TEST(all_scenes_load_unless_the_game_names_a_start),
        GAME_TEST(each_instance_that_lacks_a_parameter_is_reported),
        GAME_TEST(check_reads_resources_that_nothing_names),
        GAME_TEST(a_spawned_template_node_has_the_defaults_of_its_groups),
        GAME_TEST(a_spawns_parameter_may_name_a_template_node_of_the_blueprint),
        GAME_TEST(a_spawn_is_not_blamed_for_what_its_parameters_supply),
        GAME_TEST(a_template_nodes_name_reaches_all_of_its_listed_instances),
        GAME_TEST(an_instances_was_is_a_parameter_too),
        GAME_TEST(what_makes_no_entity_is_not_skipped_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
