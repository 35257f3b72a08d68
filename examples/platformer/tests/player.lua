-- Plays as a person would: by looking, and pressing actions.
local player = {}

function player.fox() return game.first("hero") end

local function steer_to(x)
  local fox = player.fox()
  local gap = x - fox.position.x - fox.kinematic_body.velocity.x * 0.08
  press("run", math.max(-1, math.min(1, gap * 3)))
  return math.abs(x - fox.position.x) < 0.15
end

local function beetle_ahead()
  for _, enemy in ipairs(game.query("stompable", "character", "trigger-region")) do
    local way = enemy.position - player.fox().position
    if way.x > 0 and way.x < 2.2 and math.abs(way.y) < 0.5 then return enemy end
  end
end

local function leap(place)
  press("jump")
  step(2)
  wait_until(function()
    steer_to(place())
    return player.fox().character.on_ground
  end)
  release("jump")
  release("run")
  step()
end

function player.jump_to(x) leap(function() return x end) end

function player.run_to(x)
  wait_until(function()
    local beetle = beetle_ahead()
    if beetle then leap(function() return (beetle.alive and beetle or player.fox()).position.x end) end
    return steer_to(x) and player.fox().character.on_ground
  end)
  release("run")
end

function player.ride(lift, from, to)
  local function reaches(place) return function() return lift.world_position:distance(place) < 0.01 end end
  wait_until(function() return not reaches(from)() end)
  wait_until(reaches(from))
  leap(function() return lift.position.x end)
  expect(player.fox().character.ground, lift)
  wait_until(reaches(to))
end

function player.bounce_to(x)
  press("run", 1)
  wait_until(function() return player.fox().kinematic_body.velocity.y > 20 end)
  player.run_to(x)
end

function player.leave_for(name)
  press("run", 1)
  wait_until(function() return scene.current().id == name end)
  release("run")
  wait(0.2)
end

-- Takes pairs of where to take off and where to land.
function player.cross(...)
  for _, jump in ipairs({...}) do
    player.run_to(jump[1])
    player.jump_to(jump[2])
  end
end

return player
