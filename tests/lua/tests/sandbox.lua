local cast = require("cast")
local fails = cast.fails

test("there is no way out", function()
  for _, name in ipairs({"os", "io", "debug", "package", "load", "loadfile", "dofile", "collectgarbage", "warn"}) do
    expect(_G[name], nil)
  end
  expect({string.dump, ("").dump, getmetatable(""), getmetatable(game.root())}, {nil, nil, false, false})
  local outside = "/../../modules/script/api/game"
  for _, name in ipairs({"os", "../lua.cmake", ".." .. outside, outside .. ".lua"}) do
    fails("cannot find", require, name)
  end
  fails("__gc", setmetatable, {}, {__gc = true})
  fails("__mode", setmetatable, {}, {__mode = "k"})
end)

test("globals and libraries are read-only", function()
  fails("entity.vars", function() _G.score = 1 end)
  fails("read-only", function() cast.hero = nil end)
  fails("read-only", rawset, _G, "score", 1)
  fails("read-only", rawset, string, "upper", print)
  fails("protected", setmetatable, _G, nil)
  expect(rawset(setmetatable({}, {__newindex = error}), "a", 1), {a = 1})
  expect(_G.hero, nil)
end)

test("require finds paths, folders and neighbours, once", function()
  assert(require("lib.dice") == require("lib/dice") and require("lib.dice") == require("/lib/dice.lua"))
  expect({require("lib.dice").sides(), require("lib.shapes").area(3)}, {6, 9})
end)

test("nothing shows an address", function()
  expect({tostring({}), tostring(print), ("%5d%% %s"):format(1, coroutine.create(print))},
    {"table", "function", "    1% thread"})
  expect(tostring(setmetatable({}, {__tostring = function() return "mine" end})), "mine")
  fails("%p", string.format, "%-20p", {})
end)

test("pairs and next have a fixed order", function()
  local keys = {math.mininteger, -1.5, 1, 2, math.maxinteger - 1, math.maxinteger, 2.0 ^ 63,
    "", "B", "a", "a\0", "ab", false, true}
  for index = 1, 30 do
    keys[#keys + 1] = index % 3 == 0 and {} or index % 3 == 1 and function() return index end or coroutine.create(print)
  end
  local set, count = {}, 0
  for _, key in ipairs(random.shuffle(table.move(keys, 1, #keys, 1, {}))) do set[key] = true end
  for index, key in ipairs(cast.keys_of(set)) do assert(key == keys[index]) end
  expect({next(set, "B")}, {"a", true})
  for key in next, set do
    count = count + 1
    assert(key == keys[count])
    set[key] = nil
  end
  expect({count, next(set)}, {#keys})
  local shrinking, seen = {a = 1, b = 2, c = 3}, ""
  for key in pairs(shrinking) do seen, shrinking.b = seen .. key, nil end
  expect(seen, "ac")
  fails("no order", pairs, {[vec(1, 2)] = 1, a = 1})
end)

test("sorting is stable", function()
  for _, count in ipairs({0, 1, 2, 3, 257}) do
    local rows = {}
    for index = 1, count do rows[index] = {rank = math.random(5), index = index} end
    table.sort(rows, function(one, other) return one.rank < other.rank end)
    expect(#rows, count)
    for index = 2, count do
      local before, row = rows[index - 1], rows[index]
      assert(before.rank < row.rank or (before.rank == row.rank and before.index < row.index))
    end
  end
  local list = {"c", "a", "b"}
  table.sort(list)
  table.insert(list, 2, "x")
  expect({table.remove(list, 1), table.remove(list), table.move(list, 1, 2, 2)}, {"a", "c", {"x", "x", "b"}})
  fails("compare", table.sort, {1, "a"})
  fails("out of bounds", table.insert, {}, 3, 1)
end)

test("coroutines work within a call", function()
  local closed = false
  local each = coroutine.wrap(function(first)
    local _ <close> = setmetatable({}, {__close = function() closed = true end})
    xpcall(coroutine.yield, error, first, cast.hero().health.hp)
    error("spent", 0)
  end)
  expect({each(1)}, {1, 7})
  fails("spent", each)
  fails("dead coroutine", each)
  local paused = coroutine.create(coroutine.yield)
  expect({closed, coroutine.resume(paused, 2)}, {true, true, 2})
  expect({coroutine.close(paused), coroutine.status(paused)}, {true, "dead"})
  expect({xpcall(error, string.upper, "oops")}, {false, "OOPS"})
end)
