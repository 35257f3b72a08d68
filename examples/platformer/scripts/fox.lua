local FULL_HEARTS = 3
local KNOCK_BACK = vec(4.5, 10)

---@param fox Entity
---@param hearts integer
local function set_hearts(fox, hearts)
  fox.hero.hearts = hearts
  game.send("hearts-changed", {hearts = hearts})
end

---@param fox Entity
---@return string
local function clip_for(fox)
  local velocity = fox.kinematic_body.velocity
  if not fox.character.on_ground then return velocity.y > 0 and "rise" or "fall" end
  return fox.character.move.x ~= 0 and "run" or "idle"
end

---@param fox Entity
---@param event_type string
---@param clip string
local function kick_up_dust(fox, event_type, clip)
  game.send(event_type, {to = fox:child("look")})
  fox:child("dust").particles.burst = 7
  sound.play(clip, {pitch = random.number(0.95, 1.05)})
end

---@param event Event.tick
---@param fox Entity
function steer(event, fox)
  local character, look = fox.character, assert(fox:child("look"))
  local run = input.value("run") --[[@as number]]
  character.move.x = run
  character.jump = input.pressed("jump")
  character.drop = input.just_pressed("drop")

  if run ~= 0 then look.rotation.y = run < 0 and 0.5 or 0 end
  animation.play(look, clip_for(fox))
  if character.just_jumped then kick_up_dust(fox, "jumped", "sounds/jump.wav") end
  if character.just_landed then kick_up_dust(fox, "landed", "sounds/land.wav") end

  local journey = game.root().journey
  journey.time = journey.time + event.dt
end

---@param event Event.launched
---@param fox Entity
function launch(event, fox)
  fox.kinematic_body.velocity.y = event.speed
end

---@param event Event.hurt
---@param fox Entity
function take_hit(event, fox)
  if fox:has("shielded") then return end
  local away = fox.world_position.x < event.from.x and -1 or 1
  fox.character.move.x = 0
  fox.kinematic_body.velocity = KNOCK_BACK * vec(away, 1)
  set_hearts(fox, fox.hero.hearts - 1)
  fox.state = "reeling"
  game.send("shake")
end

---@param _ Event
---@param fox Entity
function remember_start(_, fox)
  fox.hero.checkpoint = vec(fox.position.x, fox.position.y)
end

---@param event Event
---@param fox Entity
function rest(event, fox)
  fox.hero.checkpoint = vec(event.source_entity.position.x, event.source_entity.position.y)
  set_hearts(fox, FULL_HEARTS)
end

---@param _ Event
---@param fox Entity
function revive(_, fox)
  fox.position = fox.hero.checkpoint
  fox.kinematic_body.velocity = vec(0, 0)
  set_hearts(fox, FULL_HEARTS)
  local journey = game.root().journey
  journey.falls = journey.falls + 1
end
