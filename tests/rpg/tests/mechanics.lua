local yard = require("yard")

local function gate(control)
  return yard.make({0, 0, 8}, {["scenery::Door"] = {locked = true}, ["mechanics::ControlledOpenable"] = control}).door
end

test("buttons", function()
  local push = yard.make({5, 0, 0}, {["mechanics::PushButton"] = {signal = "a", hold = 0.2}})
  local lever = yard.make({7, 0, 0}, {["mechanics::ToggleButton"] = {signal = "b"}})
  local any, all = gate({signals = {"a", "b"}}), gate({signals = {"a", "b"}, all = true})
  local inverse = gate({signals = {"b"}, invert = true})
  local function states() return {any.open, all.open, inverse.open} end
  yard.use(game.first("scenery::Door"))
  expect(states(), {false, false, true})
  yard.use(lever)
  expect(states(), {true, false, false})
  yard.use(push)
  expect(states(), {true, true, false})
  wait(0.25)
  expect(states(), {true, false, false})
  lever.toggle_button = nil
  step()
  expect(states(), {false, false, true})
  lever:start({{signal = "a"}})
  step(2)
  expect(any.open, true)
end)

test("plates", function()
  local plate = yard.make({5, 0, 0}, {["mechanics::PressurePlate"] = {signal = "down", weight = 10}})
  local door = gate({signals = {"down"}})
  yard.put(yard.hero(), {5, 0, 0})
  expect(door.open, true)
  yard.put(yard.hero(), {0, 0, 0})
  local stones = yard.make({5, 0, 0}, {Item = {weight = 5}})
  expect(door.open, false)
  stones.item.count, plate.pressure_plate.latch = 2, true
  step()
  stones:destroy()
  step()
  expect(door.open, true)
  plate.pressure_plate.latch = false
  step()
  expect(door.open, false)
  yard.make({5, 0.6, 0}, {dynamic_body = {shape = {box = {1, 1, 1}}, mass = 20}})
  wait_until(function() return door.open end, 1)
end)

test("automatic doors", function()
  local door = yard.make({5, 0, 0}, {["mechanics::AutoDoor"] = {delay = 0.2}}).door
  yard.put(yard.hero(), {4, 0, 0})
  expect(door.open, true)
  yard.put(yard.hero(), {0, 0, 0})
  expect(door.open, true)
  wait(0.25)
  door.locked = true
  yard.put(yard.hero(), {4, 0, 0})
  expect(door.open, false)
end)

test("triggers", function()
  local circle = yard.make({5, 0, 0}, {["trigger::Circle"] = {radius = 2, signal = "near"}})
  local rect = yard.make({5, 0, 0}, {["trigger::Rect"] = {size = {4, 4}}})
  circle:start({{wait = {event = "player-entered"}}, {wait = {event = "player-exited"}},
    {set = {["vars.done"] = true}}})
  yard.put(yard.hero(), {6.8, 0, 1.8})
  expect({#circle.trigger_circle.inside, #rect.trigger_rect.inside}, {0, 1})
  yard.put(yard.hero(), {6, 0, 1})
  expect(game.root().mechanics_signals.live.near, true)
  expect(circle.vars.done, nil)
  yard.put(yard.hero(), {0, 0, 0})
  expect({circle.vars.done, #rect.trigger_rect.inside}, {true, 0})
end)

test("encounters", function()
  local den = yard.make({6, 0, 0}, {["trigger::Encounter"] = {enemies = {"blueprints/rat.yml"}, rate = 60, limit = 99}})
  local function count_at(x)
    local before = #den.encounter.spawned
    yard.hero().position = {x, 0, 0}
    step(30)
    return #den.encounter.spawned - before
  end
  expect(count_at(0), 0)
  expect(count_at(2), 6, 5)
  expect(count_at(6), 30, 1)
  den.encounter.remaining = 2
  expect(count_at(6), 2)
  den.encounter.remaining, den.encounter.limit = nil, 3
  expect(count_at(6), 0)
end)
