-- Going up and down stairs and ladders.
local space = require("rpg.space")

local climbing = {}

---Its foot and its head in the world. Without marks they are its origin and two units up.
---@param way Entity
---@return Vector bottom
---@return Vector top
function climbing.ends(way)
  return space.marks(way, "bottom")[1] or way.world_position,
    space.marks(way, "top")[1] or way:to_world(way.scenery_ladder and {-0.5, 2, 0} or {0, 2, 2})
end

---The end that is nearer to a point's height, and then the other.
---@param way Entity
---@param point Vector
---@return Vector near
---@return Vector far
function climbing.ends_from(way, point)
  local bottom, top = climbing.ends(way)
  if math.abs(point.y - top.y) < math.abs(point.y - bottom.y) then return top, bottom end
  return bottom, top
end

---@param actor Entity
---@param way Entity
function climbing.begin(actor, way)
  local activity, from = actor.actor_activity, actor.world_position
  if not activity or #activity.climb > 0 then return end
  local near, far = climbing.ends_from(way, from)
  local route = {from, near, far}
  if way.scenery_ladder then
    local bottom, top = climbing.ends(way)
    table.insert(route, 3, vec(bottom.x, top.y, bottom.z))
  end
  activity.climb, activity.climb_speed = route, (way.scenery_ladder or way.scenery_stairs).speed
end

---Carries the actor along. Its place is kept in the route, since gravity and walls move the body in between.
---@param actor Entity
---@param dt number
function climbing.advance(actor, dt)
  local route = actor.actor_activity.climb
  local at = route[1]:toward(route[2], actor.actor_activity.climb_speed * dt)
  space.face(actor, space.across(route[1], route[2]), dt * 3)
  actor.world_position, route[1] = at, at
  if actor.kinematic_body then actor.kinematic_body.velocity = {0, 0, 0} end
  if at:distance(route[2]) < 0.001 then table.remove(route, 1) end
  if #route == 1 then actor.actor_activity.climb = {} end
end

return climbing
