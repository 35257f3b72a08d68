// `diorama test`, `diorama annotations`, and that the manual and the annotations have all of the API.
#include "fixture.h"

#include <diorama/lua.h>

#include <string.h>

static void failures_say_where_and_why(void **state) {
    fixture *test = *state;
    put(test, "config.yml", "telemetry: {logging: No}");
    put(test, "main.yml", "scene: {a: {health: {}, bag: {items: [map]}, behavior: {source: a.lua, on: {poke: poke}}}}");
    put(test, "a.lua", "function poke() error('ouch') end");
    put(test, "tests/broken.lua", "test('one', print)\ntest('one', print)");
    put(test, "tests/deep/a.lua",
        "local function a() return game.find('main/a') end\n"
        "test('changes', function() a().health.hp = 1 print('quiet') end)\n"
        "test('afresh', function() expect(a().health.hp, 10) end)\n"
        "test('number', function() expect(a().health.hp, 11) end)\n"
        "test('part', function() expect({a().health}, {{max = 10.5}}) end)\n"
        "test('list', function() expect(a().bag.items, {}) end)\n"
        "test('length', function() expect(a().bag.items, {'map', 'key'}) end)\n"
        "test('vector', function() expect(vec(1, 2), vec(1, 2.1), 0.05) end)\n"
        "test('absent', function() expect(a().chase, {target = a()}) end)\n"
        "test('logged', function() a():send('poke') step() end)\n"
        "test('excused', function() a():send('poke') step() expect_log('ouch') end)\n"
        "test('silent', function() expect_log('ouch') end)\n"
        "test('no error', function() expect_error(print) end)\n"
        "test('other error', function() expect_error(error, 'words') end)\n"
        "test('never', function() wait_until(function() end, 0.1) end)\n"
        "test('long', function() wait(3601) end)\n"
        "test('lost', {scene = 'mian'}, print)\n");
    static const char *const expected[] = {
        "FAIL  tests/broken.lua\n      tests/broken.lua:2:1: error: this file has a test named 'one' already",
        "ok    tests/deep/a.lua: changes\nok    tests/deep/a.lua: afresh\nFAIL  tests/deep/a.lua: number\n",
        "a.lua:4:1: error: expected 11, but got 10\n",
        "a.lua:5:1: error: at [1].max: expected 10.5, but got 10\n",
        "expected {}, but got {\"map\"}\n",
        "expected {\"map\", \"key\"}, but got {\"map\"}\n",
        "at y: expected 2.1, but got 2\n",
        "expected {target = main/a}, but got nil\n",
        "FAIL  tests/deep/a.lua: logged\n      a.lua:1:1: error: ouch",
        "ok    tests/deep/a.lua: excused",
        "to have logged 'ouch'",
        "but there was none",
        "an error with 'words'",
        "not true after 0.1 s",
        "an hour",
        "did you mean 'main'",
        "3 passed, 14 failed\n"};
    assert_int_equal(run_diorama(test, NULL, "test"), 1);
    for (size_t i = 0; i < DIO_COUNT(expected); i++)
        assert_contains(dio_text_string(&test->output), expected[i]);
}

static void tests_lie_beside_the_data_or_in_it(void **state) {
    fixture *test = *state;
    put(test, "data/game.yml", "game: {}");
    assert_int_equal(run_diorama(test, NULL, "test"), 0);
    assert_contains(test->output.bytes, "no tests");
    put(test, "tests/outer.lua", "test('a', function() require('tools').twice() print('tick', game.tick()) end)");
    put(test, "tests/tools.lua", "function twice() step(2) end");
    put(test, "data/tests/inner.lua", "test('b', print)");
    assert_int_equal(run_diorama(test, NULL, "test"), 0);
    assert_string_equal(test->output.bytes,
                        "ok    tests/outer.lua: a\nok    data/tests/inner.lua: b\n2 passed, 0 failed\n");
    assert_int_equal(run_diorama(test, NULL, "test", "--only", "outer.lua: a", "--verbose"), 0);
    assert_string_equal(test->output.bytes, "ok    tests/outer.lua: a\n      tick 2\n1 passed, 0 failed\n");
    assert_int_equal(run_diorama(test, NULL, "test", "--only", "nothing"), 1);
    put(test, "data/game.yml", "game: {nmae: x}");
    assert_int_equal(run_diorama(test, NULL, "test"), 1);
    assert_contains(test->errors.bytes, "game.yml:1:");
}

