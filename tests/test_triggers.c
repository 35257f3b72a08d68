#include "fixture.h"

#include <string.h>

static void send_and_step(fixture *test, const char *type, const char *to) {
    assert_true(try_send(test, type, "{}", to));
    step(test, 1);
}

static void one_event_makes_one_change_of_state(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene:\n  lamp:\n    default-state: off\n"
        "    states: {on: {triggers: {press: off}}, off: {triggers: [{on: [press, clap], state: on}, {on: press, "
        "state: broken}]},"
        " broken: {}}");
    start(test);
    send_and_step(test, "press", NULL);
    assert_property(test, "main/lamp", "state", "'on'");
    send_and_step(test, "clap", NULL);
    assert_property(test, "main/lamp", "state", "'on'");
    send_and_step(test, "press", "main/lamp");
    assert_property(test, "main/lamp", "state", "'off'");
    send_and_step(test, "clap", NULL);
    assert_property(test, "main/lamp", "state", "'on'");
}

static void a_states_trigger_hides_the_blueprints_until_it_is_left(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {e: {triggers: {go: a}, states: {a: {triggers: {go: b}}, b: {}}}}");
    start(test);
    static const char *const expected[] = {"a", "b", "a"};
    for (size_t i = 0; i < DIO_COUNT(expected); i++) {
        send_and_step(test, "go", NULL);
        assert_property(test, "main/e", "state", expected[i]);
    }
}

