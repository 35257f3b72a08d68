-- The body, the obstacles and the walkable ground that an entity's colliders and floor give it.
local derived = require("rpg.derived")
local floors = require("rpg.floors")
local grid = require("rpg.grid")
local inventory = require("rpg.inventory")
local openings = require("rpg.openings")

local solids = {}

local THINNEST = 0.001

---@param collider Type.SceneryCollider
---@param entity Entity
---@return Vector half
---@return Vector middle
local function extent(collider, entity)
  local half, base = vec(collider.size), vec(collider.offset)
  if half:length() == 0 then
    local x, z = grid.size(entity)
    half, base = vec(x, 1, z) / 2, base + vec(x - 1, 0, z - 1) / 2
  end
  half = vec(math.max(half.x, THINNEST), math.max(half.y, THINNEST), math.max(half.z, THINNEST))
  return half, base + vec(0, half.y, 0)
end

---@param collider Type.SceneryCollider
---@param entity Entity
---@param margin number
---@return table
local function part_of(collider, entity, margin)
  local half, middle = extent(collider, entity)
  local size, turn = (half + vec(margin, 0, margin)) * 2, collider.facing / 4
  local part = {offset = middle, rotation = {0, turn, 0}}
  if collider.shape == "ramp" then
    -- A catalogue's ramp rises along z, and the engine's along x.
    part.shape, part.rotation[2] = {ramp = {w = size.z, h = size.y, d = size.x}}, turn - 0.25
  elseif collider.shape == "cylinder" then
    part.shape = {cylinder = {r = math.max(size.x, size.z) / 2, h = size.y}}
  elseif collider.shape == "sphere" then
    local radius = math.max(size.x, size.y, size.z) / 2
    part.shape, part.offset = {sphere = {r = radius}}, middle + vec(0, radius - margin - half.y, 0)
  elseif collider.shape == "ellipsoid" then
    part.shape, part.scale = {sphere = {r = 0.5}}, size
  else
    part.shape = {box = {w = size.x, h = size.y, d = size.z}}
  end
  return part
end

---@param width number
---@param depth number
---@param top VectorLike
---@param cost number
local function area_of(width, depth, top, cost)
  return {shape = {box = {width, depth}}, plane = "xz", offset = top, cost = cost}
end

---@param entity Entity
---@param found table
local function add_colliders(entity, found)
  local is_shut = not openings.is_open(entity)
  local opens_itself = entity.mechanics_auto_door and entity.scenery_door and not entity.scenery_door.locked
  for _, collider in ipairs(not inventory.holder(entity) and entity.scenery_colliders or {}) do
    local kind = collider.type
    local is_solid = kind == "solid" or kind == "ladder" or kind == "door" and is_shut
    if is_solid then table.insert(found.body, part_of(collider, entity, 0)) end
    if kind == "sensor" then table.insert(found.sensors, part_of(collider, entity, 0)) end
    if kind == "hint" or is_solid and not (kind == "door" and opens_itself) then
      table.insert(found.obstacles, part_of(collider, entity, collider.margin))
    end
    if is_solid and collider.walkable and collider.shape ~= "ramp" and not found.area then
      local half, middle = extent(collider, entity)
      if collider.facing % 2 == 1 then half.x, half.z = half.z, half.x end
      found.area = area_of(half.x * 2, half.z * 2, middle + vec(0, half.y, 0), 1)
    end
  end
end

---@param entity Entity
---@param found table
local function add_floor(entity, found)
  local slab, nav = floors.geometry(entity), entity.floor_nav
  local width, depth, top = slab and slab.size.x or 1, slab and slab.size.y or 1, slab and slab.raise or 0
  if slab then
    table.insert(found.body, {shape = {box = {w = width, h = slab.thickness, d = depth}},
      offset = {0, top - slab.thickness / 2, 0}})
  end
  if entity.terrain_hole or nav and nav.blocked then
    table.insert(found.obstacles, {shape = {box = {w = width, h = 1, d = depth}}, offset = {0, top + 0.5, 0}})
  elseif slab then
    found.area = area_of(width, depth, {0, top, 0}, nav and nav.cost or 1)
  end
end

---@param parts table[]
---@return table?
local function compound(parts)
  return parts[1] and {parts = parts}
end

---@param entity Entity
function solids.refresh(entity)
  local found = {body = {}, obstacles = {}, sensors = {}}
  add_floor(entity, found)
  add_colliders(entity, found)
  local moves = entity.kinematic_body or entity.dynamic_body
  derived.set(entity, "std.static-body", not moves and compound(found.body) or nil)
  derived.set(entity, "std.path-obstacle", compound(found.obstacles))
  derived.set(entity, "std.walkable-area", found.area)
  derived.set(entity, "std.trigger-region", compound(found.sensors))
end

return solids
