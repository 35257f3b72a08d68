#include "fixture.h"

#include <diorama/scenes.h>
#include <diorama/script.h>
#include <diorama/spawn.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

// One entity, `main/e`, with these threads.
static void write_threads(fixture *test, const char *threads) {
    put(test, "main.yml",
        dio_arena_format(
            &test->arena,
            "scene:\n  other: {tally: {}, health: {}}\n  e:\n    tally: {}\n    health: {}\n    transform: {}\n"
            "    sprite: {}\n    children: {hat: {tally: {}}}\n    threads: %s\n",
            threads));
}

static void start_threads(fixture *test, const char *threads) {
    write_threads(test, threads);
    start(test);
}

static const dio_logic_service *logic_of(fixture *test) {
    return dio_find_service(test->game, "logic");
}

static void a_wait_ends_in_the_tick_that_completes_it(void **state) {
    fixture *test = *state;
    start_threads(test, "[{set: {tally.n: 1}}, {wait: 500ms}, {set: {tally.n: 2, health.hp: 3}}]");
    assert_property(test, "main/e", "tally.n", "0");
    step(test, 29);
    assert_property(test, "main/e", "tally.n", "1");
    step(test, 1);
    assert_property(test, "main/e", "tally.n", "2");
    assert_property(test, "main/e", "health.hp", "3");
    assert_true(try_set(test, "main/e", "tally.n", "9"));
    step(test, 60);
    assert_property(test, "main/e", "tally.n", "9");
    assert_property(test, "main/e", "threads", "{'#1': {status: finished}}");
}

static void a_loop_of_waits_does_not_drift(void **state) {
    fixture *test = *state;
    start_threads(test, "{odd: [{repeat: forever, do: [{wait: 0.025}, {increase: {tally.n: 1}}]}],"
                        " each: [{repeat: forever, do: [{increase: {health.hp: 1}}, {wait: 0}]}]}");
    step(test, 600);
    assert_property(test, "main/e", "tally.n", "400");
    assert_property(test, "main/e", "health.hp", "610");
}

static void loops_nest_and_count(void **state) {
    fixture *test = *state;
    start_threads(
        test, "[{repeat: 3, do: [{repeat: 2, do: {increase: {tally.n: 1}}}, {wait: 0.1}]},"
              " {repeat: 0, do: {set: {tally.n: 0}}}, {if: no, do: {set: {tally.n: 0}}, else: {set: {health.hp: 1}}}]");
    step(test, 7);
    assert_property(test, "main/e", "tally.n", "4");
    step(test, 30);
    assert_property(test, "main/e", "tally.n", "6");
    assert_property(test, "main/e", "health.hp", "1");
}

static void each_event_wakes_a_waiting_thread_once(void **state) {
    fixture *test = *state;
    start_threads(test,
                  "[{set: {health.hp: 1}}, {repeat: forever, do: [{wait: {event: Knock}}, {increase: {tally.n: 1}}]}]");
    assert_true(try_send(test, "knock", "{}", NULL));
    assert_true(try_send(test, "knock", "{}", "main/e"));
    assert_true(try_send(test, "knock", "{}", "main/other"));
    assert_true(try_send(test, "ring", "{}", "main/e"));
    step(test, 5);
    assert_property(test, "main/e", "tally.n", "2");
}

static void a_wait_for_an_event_may_time_out(void **state) {
    fixture *test = *state;
    start_threads(test, "[{repeat: 2, do: [{wait: {event: go, time: 1}}, {increase: {tally.n: 1}}]}]");
    step(test, 10);
    assert_true(try_send(test, "go", "{}", NULL));
    step(test, 59);
    assert_property(test, "main/e", "tally.n", "1");
    step(test, 1);
    assert_property(test, "main/e", "tally.n", "2");
}

static void waits_follow_the_time_scale_through_pauses_and_parents(void **state) {
    fixture *test = *state;
    start_threads(test, "[{wait: 1}, {set: {tally.n: 1}}]");
    step(test, 20);
    assert_true(try_set(test, "game", "time-aware.time-scale", "0"));
    step(test, 500);
    assert_true(try_set(test, "game", "time-aware.time-scale", "1"));
    assert_true(try_set(test, "main/other", "time-aware.time-scale", "0.5"));
    step(test, 20);
    assert_true(try_set(test, "main/e", "parent", "main/other"));
    step(test, 20);
    assert_true(try_set(test, "main/e", "parent", "main"));
    step(test, 9);
    assert_property(test, "main/e", "tally.n", "0");
    step(test, 1);
    assert_property(test, "main/e", "tally.n", "1");
}

