---@param fox Entity
---@param enemy Entity
---@return boolean
local function lands_on(fox, enemy)
  return fox.state == "playing" and fox.kinematic_body.velocity.y < 0 and fox.world_position.y > enemy.world_position.y
end

---Runs each tick, and not only on entry, so that a fox who stays is hurt again.
---@param _ Event.tick
---@param enemy Entity
function touch(_, enemy)
  local fox = enemy.trigger_region and enemy.trigger_region.inside[1]
  if not fox then return end
  if enemy.stompable and lands_on(fox, enemy) then
    game.send("launched", {to = fox, speed = enemy.stompable.rebound})
    game.send("stomped", {to = enemy})
  else
    game.send("hurt", {to = fox, from = vec(enemy.world_position.x, enemy.world_position.y)})
  end
end

---Turns round at a wall or a ledge.
---@param _ Event.tick
---@param beetle Entity
function patrol(_, beetle)
  local character = beetle.character
  local ahead = beetle.world_position + vec(character.move.x * 0.5, 0)
  local floor = physics.cast_ray(ahead, ahead - vec(0, 1), {mask = "default"})
  local blocked = character.on_wall and character.wall_normal.x * character.move.x < 0
  if character.on_ground and (blocked or not floor) then beetle.state = "turning" end
end

---@param _ Event.tick
---@param bat Entity
function listen(_, bat)
  local fox = assert(game.first("hero"))
  local way = fox.position - bat.position
  if way.y > 0 or math.abs(way.x) > bat.hunter.sight then return end
  bat.hunter.roost = vec(bat.position.x, bat.position.y)
  bat.hunter.prey = vec(fox.position.x, fox.position.y)
  bat.state = "diving"
end
