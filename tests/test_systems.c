// Systems in C: families, time, deferred changes, messages, services and hooks.
#include "coded.h"

#include <diorama/saves.h>
#include <diorama/transform.h>

#include <string.h>

// The systems of these tests write what they see to the fixture's output.
#define TRACE(run, ...) dio_text_format(&((fixture *)(run)->state)->output, __VA_ARGS__)

static void assert_trace(fixture *test, const char *expected) {
    assert_string_equal(dio_text_string(&test->output), expected);
    dio_text_truncate(&test->output, 0);
}

static const char *name_of(const dio_run *run, dio_entity entity) {
    return entity ? dio_entity_node_name(((fixture *)run->state)->game, entity) : "-";
}

static void count_up(const dio_run *run, const dio_slice *slice) {
    tally *tallies = slice->columns[0];
    const health *lives = run->system->main->term_count > 1 ? slice->columns[1] : NULL;
    for (uint32_t i = 0; i < slice->count; i++) {
        tallies[i].n += lives ? lives[i].hp : 1;
        tallies[i].time += run->dt;
    }
}

static void a_family_has_what_its_terms_say(void **state) {
    fixture *test = *state;
    put(test, "ecs/s.yml",
        "[component: {name: asleep, storage: sparse}, system: {name: Count, families: [main: "
        "[tally: write, health: optional, note: without, asleep: without]]}]");
    put(test, "main.yml",
        "scene: {a: {tally: {}}, b: {tally: {}, health: {}}, c: {tally: {}, note: x}, d: {tally: {}, asleep: {}}, e: "
        "{tally: {}}}");
    START_WITH(test, {.name = "count", .update = count_up});
    step(test, 2);
    static const char *const expected[][2] = {
        {"main/a", "2"}, {"main/b", "20"}, {"main/c", "0"}, {"main/d", "0"}, {"main/e", "2"}};
    for (size_t i = 0; i < DIO_COUNT(expected); i++)
        assert_property(test, expected[i][0], "tally.n", expected[i][1]);
    assert_int_equal(dio_system_timing(test->game, 0)->turns, 2);
    assert_int_equal(dio_system_timing(test->game, 0)->entities, 3);
    assert_null(dio_system_timing(test->game, 1));
}

static void time_is_scaled_and_a_pause_spares_only_drawing(void **state) {
    fixture *test = *state;
    put(test, "ecs/s.yml",
        "[component: {name: drawn, members: [n: int, time: float]}, system: {name: Count, families: [main: [tally: "
        "write]]},"
        "system: {name: Draw, timeline: render, families: [main: [drawn: write]]}]");
    put(test, "main.yml",
        "scene: {a: {tally: {}, drawn: {}}, slow: {time-aware: 0.5, children: {b: {tally: {}, drawn: {}}}},"
        " menu: {tally: {}, independent: true}}");
    START_WITH(test, {.name = "Count", .update = count_up}, {.name = "Draw", .update = count_up});
    step(test, 6);
    assert_true(try_set(test, "game", "time-aware.time-scale", "0"));
    step(test, 6);
    assert_property(test, "main/a", "tally", "{n: 6, time: 0.1}");
    assert_property(test, "main/a", "drawn", "{n: 12, time: 0.1}");
    assert_property(test, "main/slow/b", "tally", "{n: 6, time: 0.05}");
    assert_property(test, "main/menu", "tally", "{n: 12, time: 0.2}");
}

static void slow_down(const dio_run *run, const dio_slice *slice) {
    (void)run;
    for (uint32_t i = 0; i < slice->count; i++)
        ((dio_time_aware *)slice->columns[1])[i].time_scale /= 2;
}

static void a_family_finds_time_aware_on_every_entity(void **state) {
    fixture *test = *state;
    put(test, "ecs/s.yml",
        "[system: {name: Count, families: [main: [tally: write], other: [time-aware: optional]]},"
        "system: {name: Slow, families: [main: [note, time-aware: write, bag: without]]}]");
    put(test, "main.yml",
        "scene: {a: {note: x, tally: {}}, b: {note: x, time-aware: 4}, c: {tally: {}}, d: {note: x, bag: {}}}");
    START_WITH(test, {.name = "Count", .update = count_up}, {.name = "Slow", .update = slow_down});
    step(test, 2);
    assert_property(test, "main/a", "time-aware.time-scale", "0.25");
    assert_property(test, "main/a", "tally.n", "2");
    assert_property(test, "main/b", "time-aware.time-scale", "1");
    assert_false(has(test, "main/c", "time-aware") || has(test, "main/d", "time-aware"));
}

