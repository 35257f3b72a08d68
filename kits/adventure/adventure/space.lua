-- Places and directions in a room.
local space = {}

---@param point VectorLike
---@return Vector
function space.flat(point)
  local whole = vec(point)
  return vec(whole.x, whole.y)
end

---@param entity Entity
---@return Vector
function space.position(entity)
  return space.flat(entity.world_position)
end

---Where one stands to act on a thing, in its space.
---@param thing Entity
---@return Vector
function space.stand(thing)
  return vec(thing.interactive and thing.interactive.stand or {0, 0})
end

---@param entity Entity
---@param way Vector
function space.face(entity, way)
  if way:length() < 0.001 then return end
  if math.abs(way.x) * 2 >= math.abs(way.y) then
    entity.walker.facing = way.x > 0 and "right" or "left"
  else
    entity.walker.facing = way.y > 0 and "up" or "down"
  end
end

---@param entity Entity
---@param point Vector
---@param relative_to? Entity
function space.send(entity, point, relative_to)
  entity.walker.destination, entity.walker.relative_to = point, relative_to
end

---The platform whose ground is at a point, if any.
---@param point Vector
---@param walker? Entity # Its own obstacle does not count.
---@return Entity? platform
---@return Entity? area
function space.platform_at(point, walker)
  local area = navigation.area_at(point, {within = scene.current(), ignore = walker})
  local above = area
  while above and not above.platform do above = above.parent end
  return above, area
end

return space
