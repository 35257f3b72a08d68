-- The hooks that run when an aspect comes, changes or goes. Each works out again all that the aspect bears on.
local climbing = require("rpg.climbing")
local derived = require("rpg.derived")
local effects = require("rpg.effects")
local grid = require("rpg.grid")
local inventory = require("rpg.inventory")
local looks = require("rpg.looks")
local solids = require("rpg.solids")

look, armature = looks.refresh, looks.animate

---@param entity Entity
function colliders(entity)
  solids.refresh(entity)
  looks.swing(entity)
end

---@param entity Entity
function floor(entity)
  looks.refresh(entity)
  solids.refresh(entity)
end

---@param entity Entity
function wall(entity)
  if entity.wall_size then grid.snap(entity) end
  solids.refresh(entity)
end

---@param entity Entity
function water(entity)
  looks.refresh(entity)
  effects.particles(entity)
end

---@param entity Entity
function link(entity)
  local bottom, top = climbing.ends(entity)
  derived.set(entity, "std.path-link",
    (entity.scenery_stairs or entity.scenery_ladder) and {from = entity:to_local(bottom), to = entity:to_local(top)})
end

---@param entity Entity
function item(entity)
  local slot = inventory.slot(entity)
  if inventory.holder(entity) and not slot then
    derived.set(entity, "std.visible", false)
  else
    derived.set(entity, "std.visible", nil)
  end
  derived.set(entity, "std.bone-attachment", slot and entity.parent.actor_model and {bone = slot})
  looks.refresh(entity)
  solids.refresh(entity)
end

---@param entity Entity
function holder(entity)
  for _, child in ipairs(entity.children) do
    if child.inventory_item then item(child) end
  end
end

---@param entity Entity
function actor_body(entity)
  local body = entity.actor_physics
  local height = body and math.max(body.height, body.radius * 2)
  -- Actors pass through each other, so that none can hold up another in a doorway.
  derived.patch(entity, "std.kinematic-body", body and {shape = {capsule = {r = body.radius, h = height}},
    offset = {0, height / 2, 0}, mass = body.mass, layers = {"actors"}, mask = {"-actors"}})
  derived.patch(entity, "std.character", body and {speed = body.speed})
end
