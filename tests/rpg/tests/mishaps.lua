local yard = require("yard")

test("an actor finds another way when a door shuts before it", function()
  local door = yard.make({1.5, 0, 0}, {Door = {open = true}, SceneryColliders = {{type = "door", size = {0.1, 1, 1}}}})
  yard.hero():start({{["go-to"] = {point = {3, 0, 0}}}})
  step(3)
  door.door.open = false
  wait(1.6)
  expect(yard.hero().position, {3, 0, 0}, 0.3)
end)

test("nothing is taken or struck through a wall, and a foe that is out of reach is given up", function()
  local hero, rat = yard.hero(), game.spawn("rat")
  local wall = yard.make({0.5, 0, 0}, {SceneryColliders = {{size = {0.05, 1, 11}}}})
  local gem = yard.make({1, 0, 0}, {Item = {}})
  rat.position = {0.9, 0, 0}
  tap("use")
  hero:start({{interact = gem}, {interact = rat}, {set = {["vars.done"] = true}}})
  wait_until(function() return hero.vars.done end, 2)
  expect({gem.parent, rat.actor_health.hp}, {scene.current(), 20})
  wall.scenery_colliders[1].size.y = 0.4
  hero:start({{interact = gem}})
  wait_until(function() return gem.parent == hero end, 1)
end)

test("a window outlasts its scene and its items, so that time starts again", function()
  tap("bag")
  game.find("yard/hero/bread"):destroy()
  yard.choose("Drop")
  expect(game.root().time_aware.time_scale, 1)
  yard.use(yard.make({1, 0, 0}, {Sign = "Cellar"}))
  scene.change("cellar")
  step()
  yard.choose("Done")
  expect(game.root().time_aware.time_scale, 1)
end)

test("a portal to no scene is logged, and the traveller keeps its things", function()
  yard.make({0, 0, 0}, {Portal = {size = {2, 2}}, PortalTarget = {realm = "celar"}})
  step(3)
  expect_log("did you mean 'cellar'")
  expect_log("stops here")
  expect(game.find("yard/hero/bread").owner, yard.hero())
end)

test("the defeated hold no automatic door open", function()
  local door, rat = yard.make({5, 0, 0}, {AutoDoor = {delay = 0}}).door, game.spawn("rat")
  rat.position, rat.goals = {5, 0, 1}, {}
  step(2)
  expect(door.open, true)
  rat.actor_health.hp = 0
  step(2)
  expect(door.open, false)
end)
