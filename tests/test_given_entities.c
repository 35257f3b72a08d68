// An entity that is given as a parameter, or to a step, is followed as an ordinary reference is: through a later
// version, a reload, a clone and an extract.
#include "fixture.h"

#include <diorama/layers.h>
#include <diorama/saves.h>
#include <diorama/scenes.h>
#include <diorama/spawn.h>

#include <stdio.h>
#include <string.h>

#define CHASE "chase: {target: $(who)}"
#define COUNT "threads: [{increase: {tally.n: 1}, on: $(who)}, wait: 1, {increase: {tally.n: 10}, on: $(who)}]"

// One whose values alone depend on its arguments, and one that needs a factory for each set of them.
static void put_dogs(fixture *test) {
    put(test, "dog.yml", CHASE);
    put(test, "wolf.yml", "{" CHASE ", states: {keen: {" CHASE ", children: {pup: {" CHASE "}}}}}");
}

static const char *who(fixture *test, const char *id) {
    return dio_arena_format(&test->arena, "{who: '%s'}", id);
}

static const char *spawn_under(fixture *test, const char *owner, const char *blueprint, const char *arguments) {
    dio_factory *from = dio_find_factory(test->game, blueprint, NULL, &test->diagnostics);
    dio_entity made = dio_spawn_with(from, entity(test, owner), yaml(test, arguments), &test->diagnostics);
    assert_true(made);
    return dio_entity_id(test->game, made, &test->arena);
}

static void attach(fixture *test, const char *id, const char *blueprint, const char *arguments) {
    assert_true(dio_attach(test->game, entity(test, id), blueprint, NULL, yaml(test, arguments), &test->diagnostics));
}

static void save(fixture *test) {
    assert_true(dio_save(test->game, path_of(test, "one.save"), NULL, &test->diagnostics));
}

static void load(fixture *test) {
    start(test);
    assert_true(dio_load(test->game, path_of(test, "one.save"), &test->diagnostics));
}

// After the files have changed: first a reload, then a load of the save, and then a load of what that saves.
static bool next_way(fixture *test, int *way) {
    dio_diagnostics_free(&test->diagnostics);
    if (*way == 2)
        save(test);
    if (*way == 0)
        assert_true(dio_reload(test->game, &test->diagnostics));
    else if (*way < 3)
        load(test);
    return ++*way <= 3;
}

// Gives the entity to a spawn of each kind, an attachment and a scene, all of which come early in a save.
static void give_to_all(fixture *test, const char *id) {
    spawn_under(test, "main/first", "dog", who(test, id));
    assert_true(try_set(test, spawn_under(test, "main/first", "wolf", who(test, id)), "state", "keen"));
    attach(test, "main/first", "dog", who(test, id));
    assert_true(dio_load_scene(test->game, "yard", yaml(test, who(test, id)), &test->diagnostics));
    save(test);
}

static void assert_all_chase(fixture *test, const char *id) {
    dio_entity first = entity(test, "main/first"), count = 0;
    for (dio_entity at = first; at; at = dio_next_in_tree(test->world, first, at), count++)
        assert_property(test, dio_entity_id(test->game, at, &test->arena), "chase.target", id);
    assert_int_equal(count, 4);
    assert_property(test, "yard/dog", "chase.target", id);
}

static void start_with_yard(fixture *test, const char *main) {
    put_dogs(test);
    put(test, "game.yml", "game: {start: main, scenes: [main, yard]}");
    put(test, "yard.yml", "scene: {dog: {chase: {target: $(who: null)}}}");
    put(test, "main.yml", main);
    start(test);
}

static void assert_followed(fixture *test, const char *id) {
    for (int way = 0; next_way(test, &way);) {
        assert_int_equal(test->diagnostics.warnings, 0);
        assert_all_chase(test, id);
    }
}

static void a_spawn_that_is_listed_later_is_followed(void **state) {
    fixture *test = *state;
    put(test, "cat.yml", "children: {tail: {}}");
    start_with_yard(test, "scene: {first: {}}");
    try_spawn(test, "cat", NULL);
    give_to_all(test, "cat@1/tail");
    assert_int_equal(remove(path_of(test, "cat.yml")), 0);
    put(test, "puss.yml", "{was: cat, children: {rear: {was: tail}}}");
    assert_followed(test, "puss@1/rear");
}

