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
  local walker = entity.walker
  walker.destination, walker.relative_to, walker.route = point, relative_to, {}
end

---@param entity Entity
function space.stop(entity)
  local walker = entity.walker
  walker.destination, walker.relative_to, walker.route = nil, nil, {}
end

---How far up a polygon a point is, from 0 to 1, or nil if it is outside.
---@param outline Vector[]
---@param point Vector
---@return number?
function space.height_in(outline, point)
  local is_inside, low, high, last = false, math.huge, -math.huge, outline[#outline]
  for _, corner in ipairs(outline) do
    if (corner.y > point.y) ~= (last.y > point.y)
      and point.x < corner.x + (last.x - corner.x) * (point.y - corner.y) / (last.y - corner.y) then
      is_inside = not is_inside
    end
    low, high, last = math.min(low, corner.y), math.max(high, corner.y), corner
  end
  return is_inside and (point.y - low) / (high - low) or nil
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
