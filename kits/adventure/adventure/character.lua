-- A Character's behaviours. They keep nothing but properties, so a game can replace any of them.
local space = require("adventure.space")

---Plans anew in each tick, since the ground, the obstacles and the goal may all move.
---@param event Event.tick
---@param entity Entity
function walk(event, entity)
  local walker = entity.walker
  if not walker.destination then return end
  local at, origin = space.position(entity), walker.relative_to
  local goal = space.flat(origin and origin:to_world(walker.destination) or walker.destination)
  local path = scene.of(entity) == scene.current()
    and navigation.find_path(at, goal, {radius = walker.radius, within = scene.current(), ignore = entity})
  -- With no ground in the room, as in a close-up, it goes straight there.
  local points = path and path.points or {{position = goal}}
  local from, stride = at, walker.speed * event.dt
  for _, point in ipairs(points) do
    local before = at
    at = at:toward(space.flat(point.position), stride)
    stride = stride - before:distance(at)
    if stride < 1e-6 then break end
  end
  entity.world_position = at
  space.face(entity, at - from)
  if stride >= 1e-6 then
    walker.destination, walker.relative_to = nil, nil
    entity:send("arrived", {reached = not path or path.reached})
  end
end

---@param entity Entity
function ride(_, entity)
  local room = scene.of(entity)
  if room ~= scene.current() or not (entity.parent == room or entity.parent.platform) then return end
  if entity.parent == room and not game.first("platform") then return end
  local at = space.position(entity)
  -- Inside another's obstacle there is no ground, which is no reason to step off.
  if not navigation.area_at(at, {within = room, ignore = entity}) then return end
  local carrier = space.platform_at(at, entity) or room
  if carrier ~= entity.parent then entity.parent = carrier end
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
