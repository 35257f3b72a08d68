// What a save holds, and what becomes of it in a later version of the game.
#include "fixture.h"

#include <diorama/layers.h>
#include <diorama/saves.h>
#include <diorama/scenes.h>
#include <diorama/spawn.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static void set(fixture *test, const char *id, const char *property, const char *value) {
    assert_true(try_set(test, id, property, value));
}

static void save(fixture *test) {
    assert_true(dio_save(test->game, path_of(test, "one.save"), NULL, &test->diagnostics));
}

static void load(fixture *test) {
    dio_diagnostics_free(&test->diagnostics);
    assert_true(dio_load(test->game, path_of(test, "one.save"), &test->diagnostics));
    assert_null(dio_world_verify(test->world));
}

// Saves, changes one file, and loads into the new version.
static void update(fixture *test, const char *path, const char *text) {
    save(test);
    put(test, path, text);
    start(test);
    load(test);
}

static void a_save_holds_only_what_differs(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene: {idle: {note: authored}, a: {health: {}, threads: [wait: 9, set: {vars.secret: '= 1 + 1'}]}}");
    start(test);
    step(test, 1);
    set(test, "main/a", "health.hp", "3");
    assert_true(dio_save(test->game, path_of(test, "one.save"), &(dio_save_desc){.about = yaml(test, "level: Cave")},
                         &test->diagnostics));
    assert_int_equal(run_diorama(test, NULL, "convert", "one.save", "one.json"), 0);
    const char *text = contents(test, "one.json");
    assert_contains(text, "\"hp\": 3");
    assert_true(!strstr(text, "idle") && !strstr(text, "max") && !strstr(text, "secret"));
    dio_node about;
    assert_true(dio_describe_save(path_of(test, "one.save"), &test->arena, &about, &test->diagnostics));
    assert_node(test, &about, "{format: 1, tick: 1, about: {level: Cave}}");
}

static void every_kind_of_value_comes_back_exactly(void **state) {
    fixture *test = *state;
    put(test, "ecs/all.yml",
        "type: {name: pair, members: [n: int8, who: entity]}\n---\n"
        "component: {name: all, members: [big: uint64, low: int64, exact: double, odd: float, maybe: optional<pair>,"
        " pairs: map<pair>, outline: shape, news: event, tint: color, text: string, whatever: any]}");
    put(test, "main.yml", "scene: {a: {}, b: {}}");
    start(test);
    set(test, "main/a", "all",
        "{big: 18446744073709551615, low: -9223372036854775808, exact: 0.1, maybe: {n: -128, who: main/b},"
        " pairs: {'+z': {n: 1}, '': {}, order: {}}, outline: {circle: 2}, news: {type: bang, n: [1.0, 1]}, tint: "
        "'#123456',"
        " text: 'no $(x) \xC3\xA9', whatever: {$type: int, $value: {$entity: '1'}}}");
    const dio_component *all = component(test, "all");
    char *value = dio_edit(test->world, entity(test, "main/a"), all);
    *(float *)(value + dio_type_field(all->value.type, "odd")->offset) = NAN;
    void *expected = dio_arena_allocate(&test->arena, all->size);
    dio_value_copy(all->value.type, expected, value);
    save(test);
    dio_remove(test->world, entity(test, "main/a"), all);
    load(test);
    assert_true(dio_value_equal(all->value.type, expected, dio_get(test->world, entity(test, "main/a"), all)));
    dio_value_release(all->value.type, expected);
}

static void fields_may_change_their_types(void **state) {
    fixture *test = *state;
    put(test, "ecs/more.yml",
        "component: {name: mind, members: [a: int, b: float, c: float, d: int, e: string, f: vec2, g: string, h: "
        "int]}");
    put(test, "main.yml", "scene: {e: {mind: {}}}");
    start(test);
    set(test, "main/e", "mind", "{a: 7, b: 2, c: 0.1, d: 12, e: sad, f: [1, 2], g: rope, h: 300}");
    update(
        test, "ecs/more.yml",
        "type: {name: Mood, values: [glad, sad]}\n---\ncomponent: {name: brain, was: mind, members: [a: float, b: int,"
        " c: double, d: string, e: Mood, f: {type: vec3, defaultValue: [0, 0, 5]}, g: optional<string>, h: int8]}");
    assert_int_equal(test->diagnostics.warnings, 1);
    assert_fault(test, DIO_MISFIT, "'mind.h' of 'main/e'");
    assert_property(test, "main/e", "brain", "{a: 7, b: 2, c: 0.1, d: '12', e: sad, f: [1, 2, 5], g: rope, h: 0}");
}

