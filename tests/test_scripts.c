// Faulty scripts: what `check` finds, what an error shows, and the limits. The API itself is tested in tests/lua.
#include "fixture.h"

#include <diorama/saves.h>

#include <string.h>

// `bad` runs the body when it is poked, and `good` only counts.
static void poke(fixture *test, const char *body) {
    put(test, "main.yml",
        "scene:\n"
        "  bad: {health: {}, bag: {}, behaviors: {wild: {source: bad.lua, on: {poke: poke}},\n"
        "                                         tame: {source: bad.lua, on: {poke: count}}}}\n"
        "  good: {behavior: {source: bad.lua, on: {poke: count}}}\n");
    put(test, "bad.lua",
        dio_arena_format(&test->arena,
                         "local function spin() while true do end end local kept\n"
                         "function poke(event, entity) entity.vars.pokes = (entity.vars.pokes or 0) + 1\n%s\nend\n"
                         "function count(event, entity) entity.vars.n = (entity.vars.n or 0) + 1\n"
                         "  if kept then coroutine.close(kept) end end\n",
                         body));
    dio_text_free(&test->log);
    start(test);
    for (int i = 0; i < 2; i++)
        assert_true(try_send(test, "poke", "{}", NULL));
    step(test, 1);
    assert_property(test, "main/good", "vars.n", "2");
    assert_property(test, "main/bad", "vars.n", "2");
}

static size_t count_in_log(fixture *test, const char *words) {
    size_t count = 0;
    for (const char *at = dio_text_string(&test->log); (at = strstr(at, words)); at++)
        count++;
    return count;
}

static void an_error_has_its_line_and_a_traceback(void **state) {
    fixture *test = *state;
    put(test, "lib/deep.lua", "function hurt(entity)\n  entity.health.hpp = 1\nend\n");
    poke(test, "require('lib.deep').hurt(entity)\nentity.health.hp = 0");
    assert_contains(test->log.bytes, "lib/deep.lua:2:3: error: health has no field 'hpp'; did you mean 'hp'?\n");
    assert_contains(test->log.bytes, "bad.lua:3:1: note: called from here");
    assert_contains(test->log.bytes, "main/bad");
    assert_property(test, "main/bad", "vars.pokes", "2");
    assert_property(test, "main/bad", "health.hp", "10");
    assert_int_equal(count_in_log(test, "error:"), 1);
    for (int i = 0; i < 100; i++)
        try_send(test, "poke", "{}", "main/bad");
    step(test, 1);
    assert_int_equal(count_in_log(test, "error:"), 2);
    assert_contains(test->log.bytes, "100 times");
}

static void every_kind_of_error_is_survived(void **state) {
    static const char *const cases[][2] = {
        {"local function refuse() error('no', 2) end\nrefuse()", "bad.lua:4:1: error: no\n"},
        {"error({})", "bad.lua:3:1: error: table\n"},
        {"error(setmetatable({}, {__tostring = function(self) error(self) end}))", "error: "},
        {"score = 1", "bad.lua:3:1: error: cannot set the global 'score'"},
        {"game.query('health', '-bag') entity:remove('-bag')", "unknown component '-bag'"},
        {"local function f(...) return 1 + f(...) end f(table.unpack({}, 1, 500))", "stack overflow"},
        {"local function f() string.gsub('a', '.', f) end f()", "stack overflow"},
        {"local last = coroutine.create(print) for _ = 1, 20 do local before = last last = "
         "coroutine.create(function()\n"
         "local _ <close> = setmetatable({}, {__close = function() assert(coroutine.close(before)) end})\n"
         "coroutine.yield() end) coroutine.resume(last) end assert(coroutine.close(last))",
         "close each other"},
        {"coroutine.yield()", "outside a coroutine"},
        {"event.emit('x')", "with a colon"},
        {"entity.health.hp = entity", "not an entity"},
        {"entity.bag.items[1] = entity print(entity.bag.items[1] .. ' is ' .. entity)", "main/bad is main/bad"},
        {"entity.destroy()", "entity:destroy(...), with a colon"},
        {"entity:start({{sett = {}}})", "bad.lua:3:1: error: there is no step 'sett'"},
        {"entity:start({{set = {['note.text'] = '= nil + 1'}}})", "bad.lua:3:1: error: attempt"},
        {"print(entity.health)", "{\"hp\":10,\"max\":10}"},
        {"require('first')", "cycle"},
        {"require('broken')", "bad.lua:3:1: error: broken.lua:2: "},
        {"require('compiled')", "binary chunk"},
        {"entity:add('behaviors', {wild = {source = 'bad.lua', on = {poke = 'pok'}}, tame = entity.behaviors.tame})",
         "did you mean 'poke'"}};
    fixture *test = *state;
    put(test, "first.lua", "require('second')");
    put(test, "second.lua", "require('first')");
    put(test, "broken.lua", "\nreturn return");
    put(test, "compiled.lua", "\033LuaT");
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        poke(test, cases[i][0]);
        assert_contains(dio_text_string(&test->log), cases[i][1]);
    }
}

