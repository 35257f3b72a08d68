// Systems in Lua.
#include "fixture.h"

#include <diorama/saves.h>
#include <diorama/spawn.h>
#include <diorama/systems.h>

#include <string.h>

static void put_system(fixture *test, const char *keys, const char *script) {
    put(test, "ecs/s.yml", dio_arena_format(&test->arena, "system: {name: S, source: s.lua, %s}", keys));
    put(test, "s.lua", script);
}

static void assert_quiet(const fixture *test) {
    assert_string_equal(dio_text_string(&test->log), "");
}

static void entities_are_visited_in_order_on_their_own_time(void **state) {
    fixture *test = *state;
    put_system(
        test, "families: [main: [tally: write, health: optional, bag: without]]",
        "function update(entity, dt)\n local vars = game.root().vars\n vars.seen = (vars.seen or '') .. entity.name\n"
        " entity.tally.n = entity.health and entity.health.hp or 1\n entity.tally.time = dt * 60\nend");
    put(test, "main.yml",
        "scene: {a: {tally: {}}, b: {tally: {}, health: {}, time-aware: 2}, c: {tally: {}},"
        " d: {tally: {}, bag: {}}, e: {tally: {}, time-aware: 0}}");
    assert_clean(test);
    start(test);
    step(test, 1);
    assert_property(test, "game", "vars.seen", "abc");
    assert_property(test, "main/a", "tally", "{n: 1, time: 1}");
    assert_property(test, "main/b", "tally", "{n: 10, time: 2}");
    assert_quiet(test);
}

static void read_is_enforced_in_every_way(void **state) {
    static const char *const writes[] = {
        "e.health.hp = 1",  "e.health = {hp = 1}", "e:set('health.hp', 1)",  "e.health = nil",
        "e.position.x = 1", "e.position = {1, 1}", "e.world_position = {1}", "table.insert(e.bag.items, 'x')"};
    fixture *test = *state;
    put(test, "main.yml", "scene: {a: {health: {}, bag: {}, position: [0, 0]}}");
    for (size_t i = 0; i < DIO_COUNT(writes); i++) {
        put_system(test, "families: [main: [health: read, transform, bag]]",
                   dio_arena_format(&test->arena, "function update(e)\n%s\nend", writes[i]));
        start(test);
        uint64_t before = dio_hash(test->game);
        dio_text_truncate(&test->log, 0);
        step(test, 1);
        assert_contains(dio_text_string(&test->log), "s.lua:2:");
        assert_contains(test->log.bytes, "declared as read");
        assert_true(dio_hash(test->game) == before);
    }
}

static void structure_changes_when_the_system_ends(void **state) {
    fixture *test = *state;
    put_system(test, "families: [main: [tally: write]]",
               "function update(e)\n"
               " if e.name == 'a' then game.find('main/b'):destroy() end\n"
               " e.note = {text = 'new'}; e.health = nil; e:add('chase', {target = e}); e.position = {3, 4}\n"
               " e.bag = nil; e.bag = {items = {'again'}}\n"
               " assert(not e.note and e.health and not e.chase and not e.transform)\n"
               " local young = game.spawn('young'); young.note = {text = e.name}; young.tally.n = 5\n"
               "end");
    put(test, "young.yml", "tally: {}");
    put(test, "main.yml", "scene: {a: {tally: {}, health: {}, bag: {}}, b: {tally: {}, health: {}}}");
    start(test);
    step(test, 1);
    assert_quiet(test);
    assert_false(exists(test, "main/b") || has(test, "main/a", "health") || exists(test, "young@3"));
    assert_property(test, "main/a", "note.text", "new");
    assert_property(test, "main/a", "chase.target", "main/a");
    assert_property(test, "main/a", "position", "[3, 4, 0]");
    assert_property(test, "main/a", "bag.items", "[again]");
    assert_property(test, "young@2", "note.text", "b");
    assert_property(test, "young@2", "tally.n", "5");
}