static void no_time_passes_in_a_remembered_scene(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {start: main, scenes: [{source: main.yml, remember: yes}, {source: away.yml}]}");
    put(test, "away.yml", "scene: {}");
    start_threads(test, "[{wait: 1}, {set: {tally.n: 1}}]");
    step(test, 40);
    assert_true(dio_change_scene(test->game, "away", NULL, &test->diagnostics));
    step(test, 100);
    assert_true(dio_change_scene(test->game, "main", NULL, &test->diagnostics));
    step(test, 19);
    assert_property(test, "main/e", "tally.n", "0");
    step(test, 1);
    assert_property(test, "main/e", "tally.n", "1");
}

static void tweens_move_numbers_vectors_angles_and_colours(void **state) {
    fixture *test = *state;
    start_threads(
        test, "{a: [{tween: {property: transform.position.x, to: 4, time: 1, ease: out-quad}},"
              "     {tween: {property: position, by: [0, 2], time: 1}}],"
              " b: [{tween: {property: transform.rotation.z, from: 90deg, to: 180deg, time: 1}}],"
              " c: [{tween: {property: sprite.color, to: '#ff000000', time: 1}}],"
              " d: [{tween: {property: health.hp, to: 15, time: 1}, on: 'entity(main/other)'}],"
              " e: [{tween: {property: scale, to: [3, 3], time: 0}}, {tween: {property: vars.x, to: 1, time: 1}}]}");
    step(test, 30);
    assert_property(test, "main/e", "transform", "{position: [3, 0, 0], rotation: [0, 0, 0.375], scale: [3, 3, 1]}");
    assert_property(test, "main/e", "sprite.color", "[1, 0.5, 0.5, 0.5]");
    assert_property(test, "main/other", "health.hp", "13");
    assert_property(test, "main/e", "vars.x", "0.5");
    step(test, 60);
    assert_property(test, "main/e", "position", "[4, 1, 0]");
    step(test, 30);
    assert_property(test, "main/e", "position", "[4, 2, 0]");
    assert_property(test, "main/e", "threads.a.status", "finished");
}

static void every_curve_is_continuous_from_start_to_end(void **state) {
    fixture *test = *state;
    start_threads(test, "[]");
    const dio_type *easing = dio_schema_type(dio_game_schema(test->game), "std.easing");
    for (uint32_t i = 0; i < easing->enumerator_count; i++) {
        const char *name = easing->enumerators[i].name;
        const dio_node *steps =
            yaml(test, dio_arena_format(&test->arena,
                                        "tween: {property: position.x, from: 0, to: 1, time: 4, ease: %s}", name));
        assert_true(
            logic_of(test)->start(logic_of(test)->state, entity(test, "main/e"), "t", steps, NULL, &test->diagnostics));
        const float *x = dio_get(test->world, entity(test, "main/e"), component(test, "transform"));
        float previous = 0;
        for (int tick = 1; tick <= 240; tick++) {
            step(test, 1);
            assert_true(fabsf(*x - previous) < 0.1F);
            previous = *x;
            if (tick == 120 && (!i || dio_starts_with(name, "in-out")))
                assert_float_equal(*x, 0.5, 0.001);
            else if (tick == 120)
                assert_true(dio_starts_with(name, "in") == (*x < 0.5));
        }
        assert_true(*x == 1);
    }
}

static void increase_adds_to_any_number(void **state) {
    fixture *test = *state;
    start_threads(test, "[{increase: {health.hp: -11, position: [1, 2], scale: [1], vars.n: 2, sprite.color: [-0.5]}},"
                        " {increase: {vars.n: 0.5, tally.n: 1}}, {increase: {tally.n: 5}, on: child(hat)}]");
    step(test, 1);
    assert_property(test, "main/e", "health.hp", "-1");
    assert_property(test, "main/e", "transform", "{position: [1, 2, 0], scale: [2, 1, 1]}");
    assert_property(test, "main/e", "sprite.color", "[0.5, 1, 1, 1]");
    assert_property(test, "main/e", "vars.n", "2.5");
    assert_property(test, "main/e/hat", "tally.n", "5");
}