static void what_no_longer_fits_is_named_and_comes_back_in_a_later_version(void **state) {
    static const char *const declarations = "type: {name: Mood, values: [glad, sad]}\n---\n"
                                            "component: {name: mind, members: [mood: Mood, wit: int]}\n---\n"
                                            "component: {name: luck, type: int}",
                             *const scene = "scene: {e: {mind: {}, states: {stone: {note: grey}}}, box: {tally: {}},"
                                            " coin: {}}";
    fixture *test = *state;
    put(test, "ecs/more.yml", declarations);
    put(test, "main.yml", scene);
    put(test, "pet.yml", "{health: {}}");
    start(test);
    set(test, "main/e", "mind", "{mood: sad, wit: 4}");
    set(test, "main/e", "luck", "9");
    set(test, "main/e", "state", "stone");
    set(test, "main/box", "tally.n", "2");
    const char *pet = try_spawn(test, "pet", NULL);
    set(test, pet, "owner", "main/box");
    set(test, pet, "health.hp", "1");
    dio_destroy(test->world, entity(test, "main/coin"));
    save(test);
    put(test, "ecs/more.yml",
        "type: {name: Mood, values: [glad]}\n---\ncomponent: {name: mind, members: [mood: Mood]}");
    put(test, "main.yml", "scene: {e: {mind: {}}}");
    start(test);
    load(test);
    static const char *const named[] = {"'mind.mood' of", "'mind.wit' of", "'luck' of",
                                        "stone",          "'main/box'",    "'pet@1'"};
    for (size_t i = 0; i < DIO_COUNT(named); i++)
        assert_fault(test, DIO_MISFIT, named[i]);
    update(test, "pet.yml", "{health: {max: 4}}");
    save(test);
    put(test, "ecs/more.yml", declarations);
    put(test, "main.yml", scene);
    start(test);
    load(test);
    assert_int_equal(test->diagnostics.warnings, 0);
    assert_property(test, "main/e", "mind", "{mood: sad, wit: 4}");
    assert_property(test, "main/e", "luck", "9");
    assert_property(test, "main/e", "note.text", "grey");
    assert_property(test, "main/box", "tally.n", "2");
    assert_property(test, pet, "health", "{hp: 1, max: 4}");
    assert_false(exists(test, "main/coin"));
}

static void nodes_scenes_and_blueprints_are_found_by_what_they_were(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene: {door: {children: {knob: {tally: {}}}}, lamp: {tally: {}, states: {lit: {children: {glow: {}}}}}}");
    put(test, "rat.yml", "{tally: {}}");
    start(test);
    set(test, "main/door/knob", "tally.n", "1");
    set(test, "main/lamp", "state", "lit");
    set(test, "main/lamp/glow", "chase", "main/door/knob");
    set(test, try_spawn(test, "rat", NULL), "tally.n", "3");
    save(test);
    remove(path_of(test, "rat.yml"));
    put(test, "animals/mouse.yml", "{was: rat, tally: {}}");
    put(test, "game.yml", "game: {scenes: [source: house.yml]}");
    put(test, "house.yml",
        "was: main\nscene: {gate: {was: door, children: {knob: {tally: {}}}},"
        " desk: {children: {light: {was: main/lamp, tally: {}, states: {lit: {children: {glow: {}}}}}}}}");
    start(test);
    load(test);
    assert_property(test, "house/gate/knob", "tally.n", "1");
    assert_property(test, "house/desk/light/glow", "chase.target", "house/gate/knob");
    assert_property(test, "mouse@2", "tally.n", "3");
}

static const char *coins(fixture *test, const char *instances) {
    return dio_arena_format(
        &test->arena, "scene: {cat: {chase: {}}, coin: {type: template, source: coin, instances: [%s]}}", instances);
}

