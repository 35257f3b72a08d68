// The engine matches string patterns itself, so that it can stop. This holds it to what Lua's own matcher does.
#include "fixture.h"

#include <diorama/script.h>

#include <lauxlib.h>
#include <lualib.h>

// Runs the same seeded cases on either side, and gives a line for each.
static const char cases[] =
    "(function()\n"
    "  local seed, lines = 7, {}\n"
    "  local function below(n) seed = seed * 6364136223846793005 + 1442695040888963407 return (seed >> 33) % n end\n"
    "  local function join(parts, most)\n"
    "    local text = '' for _ = 1, below(most + 1) do text = text .. parts[below(#parts) + 1] end return text\n"
    "  end\n"
    "  local letters = {'a', 'a', 'b', 'B', '1', ' ', '(', ')', '-', ']', '%', '^', '\\0', '\\n', '\\200'}\n"
    "  local items = {'a', 'b', '.', '.', '%a', '%D', '%s', '%w', '%p', '%l', '%U', '%x', '%c', '%g', '%%', '%', '*',\n"
    "    '+', '-', '?', '.-', 'a*', '%S+', '(', ')', '()', '(.)', '(a*)', '%1', '%2', '^', '$', '[ab]', '[^a]', '[',\n"
    "    ']', '[a-z]', '[]a]', '[^]]', '[%d-]', '[a-]', '[%]]', '%b()', '%baa', '%b', '%f[%w]', '%f[^a]', '%f', "
    "'\\0'}\n"
    "  local replacements = {'x', '%0%%', '<%1>', '%2', '%', {a = 'A', b = false, B = {}}, function(s) return s end}\n"
    "  local function all(...)\n"
    "    local found = {} for one, two in string.gmatch(...) do found[#found + 1] = one .. ':' .. tostring(two) end\n"
    "    return table.concat(found, ',')\n"
    "  end\n"
    "  local function show(name, text, pattern, ...)\n"
    "    local results = table.pack(pcall(string[name] ~= string.gmatch and string[name] or all, text, pattern, ...))\n"
    "    local line = name .. ' ' .. text .. ' with ' .. pattern .. ' =>'\n"
    "    for i = 1, results[1] and results.n or 1 do line = line .. ' ' .. tostring(results[i]) end\n"
    "    lines[#lines + 1] = line:gsub('[\\0\\n\\200]', {['\\0'] = '<0>', ['\\n'] = '<n>', ['\\200'] = '<h>'})\n"
    "  end\n"
    "  for _ = 1, 2500 do\n"
    "    local text, pattern, start = join(letters, 9), join(items, 4), below(2) == 0 and 1 or below(24) - 12\n"
    "    show('find', text, pattern, start, below(8) == 0)\n"
    "    show('match', text, pattern, start)\n"
    "    show('gmatch', text, pattern, start)\n"
    "    show('gsub', text, pattern, replacements[below(#replacements) + 1], below(2) == 0 and below(3) or nil)\n"
    "  end\n"
    "  return lines\n"
    "end)()";

static void patterns_mean_what_they_do_in_lua(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {limits: {script-time: 1m}}");
    start(test);
    const dio_script_service *scripts = dio_find_service(test->game, "script");
    dio_node ours;
    if (!scripts->evaluate(scripts->state, cases, DIO_NOWHERE, 0, NULL, &test->arena, &ours))
        fail_msg("%s", dio_text_string(&test->log));
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    assert_int_equal(luaL_dostring(lua, dio_arena_format(&test->arena, "return %s", cases)), LUA_OK);
    assert_int_equal(ours.count, 10000);
    for (uint32_t i = 0; i < ours.count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i + 1);
        assert_string_equal(ours.items[i].text, lua_tostring(lua, -1));
    }
    lua_close(lua);
}

int main(void) {
    const struct CMUnitTest tests[] = {GAME_TEST(patterns_mean_what_they_do_in_lua)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
