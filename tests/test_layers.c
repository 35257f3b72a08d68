#include "fixture.h"

#include <diorama/layers.h>
#include <diorama/query.h>

#include <string.h>

static void attach(fixture *test, const char *name) {
    assert_true(dio_attach(test->game, entity(test, "main/e"), name, NULL, NULL, &test->diagnostics));
}

static void detach(fixture *test, const char *name) {
    assert_true(dio_detach(test->game, entity(test, "main/e"), name, NULL, &test->diagnostics));
}

static void set(fixture *test, const char *property, const char *value) {
    assert_true(try_set(test, "main/e", property, value));
}

static void detaching_puts_back_what_play_had_given(void **state) {
    fixture *test = *state;
    put(test, "curse.yml", "{+health: {max: 2}, note: cursed, -bag: , tally: {n: 1}, children: {mark: {}}}");
    put(test, "main.yml", "scene: {e: {health: {}, note: well, bag: {items: [map]}}}");
    start(test);
    set(test, "health.max", "30");
    set(test, "bag.items", "[key]");
    attach(test, "curse");
    assert_true(exists(test, "main/e/mark") && !has(test, "main/e", "bag"));
    set(test, "health", "{hp: 1, max: 3}");
    detach(test, "curse");
    assert_property(test, "main/e", "health", "{hp: 1, max: 30}");
    assert_property(test, "main/e", "note.text", "well");
    assert_property(test, "main/e", "bag.items", "[key]");
    assert_false(has(test, "main/e", "tally") || exists(test, "main/e/mark"));
    assert_false(dio_detach(test->game, entity(test, "main/e"), "curse", NULL, &test->diagnostics));
}

// Whatever came and went, the entity is as if only the layers that remain had been attached.
static void layers_come_off_in_any_order(void **state) {
    static const char *const layers[] = {"{+health: {max: 1}, +bag: {+items: [a]}}",
                                         "{health: {hp: 2}, +bag: {+items: [b]}}",
                                         "{+health: {hp: 3, max: 3}, note: c, +vars: {x: 1}}",
                                         "{+note: {text: d}, +vars: {x: 2, y: 2}, +tally: {n: 4}}",
                                         "{bag: {items: [e]}, tally: {time: 5}, threads: {t: [wait: 1]}}",
                                         "{+health: {-max: }, +bag: {+items: [f, g]}, threads: {u: [wait: 2]}}"};
    static const char *const components[] = {"health", "bag", "note", "tally", "threads"};
    fixture *test = *state;
    for (size_t i = 0; i < DIO_COUNT(layers); i++)
        put(test, dio_arena_format(&test->arena, "%zu.yml", i), layers[i]);
    put(test, "plain.yml", "{health: {hp: 7, max: 7}, bag: {items: [map]}}");
    put(test, "main.yml", "scene: {e: {import: plain}}");
    start(test);
    char order[DIO_COUNT(layers) + 1] = "";
    for (uint64_t seed = 1, round = 0; round < 300; round++) {
        char name[] = {(char)('0' + random_below(&seed, DIO_COUNT(layers))), 0}, *at = strchr(order, *name);

        (at ? detach : attach)(test, name);
        if (at)
            memmove(at, at + 1, strlen(at));
        else
            memcpy(strchr(order, 0), name, sizeof name);
        dio_entity model = entity(test, try_spawn(test, "plain", NULL));
        for (at = order; (*name = *at); at++)
            assert_true(dio_attach(test->game, model, name, NULL, NULL, &test->diagnostics));
        for (size_t i = 0; i < DIO_COUNT(components); i++) {
            const dio_component *compared = component(test, components[i]);
            const void *live = dio_get(test->world, entity(test, "main/e"), compared),
                       *expected = dio_get(test->world, model, compared);
            if (live && expected ? !dio_value_equal(compared->value.type, live, expected) : live != expected)
                fail_msg("'%s' differs with the layers '%s' in round %d", components[i], order, (int)round);
        }
        dio_destroy(test->world, model);
    }
}

static void a_faulty_attachment_changes_nothing(void **state) {
    fixture *test = *state;
    put(test, "odd.yml", "{note: odd, +health: {max: $(max)}, children: {mark: {}}}");
    put(test, "main.yml", "scene: {e: {health: {}}}");
    start(test);
    uint64_t before = dio_hash(test->game);
    assert_false(dio_attach(test->game, entity(test, "main/e"), "odd", NULL, yaml(test, "max: 0"), &test->diagnostics));
    assert_false(dio_attach(test->game, entity(test, "main/e"), "odd", NULL, NULL, &test->diagnostics));
    assert_true(dio_hash(test->game) == before);
}