static void numbered_entities_are_matched_by_their_values_and_then_by_order(void **state) {
    fixture *test = *state;
    put(test, "coin.yml", "{tally: {n: $(n), time: $(t: 0)}}");
    put(test, "main.yml", coins(test, "{n: 1, t: 1}, {n: 2}, {n: 3}"));
    start(test);
    set(test, "main/coin", "note", "first");
    set(test, "main/cat", "chase", "main/coin#3");
    put(test, "coin.yml", "{tally: {n: $(n), time: $(t: 0)}, health: {}}");
    update(test, "main.yml", coins(test, "{n: 3}, {n: 9}, {t: 1, n: 1}"));
    assert_int_equal(test->diagnostics.warnings, 0);
    assert_property(test, "main/coin#3", "note.text", "first");
    assert_property(test, "main/cat", "chase.target", "main/coin");
    update(test, "main.yml", coins(test, "{n: 3}, {n: 9}, {n: 5}"));
    assert_fault(test, DIO_MATCHED_BY_ORDER, "main/coin");
    assert_property(test, "main/coin#3", "note.text", "first");
    update(test, "main.yml", coins(test, "{n: 3}, {n: 9}"));
    assert_fault(test, DIO_MISFIT, "main/coin#3");
    update(test, "main.yml", coins(test, "{n: 5}, {n: 3}, {n: 9}"));
    assert_property(test, "main/coin", "note.text", "first");
}

static void a_new_version_applies_beneath_the_layers(void **state) {
    fixture *test = *state;
    put(test, "hat.yml", "{+bag: {+items: [$(what)]}, note: hatted}");
    put(test, "main.yml", "scene: {e: {health: {}, note: bare, states: {big: {+health: {max: 50}}}}}");
    start(test);
    set(test, "main/e", "note.text", "played");
    set(test, "main/e", "state", "big");
    assert_true(
        dio_attach(test->game, entity(test, "main/e"), "hat", NULL, yaml(test, "what: feather"), &test->diagnostics));
    update(test, "main.yml",
           "scene: {e: {health: {max: 20}, bag: {items: [map]}, note: new, states: {big: {+health: {max: 60}}}}}");
    assert_property(test, "main/e", "health.max", "60");
    assert_property(test, "main/e", "bag.items", "[map, feather]");
    set(test, "main/e", "state", "null");
    assert_true(dio_detach(test->game, entity(test, "main/e"), "hat", NULL, &test->diagnostics));
    assert_property(test, "main/e", "health.max", "20");
    assert_property(test, "main/e", "bag.items", "[map]");
    assert_property(test, "main/e", "note.text", "played");
}

static void transient_and_unsaved_things_start_afresh(void **state) {
    fixture *test = *state;
    put(test, "ecs/more.yml", "component: {name: glow, members: [level: int, flash: {type: int, canSave: false}]}");
    put(test, "spark.yml", "{transient: , position: [5, 0]}");
    put(test, "main.yml",
        "scene: {fog: {transient: , tally: {}}, dust: {transient: }, e: {glow: {}, chase: {}, position: [1, 0]}}");
    start(test);
    const char *spark = try_spawn(test, "spark", NULL);
    set(test, "main/fog", "tally.n", "1");
    set(test, "main/e", "glow", "{level: 2, flash: 3}");
    set(test, "main/e", "chase", spark);
    set(test, "main/e", "parent", spark);
    dio_destroy(test->world, entity(test, "main/dust"));
    save(test);
    load(test);
    assert_int_equal(test->diagnostics.warnings, 0);
    assert_true(exists(test, "main/dust") && !exists(test, spark));
    assert_property(test, "main/fog", "tally.n", "0");
    assert_property(test, "main/e", "glow", "{level: 2, flash: 0}");
    assert_property(test, "main/e", "chase.target", "null");
    assert_property(test, "main/e", "world-position", "[1, 0, 0]");
}

