-- A game's own walking, in place of the kit's: along x and then along y, by properties alone.
---@param event Event.tick
---@param entity Entity
function rook(event, entity)
  local walker = entity.walker
  if not walker.destination then return end
  local goal = vec(walker.destination) + (walker.relative_to and walker.relative_to.world_position or vec(0, 0))
  local at = entity.world_position
  local corner = math.abs(at.x - goal.x) > 0.001 and vec(goal.x, at.y) or goal
  entity.world_position = at:toward(corner, walker.speed * event.dt)
  if entity.world_position:distance(goal) < 0.001 then walker.destination = nil end
end
