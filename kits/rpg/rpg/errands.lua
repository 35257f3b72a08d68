-- The system that takes an actor to what it means to use or to fight, and has it do that.
local actors = require("rpg.actors")
local combat = require("rpg.combat")
local space = require("rpg.space")
local uses = require("rpg.uses")
local walking = require("rpg.walking")

local errands = {}

-- An actor that can come no nearer to a thing than this, as at a table, uses it from there.
local STRETCH = 1.3
local CHASE_TICKS, A_STEP = 15, 0.2

---@param actor Entity
---@param subject Entity
---@param pace? number
function errands.begin(actor, subject, pace)
  walking.go(actor, (uses.place(subject, actor)), pace)
  actor.actor_activity.subject = subject
end

---It gives up on a foe that it can come no nearer to.
---@param actor Entity
---@param foe Entity
---@param is_in_reach boolean
local function fight(actor, foe, is_in_reach)
  local activity = actor.actor_activity
  if is_in_reach then
    activity.path = {}
    combat.strike(actor, foe)
    if actors.is_defeated(foe) then walking.stop(actor) end
  elseif game.tick() % CHASE_TICKS == 0 then
    walking.go(actor, foe.world_position, activity.pace)
    local last = activity.path[#activity.path]
    if not last or space.distance(actor.world_position, last.at) < A_STEP then walking.stop(actor) end
  end
end

---@param actor Entity
---@param dt number
function update(actor, dt)
  local activity = actor.actor_activity
  activity.cooldown, activity.ordered = math.max(activity.cooldown - dt, 0), math.max(activity.ordered - dt, 0)
  local subject = activity.subject
  if not subject or #activity.climb > 0 or actors.is_defeated(actor) then return end
  local point, reach = uses.place(subject, actor)
  local distance = space.distance(actor.world_position, point)
  if distance <= math.max(reach, STRETCH) and uses.is_walled_off(subject, actor, point) then distance = math.huge end
  local is_exact = subject.scenery_marks or subject.scenery_portal_aperture
  if actors.is_foe(actor, subject) then
    fight(actor, subject, distance <= reach)
  elseif #activity.path == 0 or distance <= reach and not is_exact then
    walking.stop(actor)
    if distance > STRETCH and subject.actor_activity and walking.is_moving(subject) then
      errands.begin(actor, subject, activity.pace)
    elseif distance <= STRETCH then
      space.face(actor, space.across(actor.world_position, subject.world_position))
      subject:send("interact", {actor = actor})
    end
  end
end

return errands