#define ENDLESS_CLOSE "local _ <close> = setmetatable({}, {__close = spin}) "
#define ENDLESS_LIST "setmetatable({}, {__len = function() return 2^31 - 2 end})"

static void nothing_outlasts_the_time_limit(void **state) {
    static const char *const bodies[] = {
        "spin()",
        "::again:: goto again",
        "local function again() return again() end again()",
        "while true do pcall(spin) end",
        "while true do xpcall(spin, spin) end",
        "xpcall(error, spin) spin()",
        "error(setmetatable({}, {__tostring = spin}))",
        ENDLESS_CLOSE "spin()",
        "while true do coroutine.resume(coroutine.create(spin)) end",
        "coroutine.wrap(function() " ENDLESS_CLOSE "coroutine.wrap(spin)() end)()",
        "coroutine.wrap(function() " ENDLESS_CLOSE "spin() end)()",
        "coroutine.wrap(function() " ENDLESS_CLOSE "error() end)()",
        "kept = coroutine.create(function() " ENDLESS_CLOSE "spin() end) coroutine.resume(kept)",
        "local co = coroutine.create(function() " ENDLESS_CLOSE "coroutine.yield() end) coroutine.resume(co) "
        "coroutine.close(co)",
        "('a'):rep(99):find(('a*'):rep(30) .. 'b')",
        "('a'):rep(99):gsub(('.-'):rep(30) .. 'b', '')",
        "for _ in ('('):rep(1e6):gmatch('%b()') do end",
        "('a'):rep(4e6):find(('a'):rep(2e6) .. 'b', 1, true)",
        "(''):rep(math.maxinteger) spin()",
        "table.move({}, 1, math.maxinteger - 1, 2)",
        "table.insert(" ENDLESS_LIST ", 1, 1)",
        "table.remove(" ENDLESS_LIST ", 1)",
        "random.shuffle(" ENDLESS_LIST ")",
        "table.concat(setmetatable({}, {__index = type}), '', 1, math.maxinteger)",
        "table.sort({1, 2}, spin)",
        "local t = {} for _ = 1, 60 do t = {t, t} end entity.vars.t = t",
    };
    fixture *test = *state;
    put(test, "game.yml", "game: {scenes: [source: main.yml], limits: {script-time: 20ms}}");
    for (size_t i = 0; i < DIO_COUNT(bodies); i++) {
        // Lua would take a line that starts with a bracket for a call.
        poke(test, dio_arena_format(&test->arena, ";%s", bodies[i]));
        assert_contains(dio_text_string(&test->log), "limits.script-time");
        assert_contains(test->log.bytes, "bad.lua:");
        assert_contains(test->log.bytes, "'wild' is off for 'main/bad'");
        assert_property(test, "main/bad", "vars.pokes", "1");
    }
}

static void nothing_outgrows_the_memory_limit(void **state) {
    static const char *const bodies[] = {
        "local text = 'x' while true do text = text .. text end",
        "local all = {} while true do all[#all + 1] = {} end",
        "string.rep('x', 1 << 30)",
        "local text = string.rep('x', 1e5) while true do table.insert(entity.bag.items, text) end",
        "while true do game.create() end",
    };
    fixture *test = *state;
    put(test, "game.yml", "game: {scenes: [source: main.yml], limits: {script-memory: 1, script-time: 1m}}");
    for (size_t i = 0; i < DIO_COUNT(bodies); i++) {
        poke(test, bodies[i]);
        assert_contains(dio_text_string(&test->log), "limit of 1 MiB (limits.script-memory)");
        assert_contains(test->log.bytes, "bad.lua:");
    }
}

