-- Finding an actor's way, and the system that moves it along that.
local actors = require("rpg.actors")
local climbing = require("rpg.climbing")
local space = require("rpg.space")

local walking = {}

local NO_BODY = {radius = 0.25, height = 1.4, speed = 3}
local CLEARANCE, ARRIVED, PATIENCE, TURNS_A_SECOND, WADING_DEPTH = 0.05, 0.06, 0.5, 2.5, 0.6

---The actor as paths see it. Every query should use this, since each size of walker has its ground worked out anew.
---@param actor Entity
---@return {radius: number, height: number}
function walking.size(actor)
  local body = actor.actor_physics or NO_BODY
  return {radius = body.radius + CLEARANCE, height = body.height}
end

---Sets out for a point, or for as near to it as there is a way. Where there are no floors it goes straight.
---@param actor Entity
---@param point Vector
---@param pace? number
function walking.go(actor, point, pace)
  local activity, path = actor.actor_activity, {}
  local from = activity.climb[#activity.climb] or actor.world_position
  local found = navigation.find_path(from, point, walking.size(actor))
  for index, waypoint in ipairs(found and found.points or {}) do
    if index > 1 then table.insert(path, {at = waypoint.position, link = waypoint.link}) end
  end
  activity.path, activity.pace = found and path or {{at = point}}, pace or 1
  activity.stuck, activity.has_detoured = 0, false
end

---@param actor Entity
function walking.stop(actor)
  actor.actor_activity.path, actor.actor_activity.subject = {}, nil
end

---@param actor Entity
---@return boolean
function walking.is_moving(actor)
  return #actor.actor_activity.path > 0 or #actor.actor_activity.climb > 0
end

---Turns an actor as the waymark that it has come to is turned, and tells that.
---@param actor Entity
---@param place Entity
function walking.arrive(actor, place)
  if not place.scenery_waymark or space.distance(actor.world_position, place.world_position) > 1 then return end
  space.face(actor, space.across(place.world_position, place:to_world({0, 0, -1})))
  place:send("waymark-reached", {actor = actor})
end

---The share of its speed that water leaves it.
---@param actor Entity
---@return number
local function wade(actor)
  local activity, at = actor.actor_activity, actor.world_position
  for _, pool in ipairs(game.query("sfx::WaterFx")) do
    if space.covers(pool, pool.sfx_water_fx.size, WADING_DEPTH, at) and at.y <= pool.world_position.y then
      if not activity.wading then actor:spawn("rpg/splash") end
      activity.wading = true
      return pool.sfx_water_fx.wading
    end
  end
  activity.wading = false
  return 1
end

---Which way its path goes from here, up to a length of 1.
---@param actor Entity
---@param stride number How far it gets in this tick.
---@param dt number
---@return Vector
local function follow_path(actor, stride, dt)
  local activity, at = actor.actor_activity, actor.world_position
  activity.stuck = at:distance(activity.last_place) < stride * 0.05 and activity.stuck + dt or 0
  activity.last_place = at
  if activity.stuck > PATIENCE and activity.has_detoured then
    activity.path = {}
  elseif activity.stuck > PATIENCE then
    -- A door may have shut since it set out.
    walking.go(actor, vec(activity.path[#activity.path].at), activity.pace)
    activity.has_detoured = true
  end
  local path = activity.path
  while #path > 0 do
    local link, ahead = path[1].link, space.across(at, path[1].at)
    if link and (link.scenery_stairs or link.scenery_ladder) then
      climbing.begin(actor, link)
      table.remove(path, 1)
      break
    elseif ahead:length() > math.max(ARRIVED, stride) then
      return ahead:normalized() * activity.pace
    end
    table.remove(path, 1)
  end
  return vec(0, 0, 0)
end

---@param actor Entity
---@param dt number
function update(actor, dt)
  local activity, move, is_defeated = actor.actor_activity, vec(0, 0, 0), actors.is_defeated(actor)
  local speed, drag = (actor.actor_physics or NO_BODY).speed, wade(actor)
  if #activity.climb > 0 then
    climbing.advance(actor, dt)
  elseif is_defeated then
    walking.stop(actor)
  elseif activity.steering:length() > 0 then
    move = activity.steering * drag
  elseif #activity.path > 0 then
    move = follow_path(actor, speed * dt * drag * activity.pace, dt) * drag
  end
  space.face(actor, move, TURNS_A_SECOND * dt)
  if actor.character then
    actor.character.move = move
  elseif move:length() > 0 then
    actor.world_position = actor.world_position + move * speed * dt
  end
  actors.pose(actor, is_defeated and "defeated" or (move:length() > 0 or #activity.climb > 0) and "walk" or "stand")
end

return walking
