-- The system that has each actor pursue the first of its goals that applies.
local actors = require("rpg.actors")
local errands = require("rpg.errands")
local space = require("rpg.space")
local walking = require("rpg.walking")

local RETHINK = 0.3

---@param actor Entity
---@param radius number
---@return Entity?
local function nearest_foe(actor, radius)
  return space.nearest(game.query("actor::Ally", "actor::Health"), function(other)
    local distance = space.distance(actor.world_position, other.world_position)
    return distance <= radius and actors.is_foe(actor, other) and distance or nil
  end)
end

---Each is called when the actor has rested. It is given the goal's target, or the foe that made the goal apply.
---@type table<string, fun(actor: Entity, goal: Type.Goal, target: Entity)>
local PURSUITS = {}

function PURSUITS.stay(actor, goal, target)
  local post = target and target.world_position or vec(actor.actor_activity.home)
  if not walking.is_moving(actor) and space.distance(actor.world_position, post) > 0.5 then
    walking.go(actor, post, goal.pace)
  end
end

function PURSUITS.wander(actor, goal)
  if walking.is_moving(actor) then return end
  walking.go(actor, space.somewhere_near(vec(actor.actor_activity.home), goal.radius), goal.pace)
  actor.actor_activity.rest = random.number(2, 5)
end

function PURSUITS.patrol(actor, goal, target)
  local activity = actor.actor_activity
  local mark = activity.waymark or target
  if walking.is_moving(actor) then return end
  activity.waymark = mark
  if space.distance(actor.world_position, mark.world_position) > 0.5 then
    return walking.go(actor, mark.world_position, goal.pace)
  end
  walking.arrive(actor, mark)
  local stop = mark.scenery_waymark
  activity.waymark, activity.rest = stop and stop.next, stop and stop.pause or 0
end

function PURSUITS.follow(actor, goal, target)
  if space.distance(actor.world_position, target.world_position) > goal.radius then
    walking.go(actor, target.world_position, goal.pace)
  else
    walking.stop(actor)
  end
end

function PURSUITS.attack(actor, goal, foe)
  if actor.actor_activity.subject ~= foe then errands.begin(actor, foe, goal.pace) end
end

function PURSUITS.flee(actor, goal, foe)
  local away = space.across(foe.world_position, actor.world_position):normalized()
  walking.go(actor, actor.world_position + away * goal.radius, goal.pace)
end

---@param actor Entity
---@param goal Type.Goal
---@return boolean applies
---@return Entity? target
local function consider(actor, goal)
  local health = actor.actor_health
  if goal.signal ~= "" and not game.root().mechanics_signals.live[goal.signal] then return false end
  if goal.health_below and not (health and health.hp < health.max * goal.health_below) then return false end
  if goal.type == "stay" or goal.type == "wander" then return true, goal.target end
  local target = goal.target
  if goal.type == "attack" or goal.type == "flee" then target = nearest_foe(actor, goal.radius) end
  return target ~= nil, target
end

---@param actor Entity
function abandon(actor)
  if not actor.actor_activity then return end
  walking.stop(actor)
  actor.actor_activity.goal, actor.actor_activity.rest = 0, 0
end

---@param actor Entity
---@param dt number
function update(actor, dt)
  local activity = actor.actor_activity
  activity.home = activity.home or actor.world_position
  if activity.ordered > 0 or actors.is_defeated(actor) then return end
  for index, goal in ipairs(actor.actor_goals) do
    local applies, target = consider(actor, goal)
    if applies then
      if activity.goal ~= index then abandon(actor) end
      activity.goal, activity.rest = index, math.max(activity.rest - dt, 0)
      if activity.rest > 0 then return end
      activity.rest = RETHINK
      return PURSUITS[goal.type](actor, goal, target --[[@as Entity]])
    end
  end
  if activity.goal ~= 0 then abandon(actor) end
end