static void check_finds_faults_without_playing(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {scenes: [source: main.yml], limits: {script-time: 50ms}}");
    put(test, "main.yml",
        "scene:\n"
        "  a:\n"
        "    behavior:\n"
        "      source: orc.lua\n"
        "      on:\n"
        "        hit: on_hti\n"
        "        poke: count\n"
        "  b: {behavior: {on: {hit: on_hit}}}\n"
        "  c: {behavior: {source: eager.lua}, states: {x: {behavior: {source: endless.lua}}}}\n"
        "  d: {threads: [call: nowhere.lua#f]}\n"
        "  e: {threads: [call: orc.lua#on_hot]}\n"
        "  f: {triggers: [{on: hit, if: evnt.force > 1, do: [wait: 1]}, {on: hit, if: 1 +, do: [wait: 1]}]}\n");
    put(test, "orc.lua", "count = 1\nfunction on_hit() end\n");
    put(test, "eager.lua", "\nlocal player = game.find('main/a')\n");
    put(test, "endless.lua", "\n\nwhile true do end\n");
    put(test, "a-folder-whose-name-is-longer-than-lua-shows/in-its-messages/unused.lua", "if true then\n\nen\nd\n");
    put(test, "ecs/hooked.yml", "component: {name: hat, onAttach: orc.lua#wear}");
    assert_false(check(test));
    assert_fault(test, DIO_UNKNOWN_NAME,
                 "main.yml:6:9: error: 'orc.lua' has no global function 'on_hti'; did you mean 'on_hit'?");
    assert_fault(test, DIO_UNKNOWN_NAME, "main.yml:7:");
    assert_fault(test, DIO_MISSING_KEY, "main.yml:8:");
    assert_fault(test, DIO_SCRIPT_ERROR, "eager.lua:2:1: error: a file's top level cannot use the game");
    assert_fault(test, DIO_OVER_LIMIT, "endless.lua:3:");
    assert_fault(test, DIO_MISSING_FILE, "main.yml:10:");
    assert_fault(test, DIO_UNKNOWN_NAME, "main.yml:11:");
    assert_fault(test, DIO_SCRIPT_ERROR, "main.yml:12:32: error: an expression knows no 'evnt'; did you mean 'event'?");
    assert_fault(test, DIO_SCRIPT_ERROR, "error: unexpected symbol");
    assert_fault(test, DIO_SCRIPT_ERROR, "unused.lua:4:1: error: syntax error");
    assert_fault(test, DIO_UNKNOWN_NAME, "hooked.yml:1:");

    assert_int_equal(test->diagnostics.errors, 11);
    assert_int_equal(test->diagnostics.warnings, 0);
}

static void check_accepts_every_sound_expression(void **state) {
    static const char *const expressions[] = {"entity . health.hp > 1e3 and not event.big",
                                              "'some text' .. \"it's\" .. entity.name",
                                              "#({word = 0x1F, 1.5}) == 1",
                                              "entity:child('x') == nil",
                                              "(function(x) return x end)(math.pi) -- note",
                                              "1 .. event.n .. [[a b]]"};
    fixture *test = *state;
    for (size_t i = 0; i < DIO_COUNT(expressions); i++) {
        put(test, "main.yml",
            dio_arena_format(&test->arena,
                             "scene:\n a:\n  triggers:\n  - on: x\n    do: [wait: 1]\n    if: |\n      %s\n",
                             expressions[i]));
        assert_clean(test);
    }
}

static void scripts_come_from_kits_and_mods(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {kits: [dice], scenes: [source: main.yml]}");
    put(test, ".kits/dice/ecs/dice.yml", "component: {name: die, onAttach: dice/roll.lua#roll}");
    put(test, ".kits/dice/dice/roll.lua", "function roll(entity) entity.vars.sides = require('dice.sides') end");
    put(test, ".kits/dice/dice/sides.lua", "return 6");
    put(test, "main.yml", "scene: {a: {die: {}}, b: {behavior: {source: b.lua, on: {start: start}}}}");
    put(test, "b.lua", "local dice = require('dice.roll') function start(_, entity) dice.roll(entity) end");
    put(test, ".mod/dice/sides.lua", "\xEF\xBB\xBF-- Saved on Windows.\r\nreturn 20\r\n");
    test->desc.kits_folder = path_of(test, ".kits");
    test->desc.mods = &(const char *){path_of(test, ".mod")};
    for (test->desc.mod_count = 0; test->desc.mod_count < 2; test->desc.mod_count++) {
        start(test);
        step(test, 1);
        assert_property(test, "main/a", "vars.sides", test->desc.mod_count ? "20" : "6");
        assert_property(test, "main/b", "vars.sides", test->desc.mod_count ? "20" : "6");
    }
}