static void an_attachment_ends_its_threads_and_triggers(void **state) {
    fixture *test = *state;
    put(test, "poison.yml",
        "{threads: [{repeat: forever, do: [wait: 0.5, increase: {health.hp: -1}]}], triggers: {cure: [detach: "
        "poison]}}");
    put(test, "main.yml", "scene: {e: {health: {}, tally: {}, threads: [wait: 3, set: {tally.n: 1}]}}");
    start(test);
    attach(test, "poison");
    attach(test, "poison");
    step(test, 60);
    assert_true(try_send(test, "cure", "{}", NULL));
    step(test, 60);
    assert_property(test, "main/e", "health.hp", "4");
    detach(test, "poison");
    step(test, 60);
    assert_property(test, "main/e", "health.hp", "4");
    assert_property(test, "main/e", "tally.n", "1");
    assert_false(has(test, "main/e", "triggers"));
}

static void states_are_written_in_many_forms(void **state) {
    static const char *const forms[] = {"states: {idle: {add: {note: idle}}}",
                                        "states: {idle: parts/idle}",
                                        "states: parts/idle",
                                        "state: [parts/idle]",
                                        "states: [{name: idle, add: [note: idle]}]",
                                        "states: {idle: {import: parts/idle}}"};
    fixture *test = *state;
    put(test, "parts/idle.json", "{\"add\": {\"NoteComponent\": \"idle\"}}");
    for (size_t i = 0; i < DIO_COUNT(forms); i++) {
        put(test, "main.yml", dio_arena_format(&test->arena, "scene: {e: {%s, default_state: idle}}", forms[i]));
        start(test);
        assert_property(test, "main/e", "note.text", "idle");
        set(test, "state", "null");
        assert_false(has(test, "main/e", "note"));
    }
}

static void a_state_persists_exits_and_announces(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene:\n  e:\n    tally: {}\n    triggers: {state-changed: [increase: {tally.n: 1}]}\n    states:\n"
        "      a: {add: [health], persist: {note: seen}, children: {c: {}},"
        " exit: [increase: {health.hp: 1, tally.time: 1}, wait: 1, increase: {tally.time: 1}]}\n      b: {}");
    start(test);
    set(test, "state", "a");
    dio_entity child = entity(test, "main/e/c");
    set(test, "state", "a");
    assert_true(dio_alive(test->world, child));
    set(test, "state", "b");
    assert_property(test, "main/e", "tally.time", "1");
    assert_property(test, "main/e", "note.text", "seen");
    assert_false(has(test, "main/e", "health") || dio_alive(test->world, child));
    step(test, 60);
    assert_property(test, "main/e", "tally", "{n: 2, time: 2}");
    assert_string_equal(dio_text_string(&test->log), "");
}

static void a_component_that_two_states_have_is_not_detached_between_them(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {e: {state: a, states: {a: {add: {note: a}}, b: {add: {note: b}}}}}");
    start(test);
    dio_observer *removals = dio_observer_create(test->world, component(test, "note"), DIO_REMOVED);
    set(test, "state", "b");
    assert_property(test, "main/e", "note.text", "b");
    assert_false(dio_observer_next(removals, &(dio_change){0}));
}

static void a_states_thread_may_leave_the_state(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene: {e: {tally: {}, state: a, states: {a: {threads: [increase: {tally.n: 1}, state: b, set: {tally.n: "
        "99}]},"
        " b: {threads: [wait: 0.5, state: a]}}}}");
    start(test);
    step(test, 100);
    assert_property(test, "main/e", "tally.n", "4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(detaching_puts_back_what_play_had_given),
        GAME_TEST(layers_come_off_in_any_order),
        GAME_TEST(a_faulty_attachment_changes_nothing),
        GAME_TEST(an_attachment_ends_its_threads_and_triggers),
        GAME_TEST(states_are_written_in_many_forms),
        GAME_TEST(a_state_persists_exits_and_announces),
        GAME_TEST(a_component_that_two_states_have_is_not_detached_between_them),
        GAME_TEST(a_states_thread_may_leave_the_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