static void a_game_may_save_only_what_is_persisted(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {save: persisted, scenes: [source: main.yml]}");
    put(test, "main.yml", "scene: {a: {health: {}, tally: {}, persisted: [tally]}, b: {tally: {}}, c: {}}");
    start(test);
    set(test, "main/a", "health.hp", "1");
    set(test, "main/a", "tally.n", "1");
    set(test, "main/b", "tally.n", "1");
    dio_destroy(test->world, entity(test, "main/c"));
    save(test);
    start(test);
    load(test);
    assert_property(test, "main/a", "health.hp", "10");
    assert_property(test, "main/a", "tally.n", "1");
    assert_property(test, "main/b", "tally.n", "0");
    assert_false(exists(test, "main/c"));
}

static void persisted_keeps_threads_and_takes_shorthands(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene: {a: {tally: {}, position: [0, 0], persisted: [tally, position], threads: [increase: {tally.n: 1}]}}");
    start(test);
    step(test, 1);
    set(test, "main/a", "transform.position", "[1, 2, 3]");
    save(test);
    start(test);
    load(test);
    step(test, 1);
    assert_property(test, "main/a", "tally.n", "1");
    assert_property(test, "main/a", "transform.position", "[1, 2, 3]");
}

static void a_load_or_a_reload_names_the_threads_that_start_again(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {a: {threads: {lost: [wait: 5], marked: [label: here, wait: 5], same: [wait: 5]}}}");
    start(test);
    step(test, 1);
    save(test);
    put(test, "main.yml", "scene: {a: {threads: {lost: [wait: 6], marked: [label: here, wait: 6], same: [wait: 5]}}}");
    assert_true(dio_reload(test->game, &test->diagnostics));
    assert_int_equal(test->diagnostics.warnings, 1);
    assert_fault(test, DIO_THREAD_RESTARTED, "'lost' of 'main/a'");
    start(test);
    load(test);
    assert_int_equal(test->diagnostics.warnings, 1);
    assert_fault(test, DIO_THREAD_RESTARTED, "'lost' of 'main/a'");
}

static void unnamed_threads_are_matched_by_their_steps_and_then_by_order(void **state) {
    fixture *test = *state;
    put(test, "gift.yml", "threads: [increase: {tally.n: 1}]");
    put(test, "slow.yml", "threads: [wait: 1, increase: {tally.n: 10}]");
    put(test, "more.yml", "threads: [increase: {tally.n: 100}]");
    put(test, "hat.yml", "import: gift");
    put(test, "main.yml", "scene: {a: {import: [gift, slow], tally: {}}, b: {tally: {}}}");
    start(test);
    assert_true(dio_attach(test->game, entity(test, "main/b"), "hat", NULL, NULL, &test->diagnostics));
    step(test, 30);
    put(test, "hat.yml", "import: [more, gift]");
    update(test, "main.yml", "scene: {a: {import: [more, slow, gift], tally: {}}, b: {tally: {}}}");
    assert_int_equal(test->diagnostics.warnings, 0);
    step(test, 30);
    assert_property(test, "main/a", "tally.n", "111");
    assert_property(test, "main/b", "tally.n", "101");
    // What is kept of a thread that has gone is never taken for another's.
    update(test, "main.yml", "scene: {a: {import: [slow, gift], tally: {}}, b: {tally: {}}}");
    assert_fault(test, DIO_MISFIT, "threads.#1");
    put(test, "late.yml", "threads: [increase: {tally.n: 1000}]");
    put(test, "gift.yml", "threads: [increase: {tally.n: 2}]");
    update(test, "main.yml", "scene: {a: {import: [late, slow, gift], tally: {}}, b: {tally: {}}}");
    step(test, 70);
    assert_property(test, "main/a", "tally.n", "1111");
}

