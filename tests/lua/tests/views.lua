local cast = require("cast")
local fails = cast.fails

test("a view reads and writes the live component", function()
  local hero = cast.hero()
  local health, position = hero.health, hero.transform.position
  health.hp = health.hp - 2
  position.x = 4
  expect(hero:get("health.hp"), 5)
  expect(hero.position, {4, 2, 0})
  expect(hero:child("arm").world_position, {5, 2, 0})
  hero:set("health.hp", 9)
  expect(health.hp, 9)
  expect(math.type(health.hp), "integer")
  expect(hero.chase, nil)
  health.max = 500 -- a range binds files, not running code
  expect(health.max, 500)
end)

test("a view follows its row, and knows when it is gone", function()
  local hero, orc = cast.hero(), cast.orc()
  local health, items, others = hero.health, hero.bag.items, orc.health
  hero:add("chase")
  for _ = 1, 200 do game.spawn("bullet") end
  health.hp = 1
  expect(hero.health.hp, 1)
  hero:remove("bag")
  fails("no longer has the component 'bag'", function() return items[1] end)
  orc:destroy()
  game.spawn("bullet")
  fails("not there any more", function() return others.hp end)
  fails("not there any more", function() others.hp = 1 end)
  fails("not there any more", function() orc.vars = {} end)
  expect({orc.alive, orc.health, orc.id, orc.vars, orc.name}, {false})
  expect(tostring(others), "view of health")
end)

test("every kind of field goes both ways", function()
  local kit = cast.hero().kit
  local values = {
    flag = true, small = 255, big = math.maxinteger, exact = 0.1, turn_rate = 0.25, element = "ice", flat = {3, 4},
    tint = {r = 1, g = 0.5, b = 0, a = 1}, outline = {circle = {r = 2}}, alarm = {type = "ring", loud = true},
    spare = {item = "rope", count = 1}, slots = {{item = "a"}, {item = "b", count = 3}}, prices = {rope = 2},
    friends = {cast.orc()}, anything = {1, "two", {three = 3.0}},
  }
  for name, value in pairs(values) do kit[name] = value end
  expect(kit, values)
  expect(cast.hero():get("kit"), values)
  assert(kit.exact == 0.1 and kit["turn-rate"] == kit.TurnRate and math.type(kit.anything[3].three) == "float")
  cast.orc().kit = kit
  assert(cast.orc().kit == kit)
  kit.spare, kit.outline, kit.anything, kit.alarm = nil, nil, nil, nil
  expect({kit.spare, kit.outline, kit.anything, kit.alarm}, {})
  assert(cast.orc().kit ~= kit)
end)

test("values take the forms of files", function()
  local hero = cast.hero()
  hero.kit.tint, hero.kit.turn_rate, hero.kit.flat, hero.chase = "#ff000080", "90deg", "y=2", {target = "child(hand)"}
  expect(hero.kit, {tint = {r = 1, g = 0, a = 128 / 255}, turn_rate = 0.25, flat = {0, 2}})
  expect(hero.chase.target.id, "main/hero/arm/hand")
  hero.scale = vec(2, 3)
  expect(hero.transform.scale, {2, 3, 1})
  hero.kit.flat = hero.position
  expect(hero.kit.flat, {1, 2})
end)

test("a bad value is refused and changes nothing", function()
  local kit = cast.hero().kit
  local cycle = {}
  cycle.self = cycle
  for words, write in pairs({
    ["did you mean 'small'"] = {"smal", 1}, ["0 to 255"] = {"small", 256}, ["whole number"] = {"big", 1.5},
    NaN = {"exact", 0 / 0}, infinite = {"flat", vec(math.huge, 0)}, ["fire, ice"] = {"element", "air"},
    ["cannot be nil"] = {"flag"}, ["no room for z"] = {"flat", vec(1, 2, 3)},
    ["store a function"] = {"anything", print},
    ["holds itself"] = {"anything", cycle}, ["all strings"] = {"anything", {1, a = 2}},
    ["UTF-8"] = {"anything", "\xff"},
    ["zero byte"] = {"prices", {["a\0"] = 1}}, ["slots[1]"] = {"slots", {{}, {count = "many"}}},
    ["too large"] = {"turn_rate", 1e300},
  }) do
    fails(words, function() kit[write[1]] = write[2] end)
  end
  assert(kit == game.create():add("kit"))
end)