static void hooks_that_undo_each_other_end(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {scenes: [source: main.yml], limits: {deliveries: 50}}");
    put(test, "ecs/hooked.yml", "component: {name: hat, onAttach: hat.lua#off, onDetach: hat.lua#on}");
    put(test, "hat.lua", "function off(entity) entity.hat = nil end function on(entity) entity.hat = {} end");
    put(test, "main.yml", "scene: {a: {hat: {}}}");
    start(test);
    step(test, 2);
    assert_int_equal(count_in_log(test, "the hooks of 'hat'"), 1);
}

static void what_a_hook_derives_follows_edits_and_is_not_saved(void **state) {
    fixture *test = *state;
    put(test, "ecs/rank.yml", "component: {name: rank, type: int, onChange: rank.lua#label}");
    put(test, "rank.lua",
        "function label(e) e.note = e.rank and {text = game.read('title.txt') .. e.rank .. e.parent.name}\n"
        "e.derived = e.rank and {'note'} end");
    put(test, "title.txt", "old");
    put(test, "main.yml", "scene: {a: {rank: 1}, b: {rank: 2}, c: {rank: 3}}");
    start(test);
    assert_true(try_set(test, "main/b", "rank", "5"));
    assert_true(try_set(test, "main/a", "parent", "entity(main/b)"));
    step(test, 1);
    assert_property(test, "main/a", "note.text", "old1b");
    assert_property(test, "main/b", "note.text", "old5main");
    assert_true(dio_save(test->game, path_of(test, "one.save"), NULL, &test->diagnostics));
    put(test, "title.txt", "new");
    put(test, "main.yml", "scene: {a: {rank: 1}, b: {rank: 2}, c: {}}");
    assert_true(dio_reload(test->game, &test->diagnostics));
    assert_false(has(test, "main/c", "note"));
    assert_true(dio_load(test->game, path_of(test, "one.save"), &test->diagnostics));
    assert_property(test, "main/a", "note.text", "new1b");
    assert_property(test, "main/b", "note.text", "new5main");
    assert_false(has(test, "main/c", "note"));
}

enum { SEEDS = 2 };

static const char chaos[] =
    "local function anyone() return random.pick(game.query('health')) or game.root() end\n"
    "local held = {}\n"
    "local deeds = {\n"
    "  function(me) me:destroy() end, function() anyone():destroy() end,\n"
    "  function(me) me.parent = anyone() end, function(me) anyone().owner = me end,\n"
    "  function(me) me:clone() end, function(me) game.spawn('imp', nil, me) end, function(me) me:spawn('imp') end,\n"
    "  function() if random.chance(0.1) then scene.change(random.pick({'main', 'yard'})) end end,\n"
    "  function() scene.load('menu') end, function() scene.unload('menu') end,\n"
    "  function(me) me.state = random.pick({'calm', 'wild'}) end, function() anyone().state = nil end,\n"
    "  function(me) me:attach('curse') end, function(me) me:detach('curse') end,\n"
    "  function(me) me.hat = not me.hat and {} or nil end, function(me) me.global = {} end,\n"
    "  function(me) me.behaviors = nil end, function(me) me.behaviors.main.on.tick = nil end,\n"
    "  function() anyone():send('poke', {from = anyone()}) end, function() game.send('shout') end,\n"
    "  function(me) me:start({{wait = 0.02}, {call = 'chaos.lua#act'}, {fidget = {}}}) end,\n"
    "  function(me) me.vars.list = {{anyone()}} held[random.integer(1, 4)] = me.vars.list[1] end,\n"
    "  function() table.insert(held[random.integer(1, 4)], anyone()) end,\n"
    "}\n"
    "function play(me)\n"
    "  local root, health = game.root(), me and me.health\n"
    "  for _ = 1, game.count('health') < 30 and 2 or 0 do\n"
    "    local index = random.integer(1, #deeds)\n"
    "    if pcall(deeds[index], me) then root.vars['deed' .. index] = true end\n"
    "    pcall(function() health.hp = health.hp + 1 end)\n"
    "  end\n"
    "  return random.chance(0.5)\n"
    "end\n"
    "function act(_, me) play(me) end\n"
    "function tend()\n"
    "  while game.count('health') > 20 do anyone():destroy() end\n"
    "  while game.count('health') < 8 do game.spawn('imp') end\n"
    "  local done = 0 for _ in pairs(game.root().vars) do done = done + 1 end\n"
    "  game.root().tally.n = #deeds - done\n"
    "end\n";

