-- Doors and containers, and their locks.
local actors = require("rpg.actors")
local inventory = require("rpg.inventory")
local words = require("rpg.words")

local openings = {}

---@param entity Entity
---@return boolean
function openings.is_open(entity)
  local opening = entity.scenery_door or entity.scenery_container or entity.mechanics_controlled_openable
  return opening ~= nil and opening.open
end

---@param entity Entity
---@param open boolean
function openings.set(entity, open)
  local controlled, was_open = entity.mechanics_controlled_openable, openings.is_open(entity)
  if controlled and controlled.open ~= open then controlled.open = open end
  if was_open == open then return end
  local opening = entity.scenery_door or entity.scenery_container
  if opening then opening.open = open end
  entity:send("open-changed", {open = open})
end

---@param lock Component.scenery_Door|Component.scenery_Container
---@param actor Entity
---@return boolean
local function unlock(lock, actor)
  local key = lock.key ~= "" and inventory.items(actor, lock.key)[1]
  if key then
    words.notify(actor, "unlocked", key.name)
  elseif lock.difficulty > 0 and actors.skill(actor, "lockpicking") >= lock.difficulty then
    words.notify(actor, "picked")
  else
    words.notify(actor, "locked")
    return false
  end
  lock.locked = false
  return true
end

---Has an actor open it, with a key or by skill if it is locked.
---@param entity Entity
---@param actor Entity
---@return boolean is_open
function openings.open(entity, actor)
  if openings.is_open(entity) then return true end
  local lock = entity.scenery_door or entity.scenery_container
  if entity.mechanics_controlled_openable then
    words.notify(actor, "controlled")
  elseif not lock.locked or unlock(lock, actor) then
    openings.set(entity, true)
    local automatic = entity.mechanics_auto_door
    if automatic then automatic.remaining = automatic.delay end
  end
  return openings.is_open(entity)
end

return openings