static void move_right(const dio_run *run, const dio_slice *slice) {
    (void)run;
    for (uint32_t i = 0; i < slice->count; i++)
        ((dio_transform *)slice->columns[0])[i].position.x += 1;
}

static void a_program_may_run_the_frames_itself(void **state) {
    fixture *test = *state;
    put(test, "ecs/s.yml",
        "[system: {name: Count, timeline: variable, families: [main: [tally: write]]},"
        "system: {name: Move, method: render, families: [main: [transform: write]]}]");
    put(test, "main.yml", "scene: {a: {tally: {}, position: [0, 0], children: {b: {position: [1, 0]}}}}");
    START_WITH(test, {.name = "Count", .update = count_up}, {.name = "Move", .update = move_right});
    dio_set_own_frames(test->game, true);
    step(test, 3);
    dio_game_run_timeline(test->game, DIO_VARIABLE, 0.25F);
    dio_game_run_timeline(test->game, DIO_VARIABLE, 0.5F);
    dio_game_run_timeline(test->game, DIO_RENDER, 0.5F);
    assert_property(test, "main/a", "tally", "{n: 2, time: 0.75}");
    assert_true(dio_world_matrix(test->world, entity(test, "main/a/b"))->columns[3][0] == 3);
}

static void name_it(dio_game *game, dio_entity made, const void *text) {
    dio_string *note = dio_add(dio_game_world(game), made, dio_schema_component(dio_game_schema(game), "note"));
    if (note)
        dio_string_set(note, text);
}

// Each entity leaves a child that chases a sibling, and ends.
static void breed(const dio_run *run, const dio_slice *slice) {
    fixture *test = run->state;
    dio_run visit = *run;
    for (uint32_t i = 0; i < slice->count; i++) {
        visit.entity = slice->entities[i];
        dio_defer_destroy(&visit, visit.entity);
        dio_entity young = dio_defer_spawn(&visit, "young"), blank = dio_defer_spawn(&visit, NULL);
        dio_defer_set(&visit, young, component(test, "chase"), &blank);
        dio_defer_set(&visit, blank, component(test, "health"), NULL);
        dio_defer_remove(&visit, young, component(test, "bag"));
        dio_defer(&visit, young, name_it, name_of(run, visit.entity), 2);
        assert_true(dio_alive(run->world, visit.entity));
    }
}

static void count_members(const dio_run *run) {
    TRACE(run, "%u ", run->families[0].count);
}

static void changes_wait_for_the_end_of_the_system(void **state) {
    fixture *test = *state;
    put(test, "ecs/s.yml",
        "[system: {name: Breed, access: structure, families: [main: [tally]]},"
        "system: {name: Look, strategy: global, families: [main: [chase]]}]");
    put(test, "young.yml", "bag: {}");
    // Storage has a and c before b.
    put(test, "main.yml", "scene: {a: {tally: {}}, b: {tally: {}, health: {}}, c: {tally: {}}}");
    START_WITH(test, {.name = "Breed", .update = breed}, {.name = "Look", .update_all = count_members});
    step(test, 1);
    assert_trace(test, "3 ");
    assert_false(exists(test, "main/b"));
    assert_property(test, "young@3", "note.text", "b");
    assert_property(test, "young@3", "owner", "main");
    assert_false(has(test, "young@3", "bag"));
    dio_entity target = *(const dio_entity *)dio_get(test->world, entity(test, "young@3"), component(test, "chase"));
    assert_int_equal(((const health *)dio_get(test->world, target, component(test, "health")))->hp, 10);
    assert_null(dio_world_verify(test->world));
    assert_string_equal(dio_text_string(&test->log), "");
}

static void undeclared_changes_and_missing_blueprints_are_logged(void **state) {
    fixture *test = *state;
    put(test, "ecs/s.yml",
        "[system: {name: Breed, families: [main: [tally]]}, system: {name: Look, families: [main: [chase]]}]");
    put(test, "main.yml", "scene: {a: {tally: {}}}");
    START_WITH(test, {.name = "Breed", .update = breed}, {.name = "Look"});
    step(test, 1);
    assert_contains(test->log.bytes, "access: [structure]");
    assert_contains(test->log.bytes, "'young'");
}