static void a_renamed_attachment_keeps_its_unnamed_threads(void **state) {
    fixture *test = *state;
    const char *threads =
        "threads: [[increase: {tally.n: 1}], [increase: {tally.n: 10}, wait: 1, increase: {tally.n: 100}]]\n"
        "triggers: [{on: ring, do: [increase: {tally.n: 1000}]}]\n";
    put(test, "hat.yml", threads);
    put(test, "cap.yml", threads);
    put(test, "main.yml", "scene: {a: {tally: {}}}");
    start(test);
    const char *const attached[] = {"hat", "cap", "hat"};
    for (size_t i = 0; i < DIO_COUNT(attached); i++, step(test, 25))
        assert_true(dio_attach(test->game, entity(test, "main/a"), attached[i], NULL, NULL, &test->diagnostics));
    set(test, "main/a", "triggers.hat#1.on", "bell");
    assert_property(test, "main/a", "tally.n", "133");
    save(test);
    assert_int_equal(remove(path_of(test, "hat.yml")), 0);
    put(test, "cap.yml", dio_arena_format(&test->arena, "%swas: hat", threads));
    assert_true(dio_reload(test->game, &test->diagnostics));
    for (int round = 0; round < 2; round++, start(test), load(test)) {
        assert_int_equal(test->diagnostics.warnings, 0);
        assert_true(try_send(test, "ring", "{}", "main/a"));
        step(test, 40);
        assert_property(test, "main/a", "tally.n", "2333");
    }
    put(test, "cap.yml", "{was: hat, threads: [increase: {tally.n: 1}]}");
    start(test);
    load(test);
    assert_fault(test, DIO_MISFIT, "'threads.hat#2' of 'main/a' no longer fits: that was unnamed thread 2 of 'hat'");
}

static void entities_that_were_given_as_parameters_are_found_again(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {start: main, scenes: [source: main.yml, source: yard.yml]}");
    put(test, "yard.yml", "scene: {dog: {chase: {target: $(who: null)}, states: {keen: {}}}}");
    put(test, "cat.yml", "tally: {}");
    put(test, "dog.yml", "{chase: {target: $(who)}, threads: [wait: 1, {increase: {tally.n: 1}, on: $(who)}]}");
    put(test, "pack.yml", "{import: $(kind), states: {keen: {health: {}, +chase: {target: $(who)}}}}");
    put(test, "a.lua",
        "function begin(_, a)\n"
        "  local cat, stray = game.spawn('cat'), game.spawn('cat')\n"
        "  for _, who in ipairs{game.find('main/b'), cat, stray} do game.spawn('dog', {who = who}) end\n"
        "  game.spawn('pack', {kind = 'dog', who = cat})\n"
        "  a:attach('dog', {who = game.find('main/b')})\n"
        "  a:attach('dog', {who = cat})\n"
        "  a:start({{wait = 1}, {increase = {['tally.n'] = 10}, on = game.find('main/b')}})\n"
        "  scene.load('yard', {who = cat})\n"
        "  stray:destroy()\n"
        "end");
    put(test, "main.yml", "scene: {a: {behavior: {source: a.lua, on: {start: begin}}}, b: {tally: {}}}");
    start(test);
    step(test, 30);
    assert_non_null(try_spawn(test, "dog", "{who: main/b}"));
    save(test);
    put(test, "main.yml", "scene: {a: {behavior: {source: a.lua, on: {start: begin}}}, c: {was: b, tally: {}}}");
    assert_true(dio_reload(test->game, &test->diagnostics));
    for (int round = 0; round < 2; round++) {
        const char *const targets[][2] = {{"dog@3", "main/c"},  {"dog@4", "cat@1"},  {"dog@5", "null"},
                                          {"pack@6", "cat@1"},  {"dog@7", "main/c"}, {"main/a", "cat@1"},
                                          {"yard/dog", "cat@1"}};
        assert_int_equal(test->diagnostics.warnings, 0);
        assert_true(try_set(test, "pack@6", "state", "keen"));
        for (size_t i = 0; i < DIO_COUNT(targets); i++)
            assert_property(test, targets[i][0], "chase.target", targets[i][1]);
        step(test, 35);
        assert_property(test, "main/c", "tally.n", "12");
        assert_property(test, "cat@1", "tally.n", "3");
        assert_true(dio_detach(test->game, entity(test, "main/a"), "dog", NULL, &test->diagnostics));
        assert_property(test, "main/a", "chase.target", "main/c");
        start(test);
        load(test);
    }
}

