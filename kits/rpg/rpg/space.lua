-- Distances and directions on the ground, which is the plane of x and z. An actor faces -z, as a camera does.
local space = {}

---Floors further apart than this are different storeys.
space.STOREY = 1.2

---@param from Vector
---@param to Vector
---@return Vector
function space.across(from, to)
  return vec(to.x - from.x, 0, to.z - from.z)
end

---It is infinite between storeys.
---@param from Vector
---@param to Vector
---@return number
function space.distance(from, to)
  return math.abs(to.y - from.y) > space.STOREY and math.huge or space.across(from, to):length()
end

---@param middle Vector
---@param radius number
---@return Vector
function space.somewhere_near(middle, radius)
  local away = vec(radius * math.sqrt(random.number()), 0):rotated(random.number())
  return middle + vec(away.x, 0, away.y)
end

---Whether a point is over a rectangle round the entity's origin, and no further than `height` above or below it.
---@param entity Entity
---@param size Vector
---@param height number
---@param point Vector
---@return boolean
function space.covers(entity, size, height, point)
  local at = entity:to_local(point)
  return at ~= nil and math.abs(at.x) <= size.x / 2 and math.abs(at.z) <= size.y / 2 and math.abs(at.y) <= height
end

---Turns an entity towards a direction in the world.
---@param entity Entity
---@param direction Vector
---@param most? number In turns.
function space.face(entity, direction, most)
  local ahead = entity:to_local(entity.world_position + direction)
  if not ahead or direction:length() < 0.001 then return end
  local turn, limit = vec(-ahead.z, -ahead.x):angle(), most or 1
  entity.rotation.y = (entity.rotation.y + math.max(-limit, math.min(limit, turn))) % 1
end

---The points in the world of the entity's marks for an activity, on all its sides.
---@param entity Entity
---@param activity string
---@return Vector[]
function space.marks(entity, activity)
  local found = {}
  local function gather(item)
    if type(item) ~= "table" and type(item) ~= "userdata" then return end
    if type(item[1] or item.x) == "number" then
      table.insert(found, entity:to_world(item))
    else
      for _, inner in pairs(item) do gather(inner) end
    end
  end
  gather(entity.scenery_marks and copy(entity.scenery_marks)[activity])
  return found
end

---@generic T
---@param things T[]
---@param measure fun(thing: T): number? Nil leaves it out.
---@return T?
function space.nearest(things, measure)
  local best, least = nil, math.huge
  for _, thing in ipairs(things) do
    local distance = measure(thing)
    if distance and distance < least then best, least = thing, distance end
  end
  return best
end

return space
