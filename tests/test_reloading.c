// What an edit does to a running game.
#include "fixture.h"

#include <diorama/input.h>
#include <diorama/layers.h>
#include <diorama/query.h>
#include <diorama/saves.h>
#include <diorama/scenes.h>
#include <diorama/spawn.h>

#include <string.h>

static void set(fixture *test, const char *id, const char *property, const char *value) {
    assert_true(try_set(test, id, property, value));
}

static bool try_edit(fixture *test, const char *path, const char *text) {
    put(test, path, text);
    dio_diagnostics_free(&test->diagnostics);
    return dio_reload(test->game, &test->diagnostics);
}

static void edit(fixture *test, const char *path, const char *text) {
    assert_true(try_edit(test, path, text));
    assert_null(dio_world_verify(test->world));
}

static void only_the_edited_field_changes_and_nothing_else_is_touched(void **state) {
    fixture *test = *state;
    put(test, "orc.yml", "{health: {hp: 5, max: 5}, note: grr, position: [1, 1]}");
    put(test, "main.yml", "scene: {a: {import: orc}, b: {import: orc, +health: {max: 8}}}");
    start(test);
    dio_entity a = entity(test, "main/a");
    set(test, "main/a", "health", "{hp: 1, max: 2}");
    set(test, "main/a", "position.x", "7");
    dio_observer *notes = dio_observer_create(test->world, component(test, "note"), DIO_REMOVED | DIO_CHANGED),
                 *healths = dio_observer_create(test->world, component(test, "health"), DIO_REMOVED | DIO_CHANGED);
    static const char *const edits[] = {"{health: {hp: 5, max: 6}, note: grr, position: [1, 2]}",
                                        "{note: grr, position: [1, 3], health: {max: 7, hp: 5}}"};
    for (size_t i = 0; i < DIO_COUNT(edits); i++) {
        edit(test, "orc.yml", edits[i]);
        assert_property(test, "main/a", "health", i ? "{hp: 1, max: 7}" : "{hp: 1, max: 6}");
        assert_property(test, "main/a", "position", i ? "[1, 3, 0]" : "[1, 2, 0]");
        dio_change change;
        assert_true(dio_observer_next(healths, &change) && change.entity == a && change.kind == DIO_CHANGED);
        assert_false(dio_observer_next(healths, &change) || dio_observer_next(notes, &change));
    }
}

static void hooks_and_start_are_for_what_the_edit_adds(void **state) {
    fixture *test = *state;
    put(test, "ecs/more.yml", "component: {name: curse, onAttach: hooks.lua#on, onDetach: hooks.lua#off}");
    put(test, "hooks.lua",
        "function on(entity) entity.tally.n = entity.tally.n + 1 end\n"
        "function off(entity) entity.tally.n = entity.tally.n + 100 end");
    put(test, "imp.yml", "{tally: {}, triggers: {start: [increase: {tally.n: 10}]}}");
    put(test, "main.yml", "scene: {stays: {import: imp, curse: }, loses: {import: imp, curse: }, gains: imp}");
    start(test);
    step(test, 1);
    edit(test, "main.yml",
         "scene: {comes: {import: imp, curse: }, stays: {import: imp, curse: }, loses: imp, gains: {import: imp, "
         "curse: }}");
    step(test, 1);
    assert_property(test, "main/comes", "tally.n", "11");
    assert_property(test, "main/stays", "tally.n", "11");
    assert_property(test, "main/loses", "tally.n", "111");
    assert_property(test, "main/gains", "tally.n", "11");
}

static void a_script_reloads_and_a_broken_one_changes_nothing(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {limits: {script-time: 50ms}, scenes: [source: main.yml]}");
    put(test, "e.lua", "function tick() while true do end end");
    put(test, "main.yml", "scene: {e: {tally: {}, behavior: {source: e.lua, on: {tick: tick}}}}");
    start(test);
    step(test, 2);
    edit(test, "e.lua", "function tick(_, entity) entity.tally.n = entity.tally.n + 1 end");
    step(test, 2);
    assert_false(try_edit(test, "e.lua", "function tick(\n"));
    assert_false(try_edit(test, "e.lua", "function tock() end"));
    step(test, 2);
    assert_property(test, "main/e", "tally.n", "4");
}