static void an_entity_given_as_a_parameter_needs_no_saved_component(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {save: persisted, scenes: [source: main.yml]}");
    put(test, "dog.yml", "chase: {target: $(who)}");
    put(test, "pack.yml", "import: $(kind)");
    start(test);
    assert_non_null(try_spawn(test, "dog", "{who: main}"));
    assert_non_null(try_spawn(test, "dog", "{who: dog@1}"));
    assert_non_null(try_spawn(test, "pack", "{kind: dog, who: dog@2}"));
    assert_null(try_spawn(test, "pack", "{kind: dog, who: dog@9}"));
    update(test, "dog.yml", "children: {nose: {chase: {target: $(who)}}}");
    assert_property(test, "dog@1/nose", "chase.target", "main");
    assert_property(test, "dog@2/nose", "chase.target", "dog@1");
    assert_property(test, "pack@3/nose", "chase.target", "dog@2");
}

static void a_load_runs_no_hooks_and_sends_no_start(void **state) {
    fixture *test = *state;
    put(test, "ecs/more.yml", "component: {name: curse, onAttach: hooks.lua#count}");
    put(test, "hooks.lua", "function count(entity) entity.tally.n = entity.tally.n + 1 end");
    put(test, "imp.yml", "{tally: {}, curse: , triggers: {start: [increase: {tally.n: 10}]}}");
    start(test);
    const char *imp = try_spawn(test, "imp", NULL);
    step(test, 1);
    save(test);
    start(test);
    load(test);
    step(test, 1);
    assert_property(test, imp, "tally.n", "11");
}

static void only_what_a_new_version_adds_gets_start(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {start: cave, scenes: [source: main.yml, {source: cave.yml, remember: yes}]}");
    put(test, "count.lua",
        "function count(event, entity) game.root():add('tally').n = "
        "game.root():add('tally').n + entity.tally.n end");
    put(test, "imp.yml", "{tally: {n: $(n)}, behavior: {source: count.lua, on: {start: count}}}");
    put(test, "main.yml", "scene: {i: {type: template, source: imp, instances: [n: 1, n: 2, {id: old, n: 4}]}}");
    put(test, "cave.yml", "scene: {}");
    start(test);
    assert_true(dio_change_scene(test->game, "main", NULL, &test->diagnostics));
    step(test, 1);
    assert_property(test, "game", "tally.n", "7");
    put(test, "cave.yml", "scene: {i: {type: template, source: imp, instances: [n: 1000]}}");
    update(test, "main.yml", "scene: {i: {type: template, source: imp, instances: [n: 100, n: 1, n: 2]}}");
    assert_int_equal(test->diagnostics.warnings, 0);
    for (int again = 0; again < 2; again++) {
        save(test);
        load(test);
        step(test, 1);
        assert_property(test, "game", "tally.n", "107");
    }
    assert_true(dio_change_scene(test->game, "cave", NULL, &test->diagnostics));
    step(test, 1);
    assert_property(test, "game", "tally.n", "1107");
}

static void what_a_layer_set_aside_outlasts_its_component(void **state) {
    fixture *test = *state;
    put(test, "curse.yml", "{+health: {hp: 1}, +bag: {-items: [key], +items: [toad]}}");
    put(test, "main.yml", "scene: {a: {health: {hp: 4}, bag: {items: [map, key]}}}");
    for (int reloading = 0; reloading < 2; reloading++) {
        start(test);
        set(test, "main/a", "health.hp", "7");
        assert_true(dio_attach(test->game, entity(test, "main/a"), "curse", NULL, NULL, &test->diagnostics));
        dio_remove(test->world, entity(test, "main/a"), component(test, "health"));
        dio_remove(test->world, entity(test, "main/a"), component(test, "bag"));
        put(test, "ecs/new.yml", reloading ? "# edited" : "");
        if (reloading)
            assert_true(dio_reload(test->game, &test->diagnostics));
        else
            update(test, "ecs/new.yml", "");
        assert_false(has(test, "main/a", "health") || has(test, "main/a", "bag"));
        set(test, "main/a", "health", "{hp: 2, max: 3}");
        set(test, "main/a", "bag", "{items: [gem, toad]}");
        assert_true(dio_detach(test->game, entity(test, "main/a"), "curse", NULL, &test->diagnostics));
        assert_property(test, "main/a", "health", "{hp: 7, max: 3}");
        assert_property(test, "main/a", "bag.items", "[gem, key]");
    }
}