static void note_message(const dio_run *run, uint32_t message, const dio_slice *slice) {
    const void *data = dio_any_value(run->event->data);
    TRACE(run, "%s:%s%d>%s ", run->system->declared.name, run->event->type,
          run->system->messages[message].message ? *(const int32_t *)data : 0,
          name_of(run, slice ? slice->entities[0] : 0));
}

static void send_once(const dio_run *run) {
    fixture *test = run->state;
    if (dio_game_tick(test->game))
        return;
    dio_run_send(run, 0, entity(test, "main/a"), &(int32_t){1});
    dio_run_send(run, 1, 0, NULL);
    dio_run_send(run, 0, 0, &(int32_t){2});
    dio_run_send(run, 0, entity(test, "main/c"), &(int32_t){3});
    dio_run_send(run, 0, DIO_EVERYONE, &(int32_t){4});
}

static const char messages[] = "- message: {name: hit, members: [n: int]}\n"
                               "- systemMessage: {name: stop, members: [n: {type: int, defaultValue: 9}]}\n"
                               "- system: {name: Early, families: [main: [tally]], messages: [hit: receive]}\n"
                               "- system: {name: Send, messages: [hit: send], systemMessages: [stop: send]}\n"
                               "- system: {name: Late, families: [main: [tally], ill: [health]], messages: [hit: "
                               "receive ill, action: receive], systemMessages: [stop: receive]}\n"
                               "- system: {name: Frame, timeline: variable, systemMessages: [stop: receive]}\n";

static void start_messages(fixture *test) {
    put(test, "ecs/s.yml", messages);
    put(test, "main.yml",
        "scene: {a: {tally: {}, health: {}, triggers: [{on: hit, do: [increase: {tally.n: 1}]}]}, b: {tally: {}}, c: "
        "{health: {}}}");
    test->desc.threads = 1;
    START_WITH(test, {.name = "Early", .receive = note_message}, {.name = "Send", .update_all = send_once},
               {.name = "Late", .receive = note_message}, {.name = "Frame", .receive = note_message});
    dio_set_own_frames(test->game, true);
}

static void each_receiver_gets_each_message_once(void **state) {
    fixture *test = *state;
    start_messages(test);
    step(test, 1);
    assert_trace(test, "Late:hit1>a Late:stop9>- Late:hit3>c Late:hit4>a Late:hit4>c ");
    assert_property(test, "main/a", "tally.n", "0");
    step(test, 1);
    assert_trace(test, "Early:hit1>a Early:hit4>a Early:hit4>b ");
    step(test, 3);
    assert_property(test, "main/a", "tally.n", "2");
    dio_game_run_timeline(test->game, DIO_VARIABLE, 0.1F);
    dio_game_run_timeline(test->game, DIO_VARIABLE, 0.1F);
    assert_trace(test, "Frame:stop9>- ");

    assert_true(try_send(test, "hit", "{n: 5}", "main/b"));
    assert_true(try_send(test, "stop", "{n: 6}", NULL));
    assert_true(try_send(test, "action", "{action: jump}", "main/a"));
    assert_false(try_send(test, "stop", "{n: many}", NULL));
    step(test, 2);
    assert_trace(test, "Early:hit5>b Late:stop6>- Late:action0>a ");
}

static void send_namesakes(const dio_run *run) {
    fixture *test = run->state;
    for (uint32_t i = 0; i < 2 && !dio_game_tick(test->game); i++)
        dio_run_send(run, i, entity(test, "main/a"), &(int32_t){(int32_t)i + 1});
}

static void waiting_messages_outlast_a_save_and_a_reload(void **state) {
    fixture *test = *state;
    put(test, "ecs/s.yml",
        "- message: {name: hit, members: [n: int]}\n- systemMessage: {name: hit, members: [m: int]}\n"
        "- system: {name: Send, messages: [hit: send], systemMessages: [hit: send]}\n"
        "- system: {name: Frame, timeline: variable, families: [main: [tally]], messages: [hit: receive], "
        "systemMessages: [hit: receive]}\n");
    put(test, "main.yml", "scene: {a: {tally: {}}}");
    START_WITH(test, {.name = "Send", .update_all = send_namesakes}, {.name = "Frame", .receive = note_message});
    dio_set_own_frames(test->game, true);
    step(test, 1);
    dio_text save = {0};
    assert_true(dio_save_bytes(test->game, NULL, &save, &test->diagnostics));
    assert_true(dio_load_bytes(test->game, save.bytes, save.length, "save", &test->diagnostics));
    dio_text_free(&save);
    put(test, "ecs/more.yml", "component: {name: more}");
    assert_true(dio_reload(test->game, &test->diagnostics));
    step(test, 2);
    assert_trace(test, "");
    dio_game_run_timeline(test->game, DIO_VARIABLE, 0.1F);
    assert_trace(test, "Frame:hit1>a Frame:hit2>- ");

    put(test, "ecs/test.yml", "component: {name: tally, members: [n: double]}");
    assert_false(dio_reload(test->game, &test->diagnostics));
    assert_fault(test, DIO_STALE_CODE, "component 'tally'");
}

