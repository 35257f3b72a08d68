-- The system that works buttons and plates, gathers the signals, and opens what they control.
local actors = require("rpg.actors")
local inventory = require("rpg.inventory")
local openings = require("rpg.openings")
local space = require("rpg.space")

local PLATE_REACH = 0.4

---@param plate Entity
---@return boolean
local function is_weighed_down(plate)
  local total, is_touched = 0, false
  local function add(thing, weight, at)
    if space.covers(plate, plate.mechanics_pressure_plate.size, PLATE_REACH, at or thing.world_position) then
      total, is_touched = total + weight + inventory.load(thing), true
    end
  end
  for _, actor in ipairs(game.query("actor::Activity")) do
    add(actor, actor.actor_physics and actor.actor_physics.mass or 0)
  end
  for _, item in ipairs(game.query("inventory::Item", "-dynamic-body")) do
    local stack = item.inventory_item
    if not inventory.holder(item) then add(item, stack.weight * stack.count) end
  end
  for _, thing in ipairs(game.query("dynamic-body")) do
    for _, contact in ipairs(thing.dynamic_body.contacts) do
      if contact.normal.y > 0.5 then
        add(thing, thing.dynamic_body.mass, vec(thing.world_position.x, contact.point.y, thing.world_position.z))
        break
      end
    end
  end
  return is_touched and total >= plate.mechanics_pressure_plate.weight
end

---@param dt number
---@return table<string, boolean>
local function gather_signals(dt)
  local live = {}
  local function offer(name, is_on)
    if is_on and name ~= "" then live[name] = true end
  end
  for name, is_held in pairs(game.root().mechanics_signals.held) do offer(name, is_held) end
  for _, entity in ipairs(game.query("mechanics::PushButton")) do
    local button = entity.mechanics_push_button
    offer(button.signal, button.remaining > 0)
    if button.remaining > 0 then button.remaining = math.max(button.remaining - dt, 0) end
  end
  for _, entity in ipairs(game.query("mechanics::ToggleButton")) do
    offer(entity.mechanics_toggle_button.signal, entity.mechanics_toggle_button.on)
  end
  for _, entity in ipairs(game.query("mechanics::PressurePlate")) do
    local plate = entity.mechanics_pressure_plate
    plate.pressed = plate.latch and plate.pressed or is_weighed_down(entity)
    offer(plate.signal, plate.pressed)
  end
  for _, entity in ipairs(game.query("trigger::Circle")) do
    offer(entity.trigger_circle.signal, #entity.trigger_circle.inside > 0)
  end
  for _, entity in ipairs(game.query("trigger::Rect")) do
    offer(entity.trigger_rect.signal, #entity.trigger_rect.inside > 0)
  end
  return live
end

---@param live table<string, boolean>
local function announce(live)
  local before, changed = copy(game.root().mechanics_signals.live), false
  local function compare(these, those, is_on)
    for name in pairs(these) do
      if not those[name] then
        changed = true
        game.send("signal-changed", {signal = name, on = is_on})
      end
    end
  end
  compare(before, live, false)
  compare(live, before, true)
  if changed then game.root().mechanics_signals = {held = copy(game.root().mechanics_signals.held), live = live} end
end

---@param entity Entity
---@param live table<string, boolean>
local function obey(entity, live)
  local control, count = entity.mechanics_controlled_openable, 0
  for _, name in ipairs(control.signals) do count = count + (live[name] and 1 or 0) end
  openings.set(entity, (count > 0 and (not control.all or count == #control.signals)) ~= control.invert)
end

---@param entity Entity
---@param dt number
local function sense(entity, dt)
  local automatic, is_near = entity.mechanics_auto_door, false
  for _, actor in ipairs(entity.scenery_door.locked and {} or game.query("actor::Activity")) do
    is_near = is_near or space.distance(actor.world_position, entity.world_position) <= automatic.radius
      and not actors.is_defeated(actor)
  end
  local remaining = is_near and automatic.delay or math.max(automatic.remaining - dt, 0)
  if remaining ~= automatic.remaining then automatic.remaining = remaining end
  openings.set(entity, is_near or remaining > 0)
end

---@param dt number
function update(_, dt)
  local live = gather_signals(dt)
  announce(live)
  for _, entity in ipairs(game.query("mechanics::ControlledOpenable")) do obey(entity, live) end
  for _, entity in ipairs(game.query("mechanics::AutoDoor", "scenery::Door", "-mechanics::ControlledOpenable")) do
    sense(entity, dt)
  end
end
