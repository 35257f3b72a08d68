-- A Character's behaviours. They keep nothing but properties, so a game can replace any of them.
local space = require("adventure.space")

-- The ground and the obstacles may move, so it looks at them again this often.
local TICKS_BETWEEN_LOOKS = 15
local TINY = 0.0001

---@param entity Entity
---@param at Vector
---@param goal Vector
local function plan(entity, at, goal)
  local room = scene.current()
  local path = scene.of(entity) == room
    and navigation.find_path(at, goal, {radius = entity.walker.radius, within = room, ignore = entity})
  -- With no ground in the room, as in a close-up, it goes straight there.
  local points = {goal}
  for index, point in ipairs(path and path.points or {}) do points[index] = space.flat(point.position) end
  entity.walker.route = {from = at, goal = goal, destination = entity.walker.destination, points = points,
    reaches = not path or path.reached}
end

---@param entity Entity
---@param reached boolean
local function arrive(entity, reached)
  entity:send("arrived", {reached = reached})
  space.stop(entity)
end

---@param event Event.tick
---@param entity Entity
function walk(event, entity)
  local walker = entity.walker
  local destination = walker.destination
  if not destination then return end
  local from, origin, route = space.position(entity), walker.relative_to, walker.route
  local has_lost_origin = not origin and destination:distance(route.destination) == 0
    and destination:distance(route.goal) > TINY
  if has_lost_origin then return arrive(entity, false) end
  local goal = space.flat(origin and origin:to_world(destination) or destination)
  if #route.points == 0 or from:distance(route.from) > TINY or goal:distance(route.goal) > TINY
    or game.tick() % TICKS_BETWEEN_LOOKS == 0 then
    plan(entity, from, goal)
  end
  local at, stride = from, walker.speed * walker.scale * event.dt
  while #route.points > 0 and at:distance(route.points[1]) <= stride do
    at, stride = vec(route.points[1]), stride - at:distance(route.points[1])
    table.remove(route.points, 1)
  end
  if #route.points > 0 then at = at:toward(route.points[1], stride) end
  entity.world_position, route.from = at, at
  space.face(entity, at - from)
  if #route.points == 0 then arrive(entity, route.reaches) end
end

---@param event Event
---@param entity Entity
function ride(event, entity)
  local ticks = entity.walker.destination and 3 or TICKS_BETWEEN_LOOKS
  if event.type == "tick" and game.tick() % ticks ~= 0 then return end
  local room = scene.current()
  if not entity.parent.platform and (entity.parent ~= room or not game.first("platform")) then return end
  local platform, area = space.platform_at(space.position(entity), entity)
  -- Inside another's obstacle there is no ground, which is no reason to step off.
  if area and (platform or room) ~= entity.parent then entity.parent = platform or room end
end

---What the first area with `depth-scale` that holds the point makes of a size. Nil leaves the size as it is, so that
---nobody jumps in size at an edge or on a platform.
---@param point Vector
---@return number?
local function scale_at(point)
  local areas = game.query("depth-scale", "area")
  for _, area in ipairs(areas) do
    local at = area:to_local(point)
    local height = at and space.height_in(physics.outline(area.area), at)
    if height then return area.depth_scale.bottom + (area.depth_scale.top - area.depth_scale.bottom) * height end
  end
  return #areas == 0 and 1 or nil
end

---Multiplies the scale, so that a character keeps any of its own.
---@param entity Entity
function scale(_, entity)
  local walker, wanted = entity.walker, scale_at(entity.world_position)
  if not wanted or math.abs(wanted - walker.scale) < TINY or not entity.visible then return end
  local change = wanted / walker.scale
  entity.scale, walker.scale = entity.scale * vec(change, change, 1), wanted
end

local OWN_CLIPS = {[""] = true, idle = true, walk = true, talk = true}

---Plays `idle`, `walk` or `talk`, or such a clip as `walk-up` if there is one. Any other clip is left to play.
---@param entity Entity
function pose(_, entity)
  local walker, playing = entity.walker, entity.animation
  local sided = false
  if playing and OWN_CLIPS[playing.clip:match("^[^-]*")] then
    local doing = walker.destination and "walk" or entity.speaker and entity.speaker.line ~= "" and "talk" or "idle"
    for _, clip in ipairs({doing .. "-" .. walker.facing, doing, "idle-" .. walker.facing, "idle"}) do
      if playing.clips[clip] then
        playing.clip, sided = clip, clip:find("-", 1, true) ~= nil
        break
      end
    end
  end
  if entity.sprite and (sided or walker.facing == "left" or walker.facing == "right") then
    entity.sprite.flip_x = not sided and walker.facing == "left"
  end
end
