-- What can be used, what that is called, and where to stand for it.
local actors = require("rpg.actors")
local climbing = require("rpg.climbing")
local combat = require("rpg.combat")
local inventory = require("rpg.inventory")
local openings = require("rpg.openings")
local space = require("rpg.space")
local words = require("rpg.words")

local uses = {}

local REACH, MARK_REACH, SIGHT = 1.2, 0.6, 8
-- A hand goes over what is lower than this, and a thing may be set this deep in a wall.
local SHOULDER, RECESS = 1.1, 0.3
local ASPECTS = {"scenery::Usable", "scenery::Door", "scenery::Container", "scenery::Sign", "scenery::Stairs",
  "scenery::Ladder", "mechanics::PushButton", "mechanics::ToggleButton", "inventory::Item", "inventory::Document",
  "rpg.PortalTarget", "actor::Health"}

---@param thing Entity
---@param actor Entity
---@return string?
local function verb_key(thing, actor)
  if thing.inventory_item then return "take" end
  if thing.scenery_door then return thing.scenery_door.open and "close" or "open" end
  if thing.scenery_container then return openings.is_open(thing) and "search" or "open" end
  if thing.scenery_sign or thing.inventory_document then return "read" end
  if thing.scenery_stairs or thing.scenery_ladder then return "climb" end
  if thing.mechanics_push_button or thing.mechanics_toggle_button then return "press" end
  if thing.scenery_portal_aperture and thing.portal_target then return "enter" end
  local purse = thing.inventory_container
  if thing ~= actor and actors.is_defeated(thing) and purse and (purse.coins > 0 or inventory.items(thing)[1]) then
    return "search"
  end
end

---What using the thing is called, or nil if the actor cannot.
---@param thing Entity
---@param actor Entity
---@return string?
function uses.verb(thing, actor)
  if inventory.holder(thing) or thing.visible == false then return nil end
  if actors.is_foe(actor, thing) then return words.get("attack") end
  if thing.scenery_usable and not actors.is_defeated(thing) then return thing.scenery_usable.verb end
  local key = verb_key(thing, actor)
  return key and words.get(key)
end

---Where the actor goes to use the thing, and how near to that it must come.
---@param thing Entity
---@param actor Entity
---@return Vector point
---@return number reach
function uses.place(thing, actor)
  local from, base = actor.world_position, thing.world_position
  if actors.is_foe(actor, thing) then return base, combat.weapon(actor).range end
  if thing.scenery_stairs or thing.scenery_ladder then return (climbing.ends_from(thing, from)), MARK_REACH end
  local aperture = thing.scenery_portal_aperture
  if aperture then return thing:to_world(aperture.offset - vec(0, aperture.size.y / 2, 0)), MARK_REACH end
  for _, activity in ipairs(thing.scenery_marks and {"use", "enter", "sit", "sleep"} or {}) do
    local mark = space.nearest(space.marks(thing, activity), function(point) return point:distance(from) end)
    if mark then return vec(mark.x, base.y, mark.z), MARK_REACH end
  end
  return base, REACH
end

---Whether a wall stands between the actor and the place from which a thing is used.
---@param thing Entity
---@param actor Entity
---@param point Vector
---@return boolean
function uses.is_walled_off(thing, actor, point)
  local shoulder = actor.world_position + vec(0, SHOULDER, 0)
  local hand = vec(point.x, shoulder.y, point.z):toward(shoulder, RECESS)
  return hand ~= shoulder and physics.cast_ray(shoulder, hand, {mask = "-actors", ignore = {actor, thing}}) ~= nil
end

---What the actor can use without a step. A foe comes first, and then the nearest.
---@param actor Entity
---@return Entity?
function uses.at_hand(actor)
  local things, from = {}, actor.world_position
  for _, aspect in ipairs(ASPECTS) do
    local found = game.query(aspect)
    table.move(found, 1, #found, #things + 1, things)
  end
  return space.nearest(things, function(thing)
    if thing.world_position:distance(from) > SIGHT or not uses.verb(thing, actor) then return nil end
    local point, reach = uses.place(thing, actor)
    local distance = space.distance(from, point)
    if distance > math.max(reach, REACH) or uses.is_walled_off(thing, actor, point) then return nil end
    return actors.is_foe(actor, thing) and distance - 1000 or distance
  end)
end

return uses