static void a_layers_child_is_followed(void **state) {
    fixture *test = *state;
    put(test, "hat.yml", "children: {brim: {states: {on: {children: {pin: {}}}}, default-state: on}}");
    start_with_yard(test, "scene: {first: {}, a: {}}");
    attach(test, "main/a", "hat", "{}");
    give_to_all(test, "main/a/brim/pin");
    put(test, "main.yml", "scene: {first: {}, b: {was: a, children: {rim: {}}}}");
    put(test, "hat.yml", "children: {rim: {was: brim, states: {on: {children: {pin: {}}}}, default-state: on}}");
    assert_followed(test, "main/b/rim#2/pin");
}

static void put_posts(fixture *test, const char *instances) {
    put(test, "post.yml", "tally: {n: $(n)}");
    put(test, "main.yml",
        dio_arena_format(&test->arena, "scene: {first: {}, p: {type: template, source: post, instances: [%s]}}",
                         instances));
}

static void a_numbered_entity_is_followed_and_its_loss_reported(void **state) {
    fixture *test = *state;
    put_posts(test, "n: 1, n: 2, n: 3");
    start_with_yard(test, contents(test, "main.yml"));
    give_to_all(test, "main/p#2");
    put_posts(test, "n: 0, n: 1, n: 2, n: 3");
    assert_followed(test, "main/p#3");
    put_posts(test, "n: 0, n: 1, n: 3");
    for (int way = 0; next_way(test, &way);) {
        if (way == 2)
            assert_fault(test, DIO_MISFIT, "there is no entity 'main/p#3' any more");
        assert_all_chase(test, "null");
    }
    put_posts(test, "n: 2, n: 3");
    load(test);
    assert_all_chase(test, "main/p");
}

static void a_scene_is_followed(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {scenes: [main, cave]}");
    put(test, "cave.yml", "scene: {door: {}}");
    put_dogs(test);
    put(test, "fox.yml", "{chase: 'entity($(where)/door)', states: {keen: {+chase: 'entity($(where))'}}}");
    start(test);
    try_spawn(test, "dog", "{who: cave}");
    try_spawn(test, "fox", "{where: cave}");
    try_spawn(test, "wolf", "{who: fox@2}");
    save(test);
    put(test, "game.yml", "game: {scenes: [main, {name: den, source: cave}]}");
    put(test, "cave.yml", "{was: cave, scene: {door: {}}}");
    for (int way = 0; next_way(test, &way);) {
        assert_int_equal(test->diagnostics.warnings, 0);
        assert_property(test, "dog@1", "chase.target", "den");
        assert_property(test, "fox@2", "chase.target", "den/door");
        assert_property(test, "wolf@3", "chase.target", "fox@2");
    }
}

static void text_is_an_entity_only_where_it_is_used_as_one(void **state) {
    fixture *test = *state;
    put_dogs(test);
    put(test, "sign.yml", "{note: $(text), vars: {any: $(any)}, " COUNT "}");
    put(test, "den.yml", "threads: [wait: 1, spawn: {blueprint: dog, parameters: {who: $(who)}}]");
    put(test, "main.yml", "scene: {boss: {tally: {}}}");
    start(test);
    for (int i = 0; i < 2; i++)
        try_spawn(test, "sign", "{text: main/boss, any: entity(main/boss), who: main/boss}");
    try_spawn(test, "den", "{who: entity(main/boss)}");
    step(test, 30);
    save(test);
    put(test, "main.yml", "scene: {chief: {was: boss, tally: {}}}");
    for (int way = 0; next_way(test, &way);) {
        assert_int_equal(test->diagnostics.warnings, 0);
        step(test, 40);
        assert_property(test, "sign@1", "note.text", "main/boss");
        assert_property(test, "sign@2", "note.text", "main/boss");
        assert_property(test, "sign@2", "vars.any", "entity(main/boss)");
        assert_property(test, "main/chief", "tally.n", "22");
        assert_property(test, "dog@4", "chase.target", "main/chief");
    }
}