static void declarations_reload_under_live_values(void **state) {
    fixture *test = *state;
    put(test, "ecs/more.yml",
        "component: {name: mind, members: [wit: int, luck: int, flash: {type: int, canSave: false}]}");
    put(test, "main.yml", "scene: {e: {mind: {}, threads: [wait: 1, set: {note: done}]}}");
    start(test);
    dio_entity before = entity(test, "main/e");
    set(test, "main/e", "mind", "{wit: 7, flash: 1}");
    step(test, 30);
    assert_false(try_edit(test, "ecs/more.yml", "component: {name: mind, members: [wit: itn]}"));
    edit(test, "ecs/more.yml",
         "component: {name: mind, members: [age: int, flash: int, luck: {type: int, defaultValue: 2}, wisdom: {type: "
         "float, was: wit}]}");
    assert_true(entity(test, "main/e") == before && dio_game_world(test->game) == test->world);
    assert_property(test, "main/e", "mind", "{age: 0, flash: 1, luck: 2, wisdom: 7}");
    step(test, 30);
    assert_property(test, "main/e", "note.text", "done");
}

static void a_new_type_or_order_is_no_edit_of_a_value(void **state) {
    fixture *test = *state;
    put(test, "ecs/more.yml",
        "type: {name: Mood, values: [calm, angry]}\n---\n"
        "component: {name: mind, members: [mood: Mood, code: int, whim: string, wit: int]}");
    put(test, "main.yml", "scene: {e: {mind: {}}}");
    start(test);
    set(test, "main/e", "mind", "{mood: angry, code: 3, whim: calm, wit: 4}");
    edit(test, "ecs/more.yml",
         "type: {name: Mood, values: [sleepy, angry, calm]}\n---\n"
         "component: {name: mind, members: [mood: Mood, code: string, whim: Mood, wit: {type: int, defaultValue: 1}]}");
    assert_property(test, "main/e", "mind", "{mood: angry, code: '3', whim: calm, wit: 1}");
}

static void a_clone_that_goes_with_its_node_is_named(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {a: {}, b: {default-state: lit, states: {lit: {children: {glow: {}}}}}}");
    start(test);
    assert_true(dio_clone(test->game, entity(test, "main/a"), &test->diagnostics));
    edit(test, "main.yml", "scene: {b: {default-state: lit, states: {lit: {}}}}");
    assert_int_equal(test->diagnostics.warnings, 1);
    assert_fault(test, DIO_MISFIT, "goes with the node");
}

static void a_removed_node_takes_what_it_owns_and_leaves_what_it_carries(void **state) {
    fixture *test = *state;
    put(test, "gem.yml", "{}");
    put(test, "main.yml", "scene: {raft: {position: [3, 0]}, rider: {position: [4, 0], chase: {}}}");
    start(test);
    const char *gem = try_spawn(test, "gem", NULL);
    set(test, gem, "owner", "main/raft");
    set(test, "main/rider", "parent", "main/raft");
    set(test, "main/rider", "chase", "main/raft");
    edit(test, "main.yml", "scene: {rider: {position: [4, 0], chase: {}}}");
    assert_false(exists(test, gem));
    assert_property(test, "main/rider", "parent", "main");
    assert_property(test, "main/rider", "world-position", "[4, 0, 0]");
    assert_property(test, "main/rider", "chase.target", "null");
}

static void spawned_entities_and_their_factories_follow_the_edit(void **state) {
    fixture *test = *state;
    put(test, "shot.yml", "{tally: {n: $(power: 1), time: 1}}");
    start(test);
    dio_factory *shots = dio_find_factory(test->game, "shot", NULL, &test->diagnostics);
    try_spawn(test, "shot", "power: 5");
    edit(test, "shot.yml", "{tally: {n: $(power: 2), time: 3}, children: {trail: {}}}");
    assert_property(test, "shot@1", "tally", "{n: 5, time: 3}");
    assert_true(exists(test, "shot@1/trail") && dio_spawn(shots, 0));
    assert_property(test, "shot@2", "tally.n", "2");
    assert_false(try_edit(test, "shot.yml", "{tally: {m: 1}}"));
    assert_fault(test, DIO_UNKNOWN_FIELD, "shot.yml:1:");
    edit(test, "shot.yml", "{tally: {n: 4}}");
    assert_property(test, "shot@1", "tally.n", "4");
    assert_true(dio_spawn_many(shots, 0, 2, NULL, &test->diagnostics));
    assert_property(test, "shot@4", "tally.n", "4");
}