static void a_triggers_steps_run_at_once_and_side_by_side(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene: {e: {tally: {}, triggers: [{on: hit, do: [{increase: {tally.n: 1}}, {wait: 1}, {increase: {tally.n: "
        "10}}]},"
        " {on: start, do: {set: {tally.time: 5}}}]}}");
    start(test);
    send_and_step(test, "hit", NULL);
    send_and_step(test, "hit", NULL);
    assert_property(test, "main/e", "tally", "{n: 2, time: 5}");
    step(test, 58);
    assert_property(test, "main/e", "tally.n", "12");
    step(test, 1);
    assert_property(test, "main/e", "tally.n", "22");
    assert_false(has(test, "main/e", "threads"));
}

static void events_reach_a_paused_game(void **state) {
    fixture *test = *state;
    put(test, "game.yml",
        "game: {scenes: [{source: main.yml}], triggers: {pause: [set: {time-aware.time-scale: 0}],"
        " resume: [set: {time-aware.time-scale: 1}]}}");
    put(test, "main.yml",
        "scene: {e: {tally: {}, triggers: {tick: [increase: {tally.n: 1}]}},"
        " menu: {tally: {}, independent: yes, triggers: {tick: [increase: {tally.n: 1}]}}}");
    start(test);
    send_and_step(test, "pause", NULL);
    step(test, 9);
    send_and_step(test, "resume", NULL);
    assert_property(test, "main/e", "tally.n", "1");
    assert_property(test, "main/menu", "tally.n", "11");
}

static void an_event_sent_in_a_tick_arrives_in_the_next(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene:\n  a: {tally: {}, triggers: {pong: [increase: {tally.n: 1}]},"
        " children: {b: {triggers: {ping: [send: {type: pong, to: parent}, send: {type: set, to: parent, property: "
        "tally.time, value: 2}]}}}}\n"
        "  c: {tally: {}, triggers: {pong: [increase: {tally.n: 1}]}}");
    start(test);
    send_and_step(test, "ping", NULL);
    assert_property(test, "main/a", "tally.n", "0");
    step(test, 1);
    assert_property(test, "main/a", "tally", "{n: 1, time: 2}");
    assert_property(test, "main/c", "tally.n", "0");
}

static void a_declared_message_types_its_data(void **state) {
    fixture *test = *state;
    put(test, "ecs/messages.yml", "message: {name: hit, members: [amount: {type: int, range: [0, 9]}]}");
    start(test);
    assert_true(try_send(test, "Hit", "{amount: 2}", NULL));
    assert_false(try_send(test, "hit", "{amuont: 2}", NULL));
    put(test, "main.yml", "scene: {e: {threads: [send: {type: hit, amount: 10}]}}");
    assert_false(check(test));
    assert_fault(test, DIO_OUT_OF_RANGE, "main.yml:1:");
}

static void a_storm_of_events_meets_the_limit(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {limits: {deliveries: 50}, scenes: [{source: main.yml}]}");
    put(test, "main.yml",
        "scene: {e: {tally: {}, triggers: {echo: [increase: {tally.n: 1}, send: echo, send: echo]}}}");
    start(test);
    send_and_step(test, "echo", NULL);
    step(test, 9);
    assert_contains(dio_text_string(&test->log), "limit of deliveries");
    // The sixth tick delivers 32, and is the first to send more than 50.
    assert_property(test, "main/e", "tally.n", "63");
    put(test, "main.yml", "scene: {e: &e {tally: {}, triggers: {echo: [increase: {tally.n: 1}, send: echo]}}, f: *e}");
    start(test);
    send_and_step(test, "echo", NULL);
    step(test, 9);
    assert_property(test, "main/e", "tally.n", "56");
}

static void a_scene_that_an_event_restarts_does_not_get_that_event(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene: {a: {triggers: {again: [scene: main]}}, b: {tally: {}, triggers: {again: [increase: {tally.n: 1}]}}}");
    start(test);
    send_and_step(test, "again", NULL);
    assert_property(test, "main/b", "tally.n", "0");
    send_and_step(test, "again", "main/b");
    assert_property(test, "main/b", "tally.n", "1");
}

static void a_spawner_makes_entities_at_its_place_for_its_scene(void **state) {
    fixture *test = *state;
    put(test, "bullet.yml", "{position: [1, 0], note: bang}");
    put(test, "main.yml",
        "scene:\n  shot: {type: template, source: bullet}\n"
        "  ship: {position: [10, 0], rotation: [0, 0, 90deg], children: {gun: {position: [2, 0], spawner: {event: "
        "fire, template: shot}}}}");
    start(test);
    send_and_step(test, "fire", NULL);
    send_and_step(test, "fire", "main/ship/gun");
    send_and_step(test, "fire", "main/ship");
    assert_property(test, "shot@2", "world-position", "[10, 3, 0]");
    assert_property(test, "shot@2", "owner", "main");
    assert_false(exists(test, "shot@3"));
    assert_true(try_set(test, "main/ship/gun", "spawner.event", "blast"));
    send_and_step(test, "fire", NULL);
    send_and_step(test, "blast", NULL);
    assert_true(exists(test, "shot@3") && !exists(test, "shot@4"));
}

static void check_finds_faulty_triggers(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene:\n  e:\n    states: {open: {}}\n    triggers:\n      - {on: a, state: opne}\n      - {state: open}\n"
        "      - {on: a}\n      - {on: a, do: [jump: 1]}\n  f: {spawner: {template: main}}");
    assert_false(check(test));
    assert_fault(test, DIO_UNKNOWN_NAME, "main.yml:5:");
    assert_fault(test, DIO_UNKNOWN_NAME, "did you mean 'open'");
    assert_fault(test, DIO_MISSING_KEY, "main.yml:6:");
    assert_fault(test, DIO_MISSING_KEY, "main.yml:7:");
    assert_fault(test, DIO_UNKNOWN_KEY, "main.yml:8:");
    assert_fault(test, DIO_MISSING_KEY, "a spawner needs 'event'");
}

static void a_steps_paths_start_at_the_blueprint_that_is_instantiated(void **state) {
    fixture *test = *state;
    put(test, "blueprints/caster.yml",
        "threads: [{spawn: bolt}, {attach: aura}, {call: 'fx.lua#go'}]\n"
        "states: {calm: {triggers: {rest: [{detach: aura}]}}}\ndefault-state: calm");
    put(test, "blueprints/bolt.yml", "note: plain");
    put(test, "mage/mage.yml", "import: caster");
    put(test, "mage/bolt.yml", "note: fiery");
    put(test, "mage/aura.yml", "health: {}");
    put(test, "mage/fx.lua", "function go(_, entity) entity.vars.called = true end");
    put(test, "main.yml", "scene: {m: {import: mage}}");
    assert_clean(test);
    start(test);
    step(test, 1);
    assert_property(test, "bolt@1", "note.text", "fiery");
    assert_property(test, "main/m", "vars.called", "true");
    assert_true(has(test, "main/m", "health"));
    send_and_step(test, "rest", NULL);
    assert_false(has(test, "main/m", "health"));
}

static void a_child_that_a_state_brings_is_null_until_then(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene:\n  a: {tally: {}, states: {old: {children: {moss: {tally: {}}}}}, triggers: {poke: [\n"
        "    {increase: {tally.n: 1}, on: child(moss)}, {increase: {tally.n: 1}, on: entity(main/a/moss)},\n"
        "    {increase: {tally.n: 1}}]}}\n"
        "  b: {states: {keen: {add: {chase: {target: entity(main/a/moss)}}}}}");
    assert_clean(test);
    start(test);
    send_and_step(test, "poke", NULL);
    assert_property(test, "main/a", "tally.n", "1");
    assert_true(try_set(test, "main/a", "state", "old"));
    assert_true(try_set(test, "main/b", "state", "keen"));
    send_and_step(test, "poke", NULL);
    assert_property(test, "main/a/moss", "tally.n", "2");
    assert_property(test, "main/b", "chase.target", "main/a/moss");
}

static void check_finds_references_in_steps_that_can_name_nothing(void **state) {
    fixture *test = *state;
    put(test, "hat.yml", "children: {brim: {}}");
    put(test, "main.yml",
        "scene:\n  a:\n    children: {door: {}}\n    threads:\n"
        "      - {destroy: self, on: child(dor)}\n"
        "      - send: {type: hit, to: entity(main/nobody)}\n"
        "      - attach: hat\n      - destroy: child(brim)\n      - destroy: entity(main/a/brim)");
    assert_false(check(test));
    assert_fault(test, DIO_UNKNOWN_ENTITY, "main.yml:5:");
    assert_fault(test, DIO_UNKNOWN_ENTITY, "'door'");
    assert_fault(test, DIO_UNKNOWN_ENTITY, "main.yml:6:");
    assert_int_equal(test->diagnostics.errors, 2);
}

static void a_thread_can_wait_for_start(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {e: {tally: {}, threads: [{wait: {event: start}}, {set: {tally.n: 1}}]}}");
    start(test);
    step(test, 1);
    assert_property(test, "main/e", "tally.n", "1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(one_event_makes_one_change_of_state),
        GAME_TEST(a_states_trigger_hides_the_blueprints_until_it_is_left),
        GAME_TEST(a_triggers_steps_run_at_once_and_side_by_side),
        GAME_TEST(events_reach_a_paused_game),
        GAME_TEST(an_event_sent_in_a_tick_arrives_in_the_next),
        GAME_TEST(a_declared_message_types_its_data),
        GAME_TEST(a_storm_of_events_meets_the_limit),
        GAME_TEST(a_scene_that_an_event_restarts_does_not_get_that_event),
        GAME_TEST(a_spawner_makes_entities_at_its_place_for_its_scene),
        GAME_TEST(check_finds_faulty_triggers),
        GAME_TEST(a_steps_paths_start_at_the_blueprint_that_is_instantiated),
        GAME_TEST(a_child_that_a_state_brings_is_null_until_then),
        GAME_TEST(check_finds_references_in_steps_that_can_name_nothing),
        GAME_TEST(a_thread_can_wait_for_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
