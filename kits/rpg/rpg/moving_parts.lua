-- The system that swings leaves and lids, and sinks buttons and plates.
local openings = require("rpg.openings")

---@param entity Entity
---@return boolean
local function is_active(entity)
  local push, toggle = entity.mechanics_push_button, entity.mechanics_toggle_button
  local plate = entity.mechanics_pressure_plate
  return push and push.remaining > 0 or toggle and toggle.on or plate and plate.pressed or openings.is_open(entity)
end

---@param progress number
local function eased(progress)
  return progress * progress * (3 - 2 * progress)
end

---@param entity Entity
---@param dt number
function update(entity, dt)
  local moving, goal = entity.scenery_moving_part, is_active(entity) and 1 or 0
  local before = moving.progress
  if before == goal then return end
  if before == 1 - goal and moving.sound ~= "" then sound.play(moving.sound, {at = entity.world_position}) end
  local most = moving.time > 0 and dt / moving.time or 1
  moving.progress = before + math.max(-most, math.min(most, goal - before))
  local part, share = moving.part, eased(moving.progress) - eased(before)
  if part then
    part.position = (part.position or vec(0, 0, 0)) + moving.slide * share
    part.rotation = part.rotation + moving.swing * share
  end
  if moving.clip ~= "" then
    entity.model_animation = {clip = moving.clip, playing = moving.clip, clips = {[moving.clip] = {once = true}},
      speed = 0, time = moving.progress * moving.time}
  end
end