static void steps_spawn_attach_detach_and_destroy(void **state) {
    fixture *test = *state;
    put(test, "spark.yml", "{note: $(word: plain), position: [1, 0]}");
    put(test, "cape.yml", "{bag: {items: [$(what)]}}");
    start_threads(test,
                  "[{set: {position: [3, 4]}}, {spawn: spark}, {spawn: {blueprint: spark, parameters: {word: hot}}},"
                  " {attach: {blueprint: cape, parameters: {what: silk}}}, {destroy: child(hat)},"
                  " {set: {tally.n: 1}, on: child(hat)}, {wait: 0.5}, {detach: cape}, {wait: 0.5},"
                  " {destroy: self}, {set: {tally.n: 1}, on: 'entity(main/other)'}]");
    step(test, 1);
    assert_property(test, "spark@1", "world-position", "[4, 4, 0]");
    assert_property(test, "spark@1", "owner", "main");
    assert_property(test, "spark@2", "note.text", "hot");
    assert_property(test, "main/e", "bag.items", "[silk]");
    assert_false(exists(test, "main/e/hat"));
    step(test, 30);
    assert_false(has(test, "main/e", "bag"));
    step(test, 30);
    assert_false(exists(test, "main/e"));
    assert_property(test, "main/other", "tally.n", "0");
    assert_string_equal(dio_text_string(&test->log), "");
}

static void attachments_that_overlap_each_take_themselves_off(void **state) {
    fixture *test = *state;
    put(test, "charm.yml", "{+bag: {+items: [$(what)]}, threads: [{wait: 1}, {detach: charm}]}");
    start_threads(test, "[{attach: {blueprint: charm, parameters: {what: first}}}, {wait: 0.5},"
                        " {attach: {blueprint: charm, parameters: {what: second}}}]");
    step(test, 45);
    assert_property(test, "main/e", "bag.items", "[first, second]");
    step(test, 30);
    assert_property(test, "main/e", "bag.items", "[second]");
    step(test, 30);
    assert_false(has(test, "main/e", "bag"));
}

static void a_step_changes_the_scene(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {start: main, scenes: [{source: main.yml}, {source: cave.yml}]}");
    put(test, "cave.yml", "scene: {sign: {note: $(word: none)}}");
    start_threads(test, "[{scene: {name: cave, parameters: {word: deep}}}, {destroy: self}]");
    step(test, 1);
    assert_property(test, "cave/sign", "note.text", "deep");
    assert_false(exists(test, "main/e"));
}

static void threads_start_and_stop_each_other(void **state) {
    fixture *test = *state;
    start_threads(test,
                  "{boss: [{wait: 0.5}, {stop: count}, {wait: 0.5}, {start: count}],"
                  " count: [{set: {health.hp: 0}}, {repeat: forever, do: [{wait: 0.2}, {increase: {health.hp: 1}}]}]}");
    step(test, 59);
    assert_property(test, "main/e", "health.hp", "2");
    assert_property(test, "main/e", "threads.count.status", "stopped");
    step(test, 13);
    assert_property(test, "main/e", "health.hp", "1");
}

static void threads_come_from_files(void **state) {
    fixture *test = *state;
    put(test, "one.yml", "- increase: {tally.n: 1}");
    put(test, "ten.json", "[{\"increase\": {\"tally.n\": 10}}]");
    start_threads(test, "[one, ten]");
    step(test, 1);
    assert_property(test, "main/e", "tally.n", "11");
    assert_property(test, "main/e", "threads.ten.status", "finished");
}

static void a_thread_that_never_waits_is_stopped_with_its_place(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {limits: {steps: 100}, scenes: [{source: main.yml}]}");
    start_threads(test, "{spin: [{repeat: forever, do: []}], calm: [{set: {tally.n: 1}}]}");
    step(test, 3);
    assert_contains(dio_text_string(&test->log), "main.yml:9:");
    assert_contains(dio_text_string(&test->log), "100 steps without waiting");
    assert_property(test, "main/e", "threads.spin.status", "failed");
    assert_property(test, "main/e", "tally.n", "1");
}

static void a_step_that_fails_stops_only_its_thread(void **state) {
    fixture *test = *state;
    start_threads(test, "[{set: {note.text: hi}}, {set: {tally.n: 1}}]");
    step(test, 2);
    assert_contains(dio_text_string(&test->log), "main.yml:9:15: error: 'main/e' has no component 'note'");
    assert_property(test, "main/e", "tally.n", "0");
}