static void an_inbox_that_is_never_opened_has_a_limit(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {scenes: [source: main.yml], limits: {deliveries: 8}}");
    start_messages(test);
    for (int i = 0; i < 12; i++) {
        assert_true(try_send(test, "stop", "{}", NULL));
        step(test, 1);
    }
    assert_contains(test->log.bytes, "8 messages are waiting for system 'Frame'");
}

static void use_service(const dio_run *run) {
    ++*(int *)run->services[0];
    dio_run_send(run, 0, DIO_EVERYONE, NULL);
}

static void a_game_starts_only_when_its_systems_have_code_and_services(void **state) {
    fixture *test = *state;
    put(test, "ecs/s.yml", "service: {name: Clock}\n---\nsystem: {name: Tick, services: [clock]}");
    assert_true(check(test));
    assert_fault(test, DIO_NO_CODE_YET, "ecs/s.yml:3:16: warning: system 'Tick' has no code");
    load_with_code(test, NULL, 0);
    assert_false(dio_game_start(test->game, NULL, &test->diagnostics));
    assert_fault(test, DIO_NO_CODE, "error: system 'Tick' has no code");

    dio_system_code code = {.name = "Tikc", .update_all = use_service};
    assert_false(dio_implement_system(test->game, &code, NULL, &test->diagnostics));
    assert_fault(test, DIO_UNKNOWN_NAME, "did you mean 'Tick'");
    assert_false(dio_implement_system(test->game, &(dio_system_code){.name = "Tick", .update = count_up}, NULL,
                                      &test->diagnostics));
    assert_fault(test, DIO_REFUSED, "is global");
    code.name = "Tick";
    assert_true(dio_implement_system(test->game, &code, NULL, &test->diagnostics));
    assert_false(dio_implement_system(test->game, &code, NULL, &test->diagnostics));
    assert_fault(test, DIO_DUPLICATE, "has code already");

    load_with_code(test, &code, 1);
    assert_false(dio_game_start(test->game, NULL, &test->diagnostics));
    assert_fault(test, DIO_NO_CODE, "nothing provides the service 'Clock'");
    int ticks = 0;
    dio_provide_service(test->game, "Clock", &ticks);
    assert_true(dio_game_start(test->game, NULL, &test->diagnostics));
    step(test, 3);
    assert_int_equal(ticks, 3);
    assert_contains(test->log.bytes, "does not declare with 'send'");
}

static void games_in_one_process_are_independent(void **state) {
    fixture *test = *state;
    start_messages(test);
    dio_game *first = test->game;
    test->game = NULL;
    start_messages(test);
    step(test, 2);
    dio_text_truncate(&test->output, 0);
    dio_game_destroy(test->game);
    test->game = first;
    step(test, 1);
    assert_trace(test, "Late:hit1>a Late:stop9>- Late:hit3>c Late:hit4>a Late:hit4>c ");
}

static void attached(void *state, dio_entity entity, const void *value) {
    (void)entity;
    dio_text_format(state, "+%d ", ((const health *)value)->hp);
}

static void detached(void *state, dio_entity entity, const void *value) {
    (void)entity;
    dio_text_format(state, "-%d ", ((const health *)value)->hp);
}

static void hooks_hear_a_component_come_and_go(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {a: {health: 3}}");
    load_with_code(test, NULL, 0);
    const dio_component *lives = component(test, "health");
    dio_hook_component(test->game, lives, attached, detached, &test->output);
    assert_true(dio_game_start(test->game, NULL, &test->diagnostics));
    assert_trace(test, "+3 ");
    dio_destroy(test->world, entity(test, "main/a"));
    dio_add(test->world, entity(test, "main"), lives);
    dio_remove(test->world, entity(test, "main"), lives);
    dio_game_settle(test->game);
    assert_trace(test, "-3 +10 -10 ");
}

