-- The model, colours and clips that an entity's aspects give it.
local derived = require("rpg.derived")
local floors = require("rpg.floors")
local noise = require("rpg.noise")
local openings = require("rpg.openings")

local looks = {}

---The path of what catalogues write as `folder/file:Name`, and that name.
---@param name string
---@return string path
---@return string? inner
local function split(name)
  local file, inner = name:match("^(.*):([^:/]*)$")
  file = file or name
  return file:find("%.gl[bt]f?$") and file or file .. ".glb", inner
end

---@param entity Entity
---@param parts table[]
local function add_scenery(entity, parts)
  for index, model in ipairs(entity.scenery_models or {}) do
    local seed = noise.seed(entity.id) + index
    local function stray(variance, salt) return (noise.at(seed, salt) - 0.5) * variance end
    local scale = model.scale + stray(model.scale_variance, 0)
    local degrees = vec(model.x_rotation + stray(model.x_rotation_variance, 1),
      model.y_rotation + stray(model.y_rotation_variance, 2), model.z_rotation + stray(model.z_rotation_variance, 3))
    if model.asset ~= "" then
      table.insert(parts, {mesh = {source = model.asset}, position = model.offset, rotation = degrees / 360,
        scale = {scale, scale, scale}})
    end
  end
end

---@param entity Entity
---@return table[]
local function model_parts(entity)
  local parts, item, water = {}, entity.inventory_item, entity.sfx_water_fx
  if entity.actor_model and entity.actor_model ~= "" then
    local file, inner = split(entity.actor_model)
    table.insert(parts, {mesh = {source = inner and file .. "#" .. inner or file}})
  end
  add_scenery(entity, parts)
  floors.add_parts(entity, parts)
  if item and item.model ~= "" then table.insert(parts, {mesh = {source = item.model}}) end
  if water then
    table.insert(parts, {name = "water", mesh = {plane = {water.size.x, water.size.y}},
      material = {color = water.color, roughness = 0.25}})
  end
  return parts
end

---@param entity Entity
function looks.refresh(entity)
  local parts, materials, hidden = model_parts(entity), {}, {}
  for _, slot in ipairs(entity.color_slots or {}) do
    local color = entity.actor_colors and entity.actor_colors[slot]
    materials[slot] = color and {color = color}
  end
  for _, slot in ipairs(entity.feature_slots or {}) do
    if not (entity.actor_features and entity.actor_features[slot]) then table.insert(hidden, slot) end
  end
  derived.set(entity, "std.model", parts[1] and parts)
  derived.set(entity, "std.materials", next(materials) and materials)
  derived.set(entity, "std.hidden-nodes", hidden[1] and hidden)
end

---@param entity Entity
function looks.animate(entity)
  local armature = entity.armature
  if not armature then return derived.patch(entity, "std.model-animation", nil) end
  local clips, source = armature.clips, armature.animations ~= "" and armature.animations or armature.armature
  derived.patch(entity, "std.model-animation", {
    clips = {[clips.attack] = {once = true, fade = 0.05}, [clips.defeated] = {once = true}}})
  local playing = entity.model_animation
  playing.source = source ~= "" and split(source) or ""
  if playing.clip == "" then playing.clip = clips.stand end
end

---Catalogues name a door's clip on its collider. It plays as the door opens, and goes back at once.
---@param entity Entity
function looks.swing(entity)
  for _, collider in ipairs(not entity.scenery_moving_part and entity.scenery_colliders or {}) do
    local clip, is_open = collider.animation, openings.is_open(entity)
    if clip ~= "" and (is_open or entity.model_animation) then
      return derived.patch(entity, "std.model-animation",
        {clip = clip, clips = {[clip] = {once = true}}, speed = is_open and 1 or 0, time = not is_open and 0 or nil})
    end
  end
end

return looks