static void check_finds_every_faulty_step(void **state) {
    static const struct {
        const char *step;
        dio_code code;
        const char *words;
    } faults[] = {
        {"wiat: 1", DIO_UNKNOWN_KEY, "did you mean 'wait'"},
        {"wait: soon", DIO_WRONG_TYPE, "soon"},
        {"wait: -1", DIO_OUT_OF_RANGE, "negative"},
        {"wait: {evnt: a}", DIO_UNKNOWN_KEY, "event"},
        {"{wait: 1, send: a}", DIO_MISPLACED_KEY, "both"},
        {"{wait: 1, on: parent}", DIO_MISPLACED_KEY, "takes no 'on'"},
        {"set: {health.hpp: 1}", DIO_UNKNOWN_FIELD, "did you mean 'hp'"},
        {"set: {health.max: 0}", DIO_OUT_OF_RANGE, "health.max"},
        {"set: 3", DIO_WRONG_TYPE, "a map of properties"},
        {"increase: {note.text: 1}", DIO_WRONG_TYPE, "not a number"},
        {"tween: {property: position.x, time: 1}", DIO_MISSING_KEY, "'to' or 'by'"},
        {"tween: {property: position.x, to: 1}", DIO_MISSING_KEY, "needs 'time'"},
        {"tween: {property: position.x, to: 1, time: 1, ease: out-quod}", DIO_WRONG_TYPE, "mean 'out-quad'"},
        {"send: {amount: 1}", DIO_MISSING_KEY, "needs 'type'"},
        {"state: open", DIO_UNKNOWN_NAME, "no state 'open'"},
        {"spawn: nothing", DIO_MISSING_FILE, "nothing"},
        {"scene: mian", DIO_UNKNOWN_NAME, "did you mean 'main'"},
        {"destroy: hat", DIO_WRONG_TYPE, "child(hat)"},
        {"repeat: 2", DIO_MISSING_KEY, "needs 'do'"},
        {"{repeat: 1.5, do: []}", DIO_WRONG_TYPE, "whole number"},
        {"{repeat: 2, do: [], else: []}", DIO_MISPLACED_KEY, "takes no 'else'"},
        {"{repeat: 2, do: [{if: yes, do: [oops]}]}", DIO_WRONG_TYPE, "a step"},
    };
    fixture *test = *state;
    for (size_t i = 0; i < DIO_COUNT(faults); i++) {
        write_threads(test, dio_arena_format(&test->arena, "\n      - label: a\n      - %s", faults[i].step));
        assert_false(check(test));
        assert_fault(test, faults[i].code, faults[i].words);
        assert_fault(test, faults[i].code, "main.yml:11:");
    }
}

static void changed_steps_go_on_from_the_last_label(void **state) {
    fixture *test = *state;
    start_threads(test, "{a: [{increase: {tally.n: 1}}, {label: here}, {wait: 100}], b: [{wait: 100}]}");
    step(test, 5);
    assert_true(try_set(test, "main/e", "threads.a.steps",
                        "[{increase: {tally.n: 100}}, {repeat: 2, do: [{label: here}, {increase: {tally.n: 10}}]}]"));
    assert_true(try_set(test, "main/e", "threads.b.steps", "[{set: {health.hp: 1}}]"));
    step(test, 1);
    assert_property(test, "main/e", "tally.n", "21");
    assert_property(test, "main/e", "health.hp", "1");
    assert_contains(dio_text_string(&test->log), "the thread 'b' of 'main/e' starts again");
    assert_null(strstr(dio_text_string(&test->log), "thread 'a'"));
}

static void a_place_that_leads_nowhere_starts_the_thread_again(void **state) {
    static const char *const places[] = {"[7]", "[-1]", "[0, 0, 0]", "[1, 1]", "[]"};
    fixture *test = *state;
    start_threads(test, "{a: [{increase: {tally.n: 1}}, {wait: 1}]}");
    step(test, 1);
    for (size_t i = 0; i < DIO_COUNT(places); i++) {
        assert_true(try_set(test, "main/e", "threads.a.place", places[i]));
        step(test, 60);
    }
    assert_property(test, "main/e", "tally.n", "6");
}

static void a_clone_goes_on_from_the_same_place(void **state) {
    fixture *test = *state;
    start_threads(test, "[{increase: {tally.n: 1}}, {wait: 1}, {increase: {tally.n: 10}, on: child(hat)}]");
    step(test, 30);
    assert_true(dio_clone(test->game, entity(test, "main/e"), &test->diagnostics));
    step(test, 30);
    assert_property(test, "e@1", "tally.n", "1");
    assert_property(test, "e@1/hat", "tally.n", "10");
    assert_property(test, "main/e/hat", "tally.n", "10");
}