static void a_scene_comes_back_with_its_parameters(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {start: main, scenes: [source: main.yml, source: cave.yml]}");
    put(test, "cave.yml", "scene: {sign: {note: $(word: none)}}");
    start(test);
    assert_true(dio_change_scene(test->game, "cave", yaml(test, "word: deep"), &test->diagnostics));
    put(test, "hud.yml", "scene: {}");
    update(test, "game.yml",
           "game: {start: main, scenes: [source: main.yml, source: cave.yml, {source: hud.yml, always: yes}]}");
    assert_property(test, "cave/sign", "note.text", "deep");
    assert_true(exists(test, "hud") && !exists(test, "main"));
    update(test, "game.yml", "game: {start: main, scenes: [source: main.yml]}");
    assert_fault(test, DIO_MISFIT, "is gone");
    assert_true(dio_current_scene(test->game) == entity(test, "main"));
}

static void one_entity_is_saved_and_loaded_alone(void **state) {
    fixture *test = *state;
    put(test, "gem.yml", "{tally: {}}");
    put(test, "rock.yml", "{}");
    put(test, "main.yml",
        "scene: {hero: {health: {}, children: {hat: {}, cape: {}}, threads: [wait: 1, set: {health.max: 99}]}, well: "
        "{tally: {}}}");
    start(test);
    step(test, 30);
    const char *gem = try_spawn(test, "gem", NULL);
    set(test, gem, "owner", "main/hero");
    set(test, gem, "chase", "main/well");
    set(test, "main/hero", "health.hp", "3");
    dio_destroy(test->world, entity(test, "main/hero/hat"));
    assert_true(dio_save(test->game, path_of(test, "one.save"), &(dio_save_desc){.entity = entity(test, "main/hero")},
                         &test->diagnostics));
    start(test);
    step(test, 10);
    const char *rock = try_spawn(test, "rock", NULL), *carried = try_spawn(test, "rock", NULL);
    set(test, carried, "owner", "main/hero");
    set(test, "main/well", "tally.n", "5");
    set(test, "main/well", "chase", "main/hero");
    dio_destroy(test->world, entity(test, "main/hero/cape"));
    load(test);
    assert_true(exists(test, rock) && !exists(test, carried) && !exists(test, "main/hero/hat"));
    assert_property(test, "main/hero", "children", "[main/hero/cape, gem@3]");
    assert_property(test, "gem@3", "chase.target", "main/well");
    assert_property(test, "main/well", "tally.n", "5");
    assert_property(test, "main/well", "chase.target", "main/hero");
    step(test, 29);
    assert_property(test, "main/hero", "health", "{hp: 3, max: 10}");
    step(test, 1);
    assert_property(test, "main/hero", "health.max", "99");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_save_holds_only_what_differs),
        GAME_TEST(every_kind_of_value_comes_back_exactly),
        GAME_TEST(fields_may_change_their_types),
        GAME_TEST(what_no_longer_fits_is_named_and_comes_back_in_a_later_version),
        GAME_TEST(nodes_scenes_and_blueprints_are_found_by_what_they_were),
        GAME_TEST(numbered_entities_are_matched_by_their_values_and_then_by_order),
        GAME_TEST(a_new_version_applies_beneath_the_layers),
        GAME_TEST(transient_and_unsaved_things_start_afresh),
        GAME_TEST(a_game_may_save_only_what_is_persisted),
        GAME_TEST(persisted_keeps_threads_and_takes_shorthands),
        GAME_TEST(a_load_or_a_reload_names_the_threads_that_start_again),
        GAME_TEST(unnamed_threads_are_matched_by_their_steps_and_then_by_order),
        GAME_TEST(a_renamed_attachment_keeps_its_unnamed_threads),
        GAME_TEST(entities_that_were_given_as_parameters_are_found_again),
        GAME_TEST(an_entity_given_as_a_parameter_needs_no_saved_component),
        GAME_TEST(a_load_runs_no_hooks_and_sends_no_start),
        GAME_TEST(only_what_a_new_version_adds_gets_start),
        GAME_TEST(what_a_layer_set_aside_outlasts_its_component),
        GAME_TEST(a_scene_comes_back_with_its_parameters),
        GAME_TEST(one_entity_is_saved_and_loaded_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