static void a_global_system_gets_families_services_and_messages(void **state) {
    fixture *test = *state;
    put(test, "ecs/s.yml",
        "- message: {name: BigHit, members: [amount: int]}\n- systemMessage: {name: done}\n"
        "- service: {name: the-rules, source: rules.lua}\n"
        "- system: {name: Attack, source: s.lua#attack, strategy: global, services: [the-rules],\n"
        "           families: [foes: [health], big-guns: [tally]], messages: [BigHit: send]}\n"
        "- system: {name: Hurt, source: s.lua, families: [main: [health: write]],\n"
        "           messages: [BigHit: receive], systemMessages: [done: receive]}\n");
    put(test, "rules.lua", "return {damage = function(guns) return #guns * 2 end}");
    put(test, "s.lua",
        "function attack(families, dt, services)\n"
        " families.foes[1]:send('big-hit', {amount = services.the_rules.damage(families.big_guns)})\n "
        "game.send('done')\nend\n"
        "function on_big_hit(event, entity) entity.health.hp = entity.health.hp - event.amount end\n"
        "function onDone(event, entity, families) assert(not entity); families.main[2].health.max = game.tick() end\n");
    put(test, "main.yml", "scene: {a: {health: {}, tally: {}}, b: {health: {}, tally: {}}}");
    assert_clean(test);
    start(test);
    step(test, 2);
    assert_quiet(test);
    assert_property(test, "main/a", "health.hp", "2");
    assert_property(test, "main/b", "health", "{hp: 10, max: 1}");
}

static void system_messages_are_answered(void **state) {
    fixture *test = *state;
    put(test, "ecs/s.yml",
        "- systemMessage: {name: Double, members: [of: int], returnType: int, destination: host}\n"
        "- systemMessage: {name: Far, returnType: void, destination: remoteClients}\n"
        "- system: {name: Answer, source: s.lua, systemMessages: [Double: receive, Far: receive]}\n"
        "- system: {name: Listen, source: s.lua, families: [main: [health: write]], messages: [DoubleReply: "
        "receive]}\n");
    put(test, "s.lua",
        "function on_double(event) return event.of * 2 end\n"
        "function on_far() error('it has no peers') end\n"
        "function on_double_reply(event, entity) entity.health.hp = event.value end\n");
    put(test, "main.yml",
        "scene: {a: {health: {}, threads: [send: far, send: {type: double, of: 21}]}, b: {health: {}}}");
    assert_clean(test);
    start(test);
    step(test, 1);
    assert_quiet(test);
    assert_property(test, "main/a", "health.hp", "42");
    assert_property(test, "main/b", "health.hp", "10");
}

static void system_messages_are_checked(void **state) {
    fixture *test = *state;
    put(test, "ecs/s.yml",
        "- systemMessage: {name: Ask, multicast: false, destination: hots, returnType: itn}\n"
        "- system: {name: One, systemMessages: [Ask: receive]}\n"
        "- system: {name: Two, systemMessages: [Ask: receive]}\n");
    assert_false(check(test));
    assert_fault(test, DIO_REFUSED, "both 'One' and 'Two' receive it");
    assert_fault(test, DIO_WRONG_TYPE, "did you mean 'host'");
    assert_fault(test, DIO_UNKNOWN_TYPE, "itn");
}

static void check_finds_what_is_missing(void **state) {
    fixture *test = *state;
    put(test, "ecs/m.yml", "message: {name: hit}");
    put_system(test, "families: [main: [tally]]", "function updat() end");
    assert_false(check(test));
    assert_fault(test, DIO_UNKNOWN_NAME, "did you mean 'updat'");
    put_system(test, "messages: [hit: receive]", "function update() end");
    assert_false(check(test));
    assert_fault(test, DIO_UNKNOWN_NAME, "no global function 'on_hit'");
    put(test, "ecs/s.yml", "system: {name: S, source: absent.lua}");
    assert_false(check(test));
    assert_fault(test, DIO_MISSING_FILE, "ecs/s.yml:1:27");
}

static void an_error_spares_other_entities_and_an_endless_system_is_turned_off(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {scenes: [source: main.yml], limits: {script-time: 200ms}}");
    put_system(
        test, "families: [main: [tally: write]]",
        "function update(e)\n assert(e.name ~= 'a')\n e.tally.n = e.tally.n + 1\n while e.tally.n == 2 do end\nend");
    put(test, "main.yml", "scene: {a: {tally: {}}, b: {tally: {}}, c: {tally: {}}}");
    start(test);
    step(test, 4);
    assert_contains(test->log.bytes, "running for 'main/a'");
    assert_contains(test->log.bytes, "system 'S' is off until the next reload");
    assert_property(test, "main/b", "tally.n", "2");
    assert_property(test, "main/c", "tally.n", "1");
    put(test, "s.lua", "function update(e) e.tally.n = 50 end");
    assert_true(dio_reload(test->game, &test->diagnostics));
    step(test, 1);
    assert_property(test, "main/c", "tally.n", "50");
}