static void what_was_spawned_is_checked_in_its_own_scene(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {start: main, scenes: [{source: main.yml, shared: cave}]}");
    put(test, "cave/skin.yml", "note: grey");
    put(test, "bat.yml", "import: skin");
    put(test, "title.yml", "scene: {}");
    start(test);
    assert_non_null(try_spawn(test, "bat", NULL));
    edit(test, "game.yml", "game: {start: main, scenes: [{source: title.yml}, {source: main.yml, shared: cave}]}");
    assert_property(test, "bat@1", "note.text", "grey");
    assert_true(dio_destroy_entity(test->game, entity(test, "bat@1"), &test->diagnostics));
    edit(test, "game.yml", "game: {scenes: [{source: title.yml}]}");
}

static void a_state_and_its_thread_follow_the_edit(void **state) {
    fixture *test = *state;
    put(test, "busy.yml", "{note: one, threads: [increase: {tally.n: 1}, label: rest, wait: 100]}");
    put(test, "main.yml", "scene: {e: {tally: {}, states: [busy]}}");
    start(test);
    set(test, "main/e", "state", "busy");
    step(test, 1);
    edit(test, "busy.yml", "{note: two, threads: [increase: {tally.n: 1}, label: rest, increase: {tally.n: 10}]}");
    step(test, 1);
    assert_property(test, "main/e", "note.text", "two");
    assert_property(test, "main/e", "tally.n", "11");
    edit(test, "main.yml", "scene: {e: {tally: {}}}");
    assert_fault(test, DIO_MISFIT, "no state 'busy'");
    assert_false(has(test, "main/e", "note"));
}

static void a_remembered_scene_follows_the_edit_while_it_is_away(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {start: main, scenes: [{source: main.yml, remember: yes}, source: away.yml]}");
    put(test, "away.yml", "scene: {}");
    put(test, "main.yml", "scene: {e: {health: {}}, weed: {}}");
    start(test);
    set(test, "main/e", "health.hp", "1");
    dio_destroy(test->world, entity(test, "main/weed"));
    assert_true(dio_change_scene(test->game, "away", NULL, &test->diagnostics));
    edit(test, "main.yml", "scene: {e: {health: {max: 30}, children: {hat: {}}}, weed: {}, well: {}}");
    assert_true(dio_change_scene(test->game, "main", NULL, &test->diagnostics));
    assert_property(test, "main/e", "health", "{hp: 1, max: 30}");
    assert_true(exists(test, "main/e/hat") && exists(test, "main/well") && !exists(test, "main/weed"));
}

static void what_a_template_node_spawned_keeps_its_files_parameters(void **state) {
    fixture *test = *state;
    put(test, "bullet.yml", "{tally: {}}");
    put(test, "gun.yml",
        "{spawner: {event: fire, template: shot}, children: {shot: {type: template, source: bullet, tally: {n: "
        "$(power)}}}}");
    put(test, "main.yml", "scene: {gun: {type: template, source: gun, instances: {big: {power: 9}}}}");
    start(test);
    assert_true(try_send(test, "fire", "{}", NULL));
    step(test, 1);
    edit(test, "main.yml",
         "scene: {gun: {type: template, source: gun, instances: {small: {power: 1}, big: {power: 9}}}}");
    assert_property(test, "shot@1", "tally.n", "9");
    edit(test, "main.yml", "scene: {gun: {type: template, source: gun, instances: {big: {power: 8}}}}");
    assert_property(test, "shot@1", "tally.n", "8");
}

static void before_the_first_tick_an_entity_that_comes_to_listen_gets_start(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {e: {tally: {}}}");
    start(test);
    edit(test, "main.yml", "scene: {e: {tally: {}, triggers: {start: [increase: {tally.n: 1}]}}}");
    edit(test, "main.yml", "scene: {e: {tally: {}, triggers: {start: [increase: {tally.n: 2}]}}, f: {}}");
    step(test, 1);
    assert_property(test, "main/e", "tally.n", "2");
}

static void a_reload_sends_no_start_to_what_an_attachment_made_a_listener(void **state) {
    fixture *test = *state;
    put(test, "ear.yml", "{triggers: {start: [increase: {tally.n: 1}]}}");
    put(test, "main.yml", "scene: {e: {tally: {}}}");
    start(test);
    assert_true(dio_attach(test->game, entity(test, "main/e"), "ear", NULL, NULL, &test->diagnostics));
    edit(test, "main.yml", "scene: {e: {tally: {}}, f: {}}");
    step(test, 1);
    assert_property(test, "main/e", "tally.n", "0");
}

static void a_held_key_stays_held(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {input: {jump: {default: key.space}}}");
    start(test);
    assert_true(dio_input(test->game, "key.space", 1, &test->diagnostics));
    step(test, 1);
    edit(test, "game.yml", "game: {input: {duck: {default: key.c}, jump: {default: [key.space, pad.a]}}}");
    step(test, 1);
    const dio_action *jump = dio_find_action(test->game, "jump", &test->diagnostics);
    assert_true(jump->pressed && !jump->just_pressed);
}