static uint64_t play_chaos(fixture *test, uint64_t seed) {
    test->desc.seed = seed;
    start(test);
    for (int tick = 0; tick < 30; tick++) {
        step(test, 1);
        if (dio_world_verify(test->world))
            fail_msg("seed %d, tick %d: %s", (int)seed, tick, dio_world_verify(test->world));
    }
    assert_property(test, "game", "tally.n", "0");
    return dio_hash(test->game);
}

// Every kind of handler does any of the deeds, and each deed has to have worked at least once.
static void anything_may_be_done_from_any_handler(void **state) {
    fixture *test = *state;
    put(test, "game.yml",
        "game: {start: main, scenes: [source: main.yml, {source: yard.yml, remember: yes}, source: menu.yml],\n"
        "       limits: {script-time: 1m}, tally: {}, behavior: {source: chaos.lua, on: {tick: tend}}}");
    put(test, "ecs/chaos.yml",
        "component: {name: hat, onAttach: chaos.lua#play, onDetach: chaos.lua#play}\n---\n"
        "step: {name: fidget, source: chaos.lua#play}");
    put(test, "imp.yml",
        "health: {}\n"
        "behavior: {source: chaos.lua, on: {start: act, tick: act, poke: act, state-changed: act}}\n"
        "triggers: [{on: shout, if: \"random.chance(0.1) and require('chaos').play(entity)\", state: wild}]\n"
        "states:\n"
        "  calm: {exit: [call: chaos.lua#act], children: {halo: {hat: {}}}}\n"
        "  wild: {behaviors: {rage: {source: chaos.lua, on: {tick: act}}}, threads: [fidget: {}]}\n");
    put(test, "curse.yml", "{behaviors: {curse: {source: chaos.lua, on: {poke: act}}}, children: {wart: {}}}");
    put(test, "main.yml", "scene: {a: {import: imp, children: {b: {import: imp}}}}");
    put(test, "yard.yml", "scene: {c: {import: imp, global: {}}, d: {import: imp}}");
    put(test, "menu.yml", "scene: {e: {import: imp}}");
    put(test, "chaos.lua", chaos);
    uint64_t first = play_chaos(test, 1);
    for (uint64_t seed = 2; seed <= SEEDS; seed++)
        assert_int_not_equal(play_chaos(test, seed), first);
    assert_int_equal(play_chaos(test, 1), first);
}

static void check_warns_of_a_behaviour_that_hears_nothing(void **state) {
    fixture *test = *state;
    put(test, "orc.lua", "function on_tick() end");
    put(test, "main.yml", "scene:\n  orc:\n    behavior: orc.lua");
    assert_true(check(test));
    assert_fault(test, DIO_LIKELY_SLIP, "main.yml:3:5: warning: the behaviour 'main' has no 'on'");
    put(test, "blueprints/orc.yml", "behavior: {source: orc.lua}");
    put(test, "main.yml", "scene: {orc: {import: orc, +behavior: {on: {tick: on_tick}}}}");
    assert_clean(test);
}

static void check_warns_of_a_table_that_is_made_weak_afterwards(void **state) {
    fixture *test = *state;
    put(test, "cache.lua", "local meta = {}\nlocal cache = setmetatable({}, meta)\nmeta.__mode = 'v'\nreturn cache");
    assert_true(check(test));
    assert_fault(test, DIO_LIKELY_SLIP, "cache.lua:3:6");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(an_error_has_its_line_and_a_traceback),
        GAME_TEST(every_kind_of_error_is_survived),
        GAME_TEST(nothing_outlasts_the_time_limit),
        GAME_TEST(nothing_outgrows_the_memory_limit),
        GAME_TEST(check_finds_faults_without_playing),
        GAME_TEST(check_accepts_every_sound_expression),
        GAME_TEST(scripts_come_from_kits_and_mods),
        GAME_TEST(hooks_that_undo_each_other_end),
        GAME_TEST(what_a_hook_derives_follows_edits_and_is_not_saved),
        GAME_TEST(anything_may_be_done_from_any_handler),
        GAME_TEST(check_warns_of_a_behaviour_that_hears_nothing),
        GAME_TEST(check_warns_of_a_table_that_is_made_weak_afterwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