// A call with `...` never takes the shortcut.
static uint64_t outcome(fixture *test, const char *body, bool shortcut, const char **log) {
    put_system(test, "families: [main: [mix: write, transform: write, health: optional]]",
               dio_arena_format(&test->arena,
                                "SPEED = 3; local count, tuning, sqrt = 0, {drag = {air = 0.1}}, math.sqrt\n"
                                "function update(e, dt%s) local m = e.mix\n%s\nend",
                                shortcut ? "" : ", ...", body));
    dio_text_truncate(&test->log, 0);
    start(test);
    uint64_t seed = 1;
    dio_entity made[48];
    assert_true(dio_spawn_many(dio_find_factory(test->game, "unit", NULL, &test->diagnostics), 0, DIO_COUNT(made), made,
                               &test->diagnostics));
    for (size_t i = 0; i < DIO_COUNT(made); i++) {
        const char *mix =
            dio_arena_format(&test->arena, "{i: %d, f: %.2f, u: %u, b: %s}", (int)random_below(&seed, 9) - 4,
                             random_below(&seed, 17) / 4.0 - 2, random_below(&seed, 4), i % 2 ? "yes" : "no");
        assert_true(dio_set_property(test->game, made[i], "mix", yaml(test, mix), false, &test->diagnostics));
        assert_true(dio_set_property(test->game, made[i], "mix.e",
                                     (dio_node[]){dio_make_entity(&test->arena, i % 5 ? made[i / 2] : 0)}, false,
                                     &test->diagnostics));
        if (i % 3)
            dio_add(test->world, made[i], component(test, "health"));
    }
    step(test, 2);
    *log = dio_arena_format(&test->arena, "%s", dio_text_string(&test->log));
    return dio_hash(test->game);
}

static void the_shortcut_does_just_what_lua_does(void **state) {
    static const char *const bodies[] = {
        "local p = e.position; p.x = p.x + m.f * dt; e.transform.position.y = p.x / 3 - m.i; m.f = 0.1; m.d = m.f",
        "m.l = m.i * 0x7000000000000001 + 5 - m.u; m.d = m.i // 3 + m.i % 3 + m.f % -1.5 + m.f // 0.7 + 2 ^ m.i - -m.f",
        "m.f = 1; m.i = m.u // m.i + m.u % m.i; m.d = 1 / -m.u",
        "m.i = m.i - 1; m.u = m.i * 100; m.l = m.f; m.d = 1 / m.f; m.f = 1e39 * m.u",
        "m.b = m.f < m.i or m.i >= 2 and not m.b; m.l = (m.f == m.i and 1 or m.i ~= -1 and 2) or m.f > 1.0 and 3 or "
        "m.f <= -1 and 4 or 5",
        "m.l = 0x20000000000001; m.b = m.l == 2.0 ^ 53 or m.l <= 2.0 ^ 53; m.d = m.b == false and 1.5 or -0.0",
        "if m.e and m.e ~= e then m.e.mix.i = m.e.mix.i + 1 elseif m.e == nil then m.u = 9 else return end; m.f = m.i",
        "m.i = e.health and e.health.hp or e.time_aware.time_scale; if m.b then e.health.hp = 0 end",
        "m.d = sqrt(math.max(m.f, math.abs(m.i), 0.5)) * SPEED * tuning.drag.air + math.pi; m.i = math.floor(m.f) + "
        "math.fmod(7, m.i)",
        "m.i = count; if m.u == 0 then count = count + 1; tuning.drag = {air = count} end; m.f = tuning.drag.air",
        "m.i = m.i + 1; if m.u == 1 then m.b = 1 elseif m.u == 2 then m.f = true elseif m.u == 3 then m.nothing = 1 "
        "end",
        "while m.i < 3 do m.i = m.i + 2 end; local a, b; m.b = a == b; m.f = math.random(); m.d = '3' + m.i",
        "m.v = m.v + e.scale * 0 - 2 * m.v / 3; e.position = e.position + m.v * m.f; e.transform.scale = e.scale * "
        "m.v; e.level = m.i",
        "e.heading = m.v / m.f; m.v = e.heading * e.heading; if m.u == 0 then m.v = e.scale elseif m.u == 1 then "
        "e.scale = m.v end",
        "local was = e.position; e.position = was + e.scale; m.f = was.x; m.v = m.u == 0 and m.v + 1 or m.u == 1 and "
        "-m.v or 1 / m.v",
        "if m.u == 0 then m.e.level = nil else e.level = m.i; e.heading = m.b and m.v or m.f end",
        "m.i = 7; if m.b then e.position = e.position + e.scale * m.f end; m.b = e.position == e.scale",
    };
    fixture *test = *state;
    put(test, "ecs/mix.yml",
        "component: {name: mix, members: [i: int, f: float, d: double, u: uint8, l: int64, b: bool, e: entity, v: "
        "{type: vec2, defaultValue: [1, -2]}]}\n---\ncomponent: {name: level, type: int}\n---\ncomponent: {name: "
        "heading, type: vec2}");
    put(test, "unit.yml", "{mix: {}, transform: {}, level: 1, heading: [0, 1]}");
    const char *log, *expected_log;
    uint64_t untouched = outcome(test, "", true, &log);
    for (size_t i = 0; i < DIO_COUNT(bodies); i++) {
        uint64_t expected = outcome(test, bodies[i], false, &expected_log);
        if (outcome(test, bodies[i], true, &log) != expected || expected == untouched)
            fail_msg("%s\n%s", bodies[i], log);
        assert_string_equal(log, expected_log);
    }
}

