local player = require("player")

local function put_fox(x, y)
  step()
  player.fox().world_position = vec(x, y, 0)
  return player.fox()
end

local function hit(key)
  control(key, 1)
  step()
  control(key, 0)
  step(2)
end

local function height_of_jump(held)
  local fox = player.fox()
  wait_until(function() return fox.character.on_ground end)
  local floor = fox.position.y
  press("jump")
  step(held)
  release("jump")
  wait_until(function() return fox.kinematic_body.velocity.y <= 0 end)
  return fox.position.y - floor
end

test("a tap hops, and a held button jumps high", {scene = "meadow"}, function()
  assert(height_of_jump(2) < 1.5)
  expect(height_of_jump(24), 3.4, 0.2)
end)

test("a beetle hurts from the side, and is squashed from above", {scene = "meadow"}, function()
  local fox, beetle = put_fox(27, -2.5), game.first("stompable")
  wait_until(function() return fox.state == "reeling" end)
  wait(1)
  expect(fox.hero.hearts, 2)
  put_fox(beetle.position.x, -1)
  wait_until(function() return not beetle.alive end, 1)
  expect(fox.hero.hearts, 2)
end)

test("a beetle turns at a wall and at a ledge", {scene = "meadow"}, function()
  local beetle = game.first("stompable")
  for _, x in ipairs({24.4, 33.5}) do
    wait_until(function() return beetle.state == "turning" end)
    expect(beetle.position.x, x, 0.1)
    wait(0.5)
  end
end)

test("spikes take every heart of a fox who stays", {scene = "cavern"}, function()
  local fox = put_fox(30, -2)
  wait_until(function() return fox.state == "fallen" end)
  wait_until(function() return fox.state == "playing" end)
  expect(fox.hero.hearts, 3)
  expect(fox.position.x, 3.5)
end)

test("a bat dives, and goes back to sleep", {scene = "cavern"}, function()
  local bat = game.first("hunter")
  put_fox(18, -1.5)
  wait_until(function() return bat.state == "diving" end)
  put_fox(4, -1.5)
  wait_until(function() return bat.state == "sleeping" end)
  expect(bat.position.x, 20.5)
end)

test("a fall leads back to the last lantern", {scene = "meadow"}, function()
  player.cross({12.5, 15})
  player.run_to(20)
  local fox = put_fox(35.5, -4)
  wait_until(function() return game.root().journey.falls == 1 end)
  expect(fox.position.x, 18.5)
end)

test("pausing stops play, and the title continues from the last lantern", {scene = "meadow"}, function()
  player.cross({12.5, 15})
  player.run_to(20)
  hit("key.escape")
  local journey = copy(game.root().journey)
  wait(0.5)
  expect(game.root().journey.time, journey.time)
  hit("key.escape")
  wait(0.5)
  assert(game.root().journey.time > journey.time)

  hit("key.escape")
  click(game.find("meadow/pause/leave"))
  step(3)
  expect(game.root().time_aware.time_scale, 1)
  hit("key.enter")
  expect(player.fox().position.x, 18.5, 1)
  expect(game.root().journey.coins, journey.coins)
end)