static void an_entity_and_its_id_as_text_share_no_factory(void **state) {
    fixture *test = *state;
    put(test, "tag.yml", "vars: {what: $(what)}");
    put(test, "a.lua",
        "function go(_, e) e:attach('tag', {what = e}) game.find('main/b'):attach('tag', {what = e.id}) end");
    put(test, "main.yml", "scene: {a: {behavior: {source: a.lua, on: {start: go}}}, b: {}}");
    start(test);
    step(test, 1);
    save(test);
    put(test, "main.yml", "scene: {c: {was: a}, b: {}}");
    for (int way = 0; next_way(test, &way);) {
        assert_property(test, "main/c", "vars.what", "main/c");
        assert_property(test, "main/b", "vars.what", "main/a");
    }
}

static void fire(fixture *test) {
    assert_true(try_send(test, "fire", "{}", NULL));
    step(test, 1);
}

static void put_gun(fixture *test) {
    put(test, "shot.yml", "{}");
    put(test, "gun.yml",
        "spawner: {event: fire, template: bolt}\n"
        "children: {all: {type: group, defaults: {note: $(label: none)}, children: {\n"
        "  bolt: {type: template, source: shot, chase: {target: $(who: null)}}}}}");
}

static void what_a_spawner_made_keeps_its_parameters_when_the_spawner_is_gone(void **state) {
    fixture *test = *state;
    put_gun(test);
    put(test, "main.yml", "scene: {a: {}, b: {}}");
    start(test);
    assert_non_null(try_spawn(test, "gun", "{who: entity(main/a), label: first}"));
    assert_non_null(try_spawn(test, "gun", "{who: entity(main/b), label: main}"));
    assert_non_null(try_spawn(test, "gun", NULL));
    fire(test);
    dio_destroy(test->world, entity(test, "gun@1"));
    dio_destroy(test->world, entity(test, "gun@3"));
    save(test);
    put(test, "main.yml", "scene: {c: {was: a}, d: {was: b}}");
    for (int way = 0; next_way(test, &way);) {
        assert_int_equal(test->diagnostics.warnings, 0);
        assert_property(test, "bolt@4", "note.text", "first");
        assert_property(test, "bolt@4", "chase.target", "main/c");
        assert_property(test, "bolt@5", "note.text", "main");
        assert_property(test, "bolt@5", "chase.target", "main/d");
        assert_property(test, "bolt@6", "note.text", "none");
    }
}

static void what_a_spawner_made_takes_a_parameter_that_a_file_has_changed(void **state) {
    fixture *test = *state;
    put_gun(test);
    put(test, "tank.yml", "children: {guns: {type: template, source: gun, instances: [label: heavy]}}");
    put(test, "main.yml", "scene: {guns: {type: template, source: gun, instances: [label: old]}}");
    start(test);
    assert_non_null(try_spawn(test, "tank", NULL));
    fire(test);
    dio_destroy(test->world, entity(test, "tank@1"));
    save(test);
    load(test);
    assert_property(test, "bolt@2", "note.text", "old");
    assert_property(test, "bolt@3", "note.text", "heavy");
    put(test, "main.yml", "scene: {guns: {type: template, source: gun, instances: [label: new]}}");
    for (int way = 0; next_way(test, &way);) {
        assert_property(test, "bolt@2", "note.text", "new");
        assert_property(test, "bolt@3", "note.text", "heavy");
    }
}

static void a_relative_id_leads_out_of_what_a_spawner_made(void **state) {
    fixture *test = *state;
    put(test, "shot.yml", "{}");
    put(test, "main.yml",
        "scene: {prey: {spawner: {event: fire, template: bolt}}, all: {type: group, defaults: {chase: entity(../prey)},"
        " children: {bolt: {type: template, source: shot}}}}");
    start(test);
    fire(test);
    assert_property(test, "bolt@1", "chase.target", "main/prey");
}

static void an_id_goes_into_a_longer_text_as_it_was_given(void **state) {
    fixture *test = *state;
    put(test, "cat.yml", "{chase: target=$(who), note: see $(who)}");
    put(test, "dog.yml", "{chase: {target: entity($(who))}, vars: {level: $(level)}}");
    put(test, "game.yml", "game: {scenes: [main]}");
    put(test, "main.yml", "scene: {a: {}}");
    start(test);
    assert_non_null(try_spawn(test, "cat", "{who: entity(main/a)}"));
    assert_property(test, "cat@1", "chase.target", "main/a");
    assert_property(test, "cat@1", "note.text", "see entity(main/a)");
    assert_non_null(try_spawn(test, "dog", "{who: main/a, level: main}"));
    save(test);
    put(test, "game.yml", "game: {scenes: [cave]}");
    put(test, "cave.yml", "{was: main, scene: {a: {}}}");
    load(test);
    assert_property(test, "dog@2", "chase.target", "cave/a");
    assert_property(test, "dog@2", "vars.level", "main");
}

