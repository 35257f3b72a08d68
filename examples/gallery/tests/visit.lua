local visitor = require("visitor")

local function exhibit(name) return game.find("hall/exhibits/" .. name) end

local function ask_about(name)
  local label = exhibit(name):child("label")
  visitor.face(label.world_position)
  expect(visitor.click_on(label), gui.text(label:child("words")))
end

local function body(name) return exhibit("bodies").vars.load:child(name) end

local function bodies_now()
  local all = {}
  for _, each in ipairs(exhibit("bodies").vars.load.children) do
    all[each.name] = {copy(each.transform), copy(each.dynamic_body.velocity), copy(each.dynamic_body.spin)}
  end
  return all
end

local function walk_to_the_plate()
  visitor.walk_to(2.2, -1)
  visitor.walk_to(0, -4.4)
end

test("a walk round the hall reaches every exhibit", function()
  ask_about("crane")
  ask_about("pottery")
  ask_about("music-box")
  expect(exhibit("music-box").audio_playback.playing, false)
  visitor.walk_to(-3, 4)
  ask_about("primitives")
  ask_about("case")
  visitor.walk_to(-4.2, -0.5)
  ask_about("materials")
  ask_about("painting")
  visitor.walk_to(1, -1)
  ask_about("bodies")
  ask_about("hare")
  ask_about("window")
  visitor.walk_to(2.5, 4)
  ask_about("flock")
  expect(#exhibit("flock"):child("birds").children, 400)
end)

test("a wall stops the visitor, who can jump", function()
  control("key.s", 1)
  wait(1)
  expect(visitor.body().position.z, 8.7, 0.02)
  control("key.space", 1)
  wait(0.3)
  expect(visitor.body().position.y, 1.6, 0.05)
end)

test("dragging turns the visitor and tilts the eyes", function()
  local heading, tilt = visitor.body().rotation.y, camera.current().rotation.x
  control("mouse.right", 1)
  step()
  expect(game.count("mouse-capture"), 1)
  control("mouse.move-x", 250)
  control("mouse.move-y", 100)
  step()
  expect(visitor.body().rotation.y, heading - 0.1)
  expect(camera.current().rotation.x, tilt + 0.04)
  control("mouse.right", 0)
  step()
  expect(game.count("mouse-capture"), 0)
end)

test("a click fades the crane into a bow, which lowers its lantern", function()
  local bird, lantern = exhibit("crane/bird"), exhibit("crane/bird/lantern")
  step()
  local height = lantern.world_position.y
  visitor.click_on(lantern)
  step(5)
  expect(bird.model_animation, {playing = "Bow", fading = {{clip = "Idle"}}})
  wait(1.1)
  assert(lantern.world_position.y < height - 0.4)
  wait_until(function() return bird.model_animation.playing == "Idle" end, 2)
end)

test("the plate drops the bodies, and a save in mid-fall goes on exactly", function()
  step()
  local first = exhibit("bodies").vars.load
  walk_to_the_plate()
  expect(first.alive, false)
  wait_until(function() return body("box").position.y < 0.5 end)
  visitor.hit("key.f5")
  local saved = bodies_now()
  assert(body("cone").dynamic_body.velocity.y < -2)
  wait(2)
  local landed = bodies_now()
  expect(body("cone").dynamic_body.contacts[1].entity, body("cylinder"))
  expect(exhibit("bodies/gauge").vars.height, 1.65, 0.1)

  visitor.hit("key.f9")
  expect(bodies_now(), saved, 0)
  wait(2)
  expect(bodies_now(), landed, 0)
end)

test("the plan is orthographic, and exhibits can be clicked in it", function()
  visitor.hit("key.tab")
  expect(camera.current().camera.projection, "orthographic")
  expect(visitor.click_on(exhibit("case/gem")), "Glass")
  visitor.hit("key.tab")
  expect(camera.current(), visitor.body():child("eyes"))
end)