static bool finish_at_once(void *state, dio_entity entity, const void *arguments, dio_map *memory, float dt) {
    (void)state, (void)entity, (void)arguments, (void)memory, (void)dt;
    return true;
}

static void a_step_takes_its_code_once(void **state) {
    fixture *test = *state;
    put(test, "ecs/s.yml", "step: {name: hop}");
    load_with_code(test, NULL, 0);
    assert_true(dio_implement_step(test->game, "hop", finish_at_once, NULL, &test->diagnostics));
    assert_false(dio_implement_step(test->game, "hop", finish_at_once, NULL, &test->diagnostics));
    assert_fault(test, DIO_DUPLICATE, "step 'hop' has code already");
    assert_false(dio_implement_step(test->game, "skip", finish_at_once, NULL, &test->diagnostics));
    assert_fault(test, DIO_UNKNOWN_NAME, "'skip'");
}

static void timings_are_logged_when_profiling(void **state) {
    fixture *test = *state;
    put(test, "config.yml", "telemetry: {profiling: Yes}");
    put(test, "ecs/s.yml", "system: {name: Idle}");
    START_WITH(test, {.name = "Idle"});
    step(test, 4);
    dio_game_destroy(test->game);
    test->game = NULL;
    assert_contains(test->log.bytes, "system 'Idle': 4 turns");
}

static void send_and_set_defaults(const dio_run *run, const dio_slice *slice) {
    const dio_component *aim = component(run->state, "aim");
    dio_run visit = *run;
    visit.entity = slice->entities[0];
    dio_run_send(&visit, 0, visit.entity, NULL);
    dio_defer_set(&visit, visit.entity, aim, aim->value.defaults);
}

static void a_default_of_self_is_the_entity_however_it_is_added(void **state) {
    fixture *test = *state;
    put(test, "ecs/s.yml",
        "- type: {name: Aim, members: [at: {type: entity, defaultValue: self}, n: int]}\n"
        "- component: {name: aim, implicit: true, type: Aim}\n"
        "- component: {name: aims, members: [spare: optional<Aim>]}\n"
        "- component: {name: gun, componentDependencies: [aim]}\n"
        "- message: {name: seen, members: [by: {type: entity, defaultValue: self}]}\n"
        "- system: {name: S, families: [main: [tally]], messages: [seen: send]}");
    put(test, "main.yml",
        "scene:\n a: {aims: {}}\n b: {}\n c: {gun: }\n d: {threads: [call: add.lua#add]}\n"
        " e: {tally: {}, chase: {}, triggers: {seen: [set: {chase.target: = event.by}]}}");
    put(test, "add.lua", "function add() game.find('main/d'):add('aim') end");
    START_WITH(test, {.name = "S", .update = send_and_set_defaults});
    assert_property(test, "main/a", "aim.at", "main/a");
    assert_true(try_set(test, "main/a", "aim.n", "1"));
    assert_true(try_set(test, "main/a", "aims.spare.n", "1"));
    assert_property(test, "main/a", "aims", "{spare: {at: main/a}}");
    assert_true(try_set(test, "main/b", "gun", "{}"));
    step(test, 2);
    static const char *const ids[] = {"main/a", "main/b", "main/c", "main/d", "main/e"};
    for (size_t i = 0; i < DIO_COUNT(ids); i++) {
        assert_true(has(test, ids[i], "aim"));
        assert_property(test, ids[i], "aim.at", ids[i]);
    }
    assert_property(test, "main/e", "chase.target", "main/e");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_family_has_what_its_terms_say),
        GAME_TEST(time_is_scaled_and_a_pause_spares_only_drawing),
        GAME_TEST(a_family_finds_time_aware_on_every_entity),
        GAME_TEST(a_program_may_run_the_frames_itself),
        GAME_TEST(changes_wait_for_the_end_of_the_system),
        GAME_TEST(undeclared_changes_and_missing_blueprints_are_logged),
        GAME_TEST(each_receiver_gets_each_message_once),
        GAME_TEST(waiting_messages_outlast_a_save_and_a_reload),
        GAME_TEST(an_inbox_that_is_never_opened_has_a_limit),
        GAME_TEST(a_game_starts_only_when_its_systems_have_code_and_services),
        GAME_TEST(games_in_one_process_are_independent),
        GAME_TEST(hooks_hear_a_component_come_and_go),
        GAME_TEST(a_step_takes_its_code_once),
        GAME_TEST(timings_are_logged_when_profiling),
        GAME_TEST(a_default_of_self_is_the_entity_however_it_is_added),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