static void a_new_field_of_what_play_added_defaults_to_its_entity(void **state) {
    fixture *test = *state;
    put(test, "ecs/aim.yml", "component: {name: aim, members: [n: int]}");
    put(test, "main.yml", "scene: {a: {children: {b: {}}}}");
    start(test);
    assert_true(try_set(test, "main/a/b", "aim", "{n: 2}"));
    save(test);
    put(test, "ecs/aim.yml",
        "- component: {name: eye, members: [of: {type: entity, defaultValue: parent}]}\n"
        "- component: {name: aim, componentDependencies: [eye], members: [n: int, at: {type: entity, defaultValue: "
        "self}]}");
    for (int way = 0; next_way(test, &way);) {
        assert_property(test, "main/a/b", "aim", "{n: 2, at: main/a/b}");
        assert_property(test, "main/a/b", "eye.of", "main/a");
    }
}

static void a_states_children_get_the_parameters(void **state) {
    fixture *test = *state;
    put(test, "fox.yml", "{default-state: keen, states: {keen: {children: {cub: {tally: {n: $(n: 3)}}}}}}");
    start(test);
    assert_property(test, dio_arena_format(&test->arena, "%s/cub", try_spawn(test, "fox", NULL)), "tally.n", "3");
    assert_property(test, dio_arena_format(&test->arena, "%s/cub", try_spawn(test, "fox", "{n: 5}")), "tally.n", "5");
}

static void a_step_does_not_act_on_another_that_has_taken_the_number(void **state) {
    fixture *test = *state;
    put_posts(test, "n: 1, n: 2, n: 3");
    put(test, "a.lua", "function go(_, e) e:start({{wait = 1}, {destroy = game.find('main/p#2')}}) end");
    put(test, "imp.yml", "behavior: {source: a.lua, on: {start: go}}");
    start(test);
    try_spawn(test, "imp", NULL);
    step(test, 2);
    save(test);
    put_posts(test, "n: 1, n: 3");
    for (int way = 0; next_way(test, &way);) {
        step(test, 70);
        assert_property(test, "main/p#2", "tally.n", "3");
    }
}

static const char *clone_of(fixture *test, const char *id) {
    const char *copy =
        dio_entity_id(test->game, dio_clone(test->game, entity(test, id), &test->diagnostics), &test->arena);
    assert_int_equal(test->diagnostics.list.count, 0);
    return copy;
}

static void a_clones_parameters_point_into_the_copy(void **state) {
    fixture *test = *state;
    put_dogs(test);
    put(test, "timer.yml", COUNT);
    put(test, "main.yml", "scene: {a: {children: {b: {tally: {}}}}, out: {}}");
    start(test);
    spawn_under(test, "main/a", "dog", "{who: main/a/b}");
    spawn_under(test, "main/a", "wolf", "{who: main/a/b}");
    spawn_under(test, "main/a", "timer", "{who: main/a/b}");
    spawn_under(test, "main/a", "dog", "{who: main/out}");
    assert_true(try_set(test, spawn_under(test, "main/a", "wolf", "{who: main/a/b}"), "state", "keen"));
    attach(test, "main/a", "timer", "{who: main/a/b}");
    attach(test, "main/a", "dog", "{who: main/a/b}");
    step(test, 30);
    assert_string_equal(clone_of(test, "main/a"), "a@7");
    assert_true(try_set(test, "wolf@9", "state", "keen"));
    assert_property(test, "wolf@9/pup", "chase.target", "a@7/b");
    save(test);
    put(test, "dog.yml", "children: {nose: {" CHASE "}}");
    put(test, "wolf.yml", "states: {keen: {" CHASE ", children: {pup: {children: {nose: {" CHASE "}}}}}}");
    for (int way = 0; next_way(test, &way);) {
        const char *const inside[] = {"dog@8/nose", "wolf@9/pup/nose", "wolf@12/pup/nose", "a@7/nose"};
        for (size_t i = 0; i < DIO_COUNT(inside); i++)
            assert_property(test, inside[i], "chase.target", "a@7/b");
        assert_property(test, "dog@11/nose", "chase.target", "main/out");
        assert_property(test, "dog@1/nose", "chase.target", "main/a/b");
        step(test, 40);
        assert_property(test, "main/a/b", "tally.n", "22");
        assert_property(test, "a@7/b", "tally.n", "22");
    }
}

