-- The system that turns input into what the player's actor does.
local actors = require("rpg.actors")
local errands = require("rpg.errands")
local screens = require("rpg.screens")
local space = require("rpg.space")
local uses = require("rpg.uses")
local walking = require("rpg.walking")
local windows = require("rpg.windows")

---Up on the stick is away from the camera.
---@param stick Vector
---@return Vector
local function on_the_ground(stick)
  local eye = camera.current()
  local right = eye and space.across(eye.world_position, eye:to_world({1, 0, 0})):normalized() or vec(1, 0, 0)
  return right * stick.x + vec(right.z, 0, -right.x) * stick.y
end

---@param actor Entity
---@param point Vector On the screen.
local function point_at(actor, point)
  local hit = picking.at(point, {ignore = actor, widgets = false})
  if not hit then return end
  local thing = hit.entity ---@type Entity?
  while thing and not uses.verb(thing, actor) do thing = thing.parent end
  walking.stop(actor)
  if thing then return errands.begin(actor, thing) end
  -- A click on a roof or a tree means the ground under it.
  local ground = navigation.nearest(hit.point, walking.size(actor))
  local is_floor = ground and math.abs(ground.y - hit.point.y) < 0.5
  walking.go(actor, is_floor and hit.point or vec(hit.point.x, actor.world_position.y, hit.point.z))
end

---@param actor Entity
local function use_at_hand(actor)
  local thing = uses.at_hand(actor)
  if not thing then return end
  if actors.is_foe(actor, thing) or thing.scenery_portal_aperture then return errands.begin(actor, thing) end
  walking.stop(actor)
  thing:send("interact", {actor = actor})
end

---@param actor Entity
---@param known table<string, boolean>
local function obey(actor, known)
  local controls, activity = actor.actor_player, actor.actor_activity
  local function is_pressed(action) return known[action] and input.just_pressed(action) end
  activity.steering = {0, 0, 0}
  if windows.current() then
    if is_pressed(controls.bag) and windows.current().ui_window.subject == actor then windows.close() end
    return
  end
  if actors.is_defeated(actor) or activity.ordered > 0 or game.root().time_aware.time_scale == 0 then return end
  if known[controls.move] and input.pressed(controls.move) then
    activity.steering = on_the_ground(input.value(controls.move) --[[@as Vector]])
    walking.stop(actor)
  end
  if is_pressed(controls.point) then point_at(actor, input.value(controls.point) --[[@as Vector]]) end
  if is_pressed(controls.use) then use_at_hand(actor) end
  if is_pressed(controls.bag) and actor.inventory_container then screens.bag(actor) end
end

function update()
  for _, actor in ipairs(game.query("actor::Player", "actor::Activity")) do
    local known = {}
    for _, action in ipairs(input.actions()) do known[action] = true end
    obey(actor, known)
  end
end
