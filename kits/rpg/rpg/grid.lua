-- Walls stand on a grid of cells one unit wide, whose middles are at whole numbers in their parent's space.
local grid = {}

---How many cells the entity covers along its own x and z.
---@param entity Entity
---@return integer x
---@return integer z
function grid.size(entity)
  local size = entity.wall_size
  return size and size.x or 1, size and size.y or 1
end

---Moves a wall to the nearest cell and quarter turn.
---@param wall Entity
function grid.snap(wall)
  local at, turn = wall.position, wall.rotation
  if not at then return end
  at.x, at.z, turn.y = math.floor(at.x + 0.5), math.floor(at.z + 0.5), math.floor(turn.y * 4 + 0.5) / 4
end

---The entity with a WallSize whose cells hold a point of the world.
---@param point VectorLike
---@return Entity?
function grid.wall_at(point)
  for _, wall in ipairs(game.query("rpg.WallSize")) do
    local at, x, z = wall:to_local(point), grid.size(wall)
    if at and at.x >= -0.5 and at.x < x - 0.5 and at.z >= -0.5 and at.z < z - 0.5 then return wall end
  end
end

return grid