test("lists count from 1 and work with the table library", function()
  local hero = cast.hero()
  local items, twin = hero.bag.items, hero:clone()
  items[#items + 1] = "rope"
  table.insert(items, 1, "axe")
  expect(table.concat(items, " "), "axe map key rope")
  expect(table.remove(items, 2), "map")
  items[#items] = nil
  table.sort(items, function(one, other) return one > other end)
  expect({table.unpack(items)}, {"key", "axe"})
  expect({items[0], items[3], items[math.mininteger]}, {})
  expect(twin.bag.items, {"map", "key"})
  fails("has 2 items", function() items[4] = "x" end)
  fails("is a list", function() return items.first end)
  hero.bag = {items = {}}
  expect(next(items), nil)
  expect(table.remove(items), nil)

  hero.kit.slots = {{item = "b"}, {item = "c"}, {item = "a"}}
  local slots = hero.kit.slots
  local last = slots[3]
  table.sort(slots, function(one, other) return one.item < other.item end)
  for index, slot in ipairs(slots) do slot.count = index end
  expect(table.remove(slots, 1), {item = "a", count = 1})
  expect(slots, {{item = "b", count = 2}, {item = "c", count = 3}})
  fails("not there any more", function() return last.item end)
end)

test("choices, optionals, maps and events are views too", function()
  local kit = cast.hero().kit
  kit.outline, kit.spare, kit.alarm = {box = {1, 2}}, {}, "ring"
  local box = kit.outline.box
  box.w, kit.spare.count, kit.alarm.loud, kit.prices.rope, kit.prices.axe = 5, 2, true, 3, 9
  expect(kit, {outline = {box = {w = 5, h = 2}}, spare = {count = 2}, alarm = {type = "ring", loud = true}})
  expect(kit.outline.circle, nil)
  kit.outline.circle = {r = 1}
  fails("not there any more", function() return box.w end)
  expect(cast.keys_of(kit.prices), {"axe", "rope"})
  kit.prices.axe = nil
  expect(cast.keys_of(kit.prices), {"rope"})
  fails("only strings", function() kit.prices[1] = 1 end)
end)

test("vars hold nested values, vectors and entities", function()
  local hero, orc = cast.hero(), cast.orc()
  local vars = hero.vars
  expect({vars.nothing, hero:has("vars")}, {nil, false})
  vars.list, vars.map, vars.home, vars.foe, vars.code, vars.square = {}, {}, hero.position, orc, "007", {x = 1, y = 2}
  table.insert(vars.list, {n = 1})
  vars.list[1].n, vars.map.key, hero.position.x = 2, "yes", 9
  expect(vars, {list = {{n = 2}}, map = {key = "yes"}, home = {1, 2, 0}, foe = orc, code = "007"})
  expect(vars.home:distance(hero.position), 8)
  expect(math.type(copy(vars.square).x), "integer")
  vars.party = {hero, orc, hero}
  orc:destroy()
  vars.party = vars.party
  expect({vars.foe, #vars.party, vars.party[2], vars.party[3]}, {nil, 3, nil, hero})
  local before = copy(vars.list)
  vars.list[1].n = 3
  expect(before[1].n, 2)
  fails("nests deeper", function()
    for _ = 1, 100 do vars.list = {vars.list} end
  end)
  fails("limited to", function()
    local inner = vars
    for _ = 1, 100 do
      inner.deeper = {}
      inner = inner.deeper
    end
  end)
end)

test("vectors", function()
  local one, other = vec(3, 4), vec(1, 0, 2)
  expect({one + other, one - {1, 1}, one * 2, 2 * one, one / 2, -one, other * vec(2, 2)},
    {{4, 4, 2}, {2, 3}, {6, 8}, {6, 8}, {1.5, 2}, {-3, -4}, {2, 0, 2}})
  expect({one:length(), one:dot(other), one:distance({x = 0, y = 0}), vec(0, 2):angle()}, {5, 3, 5, 0.25})
  expect({one:normalized(), vec(0, 0):normalized(), vec(1, 0):cross(vec(0, 1))}, {{0.6, 0.8}, {0, 0}, {0, 0, 1}})
  expect({one:lerp(vec(5, 4), 0.25), one:rotated(0.25), one:toward(vec(3, 0), 1), one:toward(vec(3, 0), 9)},
    {{3.5, 4}, {-4, 3}, {3, 3}, {3, 0}})
  expect({other:unpack()}, {1, 0, 2})
  expect({one == vec(3, 4, 0), one == other, cast.hero().position == vec(1, 2)}, {true, false, true})
  expect({tostring(one), tostring(cast.hero().position), Vector.length({6, 8})}, {"vec(3, 4)", "vec(1, 2, 0)", 10})
  local twin = vec(one)
  twin.z = 1
  expect({one.z, twin[3], cast.keys_of(twin)}, {nil, 1, {"x", "y", "z"}})
  fails("vector expected", function() return one + 1 end)
  fails("has no 'lenght'", function() return one.lenght end)
  fails("would be lost", function() cast.hero().world_position.x = 1 end)
end)

test("a scalar replaces another in place, and leaves its copies alone", function()
  local hero, orc = cast.hero(), cast.orc()
  hero.vars = {count = 1, word = "one", list = {true}}
  local twin = hero:clone()
  hero.vars.count, hero.vars.word, hero.vars.list[1] = 2, "two", false
  expect({hero.vars, twin.vars}, {{count = 2, word = "two", list = {false}}, {count = 1, word = "one", list = {true}}})
  hero.vars.count = 2.0
  expect(math.type(hero.vars.count), "float")
  hero.vars.count, hero.vars.word = 3, orc
  expect({math.type(hero.vars.count), hero.vars.word}, {"integer", orc})
  fails("UTF-8", function() twin.vars.word = "\xff" end)
  expect(twin.vars.word, "one")
end)