static void a_clone_of_a_scenes_node_has_its_own_parameters(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {start: main, scenes: [main, yard]}");
    put(test, "yard.yml", "scene: {dog: {children: {tail: {}}, states: {keen: {chase: {target: $(who: null)}}}}}");
    start(test);
    assert_true(dio_change_scene(test->game, "yard", yaml(test, "{who: yard/dog/tail}"), &test->diagnostics));
    assert_string_equal(clone_of(test, "yard/dog"), "dog@1");
    save(test);
    for (int way = 0; next_way(test, &way);) {
        assert_true(try_set(test, "dog@1", "state", "keen") && try_set(test, "yard/dog", "state", "keen"));
        assert_property(test, "dog@1", "chase.target", "dog@1/tail");
        assert_property(test, "yard/dog", "chase.target", "yard/dog/tail");
    }
}

static void an_extracts_parameters_point_into_the_copy(void **state) {
    fixture *test = *state;
    put_dogs(test);
    put(test, "main.yml", "scene: {a: {children: {b: {tally: {}}}}}");
    put(test, "imp.yml",
        "states: {keen: {" CHASE ", children: {pup: {" CHASE "}}}}\n"
        "threads:\n"
        "  - {increase: {tally.n: 1}, on: $(who)}\n"
        "  - {set: {chase: {target: $(who)}}, on: parent}\n"
        "  - set: {vars.friend: $(who)}\n"
        "  - spawn: {blueprint: dog, parameters: {who: $(who)}}\n");
    start(test);
    spawn_under(test, "main/a", "imp", "{who: main/a/b}");
    assert_true(dio_extract(test->game, entity(test, "main/a"), path_of(test, "copy.yml"), &test->diagnostics));
    assert_contains(contents(test, "copy.yml"), "on: entity(../b)");
    assert_null(strstr(contents(test, "copy.yml"), "main/a"));
    start(test);
    assert_string_equal(try_spawn(test, "copy", NULL), "copy@1");
    step(test, 2);
    assert_true(try_set(test, "copy@1/imp", "state", "keen"));
    assert_property(test, "copy@1/b", "tally.n", "1");
    assert_property(test, "copy@1/imp", "vars.friend", "copy@1/b");
    const char *const holders[] = {"copy@1", "copy@1/imp", "copy@1/imp/pup", "dog@2"};
    for (size_t i = 0; i < DIO_COUNT(holders); i++)
        assert_property(test, holders[i], "chase.target", "copy@1/b");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_spawn_that_is_listed_later_is_followed),
        GAME_TEST(a_layers_child_is_followed),
        GAME_TEST(a_numbered_entity_is_followed_and_its_loss_reported),
        GAME_TEST(a_scene_is_followed),
        GAME_TEST(text_is_an_entity_only_where_it_is_used_as_one),
        GAME_TEST(an_entity_and_its_id_as_text_share_no_factory),
        GAME_TEST(what_a_spawner_made_keeps_its_parameters_when_the_spawner_is_gone),
        GAME_TEST(what_a_spawner_made_takes_a_parameter_that_a_file_has_changed),
        GAME_TEST(a_relative_id_leads_out_of_what_a_spawner_made),
        GAME_TEST(an_id_goes_into_a_longer_text_as_it_was_given),
        GAME_TEST(a_new_field_of_what_play_added_defaults_to_its_entity),
        GAME_TEST(a_states_children_get_the_parameters),
        GAME_TEST(a_step_does_not_act_on_another_that_has_taken_the_number),
        GAME_TEST(a_clones_parameters_point_into_the_copy),
        GAME_TEST(a_clone_of_a_scenes_node_has_its_own_parameters),
        GAME_TEST(an_extracts_parameters_point_into_the_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