static void started_steps_are_checked_and_forgotten(void **state) {
    fixture *test = *state;
    start_threads(test, "[]");
    const dio_logic_service *logic = logic_of(test);
    dio_entity other = entity(test, "main/other");
    assert_false(logic->start(logic->state, other, NULL, yaml(test, "[{sett: 1}]"), NULL, &test->diagnostics));
    assert_fault(test, DIO_UNKNOWN_KEY, "did you mean 'set'");
    assert_false(logic->stop(logic->state, other, "none", &test->diagnostics));
    assert_true(logic->start(logic->state, other, NULL, yaml(test, "[{wait: 0.1}, {set: {tally.n: 4}}]"), NULL,
                             &test->diagnostics));
    assert_true(has(test, "main/other", "threads"));
    step(test, 6);
    assert_property(test, "main/other", "tally.n", "4");
    assert_false(has(test, "main/other", "threads"));
}

static bool fill(void *context, dio_entity target, const void *arguments, dio_map *memory, float dt) {
    fixture *test = context;
    (void)memory;
    struct {
        int32_t n;
        float time;
    } *tally = dio_edit(test->world, target, component(test, "tally"));
    tally->time += dt;
    return ++tally->n == *(const int32_t *)arguments;
}

static void *add_fill(dio_game *game, const dio_module *module) {
    const dio_logic_service *logic = dio_find_service(game, "logic");
    assert_true(logic->implement_step(logic->state, "fill", fill, module->context));
    return NULL;
}

static void a_declared_step_waits_until_its_code_is_done(void **state) {
    fixture *test = *state;
    put(test, "ecs/steps.yml", "step: {name: fill, members: [{up-to: {type: int, range: [1, 100]}}]}");
    write_threads(test, "[{fill: 0}]");
    assert_false(check(test));
    assert_fault(test, DIO_OUT_OF_RANGE, "main.yml:9:");
    assert_fault(test, DIO_NO_CODE_YET, "no 'source'");

    const dio_module own = {.name = "fill", .create = add_fill, .context = test};
    const dio_module *modules[16];
    memcpy(modules, test->desc.modules, test->desc.module_count * sizeof *modules);
    modules[test->desc.module_count++] = &own;
    test->desc.modules = modules;
    start_threads(test, "[{fill: {upTo: 30}, on: child(hat)}, {set: {tally.n: 1}}]");
    step(test, 29);
    assert_property(test, "main/e", "tally.n", "0");
    step(test, 5);
    assert_property(test, "main/e/hat", "tally", "{n: 30, time: 0.5}");
    assert_property(test, "main/e", "tally.n", "1");
    dio_game_destroy(test->game);
    test->game = NULL;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_wait_ends_in_the_tick_that_completes_it),
        GAME_TEST(a_loop_of_waits_does_not_drift),
        GAME_TEST(loops_nest_and_count),
        GAME_TEST(each_event_wakes_a_waiting_thread_once),
        GAME_TEST(a_wait_for_an_event_may_time_out),
        GAME_TEST(waits_follow_the_time_scale_through_pauses_and_parents),
        GAME_TEST(no_time_passes_in_a_remembered_scene),
        GAME_TEST(tweens_move_numbers_vectors_angles_and_colours),
        GAME_TEST(every_curve_is_continuous_from_start_to_end),
        GAME_TEST(increase_adds_to_any_number),
        GAME_TEST(steps_spawn_attach_detach_and_destroy),
        GAME_TEST(attachments_that_overlap_each_take_themselves_off),
        GAME_TEST(a_step_changes_the_scene),
        GAME_TEST(threads_start_and_stop_each_other),
        GAME_TEST(threads_come_from_files),
        GAME_TEST(a_thread_that_never_waits_is_stopped_with_its_place),
        GAME_TEST(a_step_that_fails_stops_only_its_thread),
        GAME_TEST(check_finds_every_faulty_step),
        GAME_TEST(changed_steps_go_on_from_the_last_label),
        GAME_TEST(a_place_that_leads_nowhere_starts_the_thread_again),
        GAME_TEST(a_clone_goes_on_from_the_same_place),
        GAME_TEST(started_steps_are_checked_and_forgotten),
        GAME_TEST(a_declared_step_waits_until_its_code_is_done),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
