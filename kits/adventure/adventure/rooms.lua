-- Which global characters are in the room, and the hooks that let one shape stand for several.

---@param entity Entity
function reside(entity)
  local room, wanted = scene.current(), entity.resident.room
  local is_here = wanted == "" or wanted == room.id
  if is_here == entity:is_attached("Absent") then
    if is_here then entity:detach("Absent") else entity:attach("Absent") end
  end
  if is_here and scene.of(entity) ~= room then
    entity.parent = room
  elseif not is_here and entity.owner == game.root() and entity.parent ~= game.root() then
    entity.parent = game.root()
  end
end

---@param entity Entity
---@param shape table
---@param components string[]
local function share(entity, shape, components)
  local text = tostring(shape)
  for _, name in ipairs(components) do
    local component = entity[name]
    if component and tostring(component.shape) ~= text then component.shape = shape end
  end
end

local OF_COLLIDER, OF_AREA = {"kinematic-body", "trigger-region", "path-obstacle"}, {"trigger-region", "walkable-area"}

---@param entity Entity
function shape_collider(entity)
  if entity.collider then share(entity, entity.collider, OF_COLLIDER) end
end

---@param entity Entity
function shape_area(entity)
  if entity.area then share(entity, entity.area, OF_AREA) end
end
