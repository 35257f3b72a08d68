-- Travel, and the system that sends actors through portals.
local actors = require("rpg.actors")
local inventory = require("rpg.inventory")
local walking = require("rpg.walking")

local portals = {}

local DEPTH, SILL = 0.4, 0.5

---@param leader Entity
---@return Entity[]
local function party_of(leader)
  local party = {leader}
  for _, other in ipairs(game.query("actor::Goals", "actor::Activity")) do
    for _, goal in ipairs(other.actor_goals) do
      local signal = goal.signal == "" or game.root().mechanics_signals.live[goal.signal]
      if goal.type == "follow" and goal.target == leader and signal and not actors.is_defeated(other) then
        table.insert(party, other)
        break
      end
    end
  end
  return party
end

---What a global entity was authored with stays in its scene, so the game owns it for the journey.
---@param holder Entity
---@param luggage Entity[]
local function pack(holder, luggage)
  for _, item in ipairs(inventory.items(holder)) do
    item.owner = game.root()
    if not item.global then table.insert(luggage, item) end
    pack(item, luggage)
  end
end

---Those who were made global only to come along, and follow no longer, stay in this scene.
---@param party Entity[]
local function leave_behind(party)
  local is_coming = {}
  for _, actor in ipairs(party) do is_coming[actor] = true end
  for _, actor in ipairs(game.query("actor::Activity", "std.global")) do
    if actor.actor_activity.was_brought and not is_coming[actor] then
      actor.global, actor.actor_activity.was_brought = nil, false
      actor.owner = scene.current()
    end
  end
end

---Takes an actor, what it carries and those who follow it to a place. It cannot be called from a system.
---@param leader Entity
---@param realm string A scene, or "" for this one.
---@param position VectorLike
function portals.travel(leader, realm, position)
  local party = party_of(leader)
  if realm ~= "" and realm ~= scene.current().id then
    local luggage = {}
    leave_behind(party)
    for _, actor in ipairs(party) do
      if actor ~= leader and not actor.global then actor.actor_activity.was_brought = true end
      actor.global = {}
      actor.owner = game.root()
      pack(actor, luggage)
    end
    local has_changed, fault = pcall(scene.change, realm)
    for _, item in ipairs(luggage) do item.owner = item.parent end
    if not has_changed then error(fault, 0) end
  end
  for _, actor in ipairs(party) do
    actor.world_position = position
    local activity = actor.actor_activity
    if activity then
      walking.stop(actor)
      activity.in_portal, activity.climb, activity.home = true, {}, nil
    end
  end
  for _, watcher in ipairs(game.query("std.follow")) do
    if watcher.follow.target == leader then watcher.follow.started = false end
  end
  leader:send("travelled", {realm = scene.current().id})
end

---On which side of the aperture a point is, if it is in it.
---@param entity Entity
---@param point Vector
---@return string?
local function side_of(entity, point)
  local aperture, at = entity.scenery_portal_aperture, entity:to_local(point)
  if not at then return nil end
  at = at - aperture.offset + vec(aperture.displacement, 0, 0)
  if math.abs(at.x) > DEPTH or math.abs(at.z) > aperture.size.x / 2 then return nil end
  return math.abs(at.y) <= aperture.size.y / 2 + SILL and (at.x >= 0 and "front" or "back") or nil
end

---@param actor Entity
function update(actor)
  local activity = actor.actor_activity
  for _, entity in ipairs(game.query("rpg.Portal", "rpg.PortalTarget")) do
    local side, target = side_of(entity, actor.world_position), entity.portal_target
    if side then
      -- One who arrives in a portal must leave it first, and only a player leaves the scene.
      local may_pass = actor.actor_player or target.realm == "" or target.realm == scene.current().id
      local entrance = entity.scenery_portal_aperture.side
      if not activity.in_portal and may_pass and (entrance == "both" or entrance == side) then
        actor:start({{["rpg.travel"] = {realm = target.realm ~= "" and target.realm or nil, pos = copy(target.pos)}}})
      end
      activity.in_portal = true
      return
    end
  end
  activity.in_portal = false
end

return portals
