-- Walking, looking and clicking. Angles are in turns.
local TURNS_A_SECOND = 0.3
local TURNS_A_PIXEL = 0.0004
local STEEPEST = 0.22

---@param event Event.tick
---@param visitor Entity
function steer(event, visitor)
  local turn = input.value("turn") * TURNS_A_SECOND * event.dt + input.value("look") * TURNS_A_PIXEL

  -- The body turns, and only the eyes tilt.
  local eyes = assert(visitor:child("eyes"))
  visitor.rotation.y = visitor.rotation.y - turn.x
  eyes.rotation.x = math.max(-STEEPEST, math.min(eyes.rotation.x + turn.y, STEEPEST))

  local walk = input.value("walk"):rotated(visitor.rotation.y)
  visitor.character.move = vec(walk.x, 0, -walk.y)
  visitor.character.jump = input.pressed("jump")
end

---@param event Event.action
---@param visitor Entity
function choose(event, visitor)
  if event.action ~= "choose" or not event.pressed then return end
  local hit = picking.at(input.value("point"), {ignore = visitor})
  local chosen = hit and hit.entity
  while chosen and not chosen.exhibit do chosen = chosen.parent end
  if chosen then
    game.find("hall/guide/card").exhibit = chosen.exhibit
    chosen:send("chosen")
  end
end