static void annotations_follow_the_declarations(void **state) {
    fixture *test = *state;
    put(test, "ecs/spaced.yml", "component: {name: magic::HitPoints, members: [left: int]}");
    put(test, "ecs/more.yml",
        "type: {name: Mood, values: [calm, very-angry]}\n---\n"
        "component: {name: sprite, description: \"Two\\n---@class Lines\", members: [moods: list<Mood>, top-speed: "
        "optional<float>]}\n---\n"
        "message: {name: took-hit, members: [by: entity]}\n");
    put(test, "main.yml", "scene: [");
    assert_int_equal(run_diorama(test, NULL, "annotations", "--out", "types"), 0);
    assert_string_equal(contents(test, "types/diorama-api.d.lua"), dio_lua_api_annotations());
    static const char *const expected[] = {"---@alias Type.Mood\n---| \"calm\"\n---| \"very-angry\"\n",
                                           "---@field moods (Type.Mood)[]\n---@field top_speed (number)?\n",
                                           "---@field sprite Component.sprite # Two ---@class Lines\n",
                                           "---@field [\"std.sprite\"] Component.std.sprite",
                                           "---@class Event.took_hit.fields: BareEvent\n---@field by Entity?\n",
                                           "---@field magic_hit_points Component.magic_HitPoints\n",
                                           "---@field position Vector"};
    for (size_t i = 0; i < DIO_COUNT(expected); i++)
        assert_contains(contents(test, "types/diorama-game.d.lua"), expected[i]);
}

// What a test can reach is walked, so a function that is added and not described fails here.
static void every_function_is_described(void **state) {
    fixture *test = *state;
    put(test, "tests/list.lua",
        "test('list', function()\n"
        "  local standard = ' _G _VERSION assert coroutine error getmetatable ipairs math next pairs pcall print '\n"
        "    .. 'rawequal rawget rawlen rawset require select setmetatable string table tonumber tostring type utf8 "
        "xpcall '\n"
        "  print('=Event:emit')\n"
        "  for name, value in pairs(_G) do\n"
        "    for inner in pairs(not standard:find(' ' .. name .. ' ') and (type(value) == 'table' and value or {1}) or "
        "{}) do\n"
        "      print('=' .. name .. (inner == 1 and '' or (name:find('^%u') and ':' or '.') .. inner))\n"
        "    end\n"
        "  end\n"
        "end)");
    assert_int_equal(run_diorama(test, NULL, "test", "--verbose"), 0);
    dio_text manual = {0};
    assert_true(dio_read_file(DIORAMA_SOURCE "/docs/lua.md", &manual, &test->diagnostics));
    assert_true(dio_read_file(DIORAMA_SOURCE "/docs/testing.md", &manual, &test->diagnostics));
    int count = 0;
    for (const char *at = test->output.bytes; (at = strchr(at, '=')); at++, count++) {
        char *name = dio_arena_string(&test->arena, at + 1, strcspn(at + 1, "\n"));
        const char *annotation =
            dio_arena_format(&test->arena, "function %s%s(", dio_starts_with(name, "Event:") ? "Bare" : "", name);
        if (!strstr(dio_lua_api_annotations(), annotation))
            fail_msg("modules/script/api lacks %s", name);
        name[0] |= 0x20;
        if (!strstr(manual.bytes, dio_arena_format(&test->arena, "`%s(", name)))
            fail_msg("the manual lacks %s", name);
    }
    assert_true(count > 70);
    dio_text_free(&manual);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(failures_say_where_and_why), GAME_TEST(tests_lie_beside_the_data_or_in_it),
        GAME_TEST(annotations_follow_the_declarations), GAME_TEST(every_function_is_described)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