static void assert_storm_ends(fixture *test, const char *kind, const char *timeline, bool own_frames) {
    put(test, "ecs/echo.yml", dio_arena_format(&test->arena, "%s: {name: echo}", kind));
    put_system(test,
               dio_arena_format(&test->arena,
                                "timeline: %s, families: [main: [tally: write]], %ss: [echo: send receive]", timeline,
                                kind),
               "function on_echo() local a = game.find('main/a')\n"
               " a.tally.n = a.tally.n + 1; game.send('echo'); game.send('echo') end");
    start(test);
    dio_set_own_frames(test->game, own_frames);
    for (int storm = 1; storm <= 2; storm++) {
        assert_true(try_send(test, "echo", "{}", NULL));
        for (int i = 0; i < 9; i++) {
            step(test, 1);
            if (own_frames)
                dio_game_run_timeline(test->game, DIO_VARIABLE, 0.01F);
        }
        // The sixth turn takes 32, and is the first to send more than 50.
        assert_property(test, "main/a", "tally.n", storm == 1 ? "63" : "126");
    }
    assert_contains(dio_text_string(&test->log), "that are waiting are dropped");
    dio_text_truncate(&test->log, 0);
}

static void messages_that_breed_die_out_on_any_timeline(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {scenes: [main], limits: {deliveries: 50}}");
    put(test, "main.yml", "scene: {a: {tally: {}}}");
    static const char *const kinds[] = {"message", "systemMessage"};
    for (size_t i = 0; i < DIO_COUNT(kinds); i++) {
        assert_storm_ends(test, kinds[i], "fixed", false);
        assert_storm_ends(test, kinds[i], "variable", false);
        assert_storm_ends(test, kinds[i], "variable", true);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(entities_are_visited_in_order_on_their_own_time),
        GAME_TEST(read_is_enforced_in_every_way),
        GAME_TEST(structure_changes_when_the_system_ends),
        GAME_TEST(a_global_system_gets_families_services_and_messages),
        GAME_TEST(system_messages_are_answered),
        GAME_TEST(system_messages_are_checked),
        GAME_TEST(check_finds_what_is_missing),
        GAME_TEST(an_error_spares_other_entities_and_an_endless_system_is_turned_off),
        GAME_TEST(the_shortcut_does_just_what_lua_does),
        GAME_TEST(messages_that_breed_die_out_on_any_timeline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