static void explain_points_at_todays_lines(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {e: {health: {hp: 1}}}");
    start(test);
    static const char *const edits[][2] = {{"scene: {e: {health: {hp: 22}}}", "[{line: 1, value: 22}]"},
                                           {"\n\nscene: {e: {health: {hp: 3}}}", "[{line: 3, value: 3}]"}};
    for (size_t i = 0; i < DIO_COUNT(edits); i++) {
        dio_node layers;
        edit(test, "main.yml", edits[i][0]);
        assert_true(
            dio_explain(test->game, entity(test, "main/e"), "health.hp", &test->arena, &layers, &test->diagnostics));
        assert_node(test, &layers, edits[i][1]);
    }
}

// Only the short way leaves a factory as it is.
static void edit_the_short_way(fixture *test, const char *path, const char *text) {
    const dio_factory *before = dio_find_factory(test->game, NULL, NULL, &test->diagnostics);
    edit(test, path, text);
    assert_ptr_equal(before, dio_find_factory(test->game, NULL, NULL, &test->diagnostics));
}

static void values_and_scripts_take_the_short_way(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {limits: {script-time: 50ms}, scenes: [source: main.yml]}");
    put(test, "e.lua", "function tick(_, entity) while entity.health.hp == 1 do end entity.tally.n = 1 end");
    put(test, "orc.yml", "{health: {hp: 1, max: 5}, tally: {}, behavior: {source: e.lua, on: {tick: tick}}}");
    put(test, "main.yml", "scene: {e: orc}");
    start(test);
    step(test, 1);
    edit_the_short_way(test, "orc.yml",
                       "{health: {hp: 100, max: 5}, tally: {}, behavior: {source: e.lua, on: {tick: tick}}}");
    step(test, 1);
    assert_property(test, "main/e", "tally.n", "1");
    dio_node layers;
    assert_true(
        dio_explain(test->game, entity(test, "main/e"), "health.max", &test->arena, &layers, &test->diagnostics));
    assert_node(test, &layers, "[{column: 20}]");
    edit_the_short_way(test, "e.lua", "function tick(_, entity) entity.tally.n = 2 end");
    edit_the_short_way(test, "unused.yml", "{}");
    step(test, 1);
    assert_property(test, "main/e", "tally.n", "2");
    assert_int_equal(dio_reload_count(test->game), 3);
}

static void a_file_that_comes_to_hide_another_is_noticed(void **state) {
    fixture *test = *state;
    put(test, "config.yml", "game: {sources: [mod, .]}");
    put(test, "mod/empty.yml", "{}");
    put(test, "orc.yml", "note: first");
    put(test, "main.yml", "scene: {e: orc}");
    start(test);
    edit(test, "mod/orc.yml", "note: second");
    assert_property(test, "main/e", "note.text", "second");
    edit(test, "config.yml", "game: {sources: [., mod]}");
    assert_property(test, "main/e", "note.text", "first");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(only_the_edited_field_changes_and_nothing_else_is_touched),
        GAME_TEST(hooks_and_start_are_for_what_the_edit_adds),
        GAME_TEST(a_script_reloads_and_a_broken_one_changes_nothing),
        GAME_TEST(declarations_reload_under_live_values),
        GAME_TEST(a_new_type_or_order_is_no_edit_of_a_value),
        GAME_TEST(a_clone_that_goes_with_its_node_is_named),
        GAME_TEST(a_removed_node_takes_what_it_owns_and_leaves_what_it_carries),
        GAME_TEST(spawned_entities_and_their_factories_follow_the_edit),
        GAME_TEST(what_was_spawned_is_checked_in_its_own_scene),
        GAME_TEST(a_state_and_its_thread_follow_the_edit),
        GAME_TEST(a_remembered_scene_follows_the_edit_while_it_is_away),
        GAME_TEST(what_a_template_node_spawned_keeps_its_files_parameters),
        GAME_TEST(before_the_first_tick_an_entity_that_comes_to_listen_gets_start),
        GAME_TEST(a_reload_sends_no_start_to_what_an_attachment_made_a_listener),
        GAME_TEST(a_held_key_stays_held),
        GAME_TEST(explain_points_at_todays_lines),
        GAME_TEST(values_and_scripts_take_the_short_way),
        GAME_TEST(a_file_that_comes_to_hide_another_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
