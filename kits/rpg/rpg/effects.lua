-- The hooks that turn sound sources, water and ready-made effects into the engine's sounds and particles.
local derived = require("rpg.derived")

local EFFECTS = {
  fire = {rate = 40, lifetime = 0.7, speed = 0.9, size = 0.22, end_scale = 0.2, area = 0.25, spread = 0.08,
    blend = "add", colors = {"#ffe28a", "#ff8a2a", "#c8281400"}},
  smoke = {rate = 4, lifetime = 3.5, speed = 0.55, size = 0.22, end_scale = 3, area = 0.1, spread = 0.06,
    blend = "normal", colors = {"#e8e0e090", "#d8d0dc00"}},
  sparkles = {rate = 24, lifetime = 1.4, speed = 0.6, size = 0.1, end_scale = 0.2, area = 1, spread = 0.3,
    blend = "add", colors = {"#ffffff00", "#ffffff", "#ffffff00"}},
  fireflies = {rate = 3, lifetime = 4, speed = 0.2, size = 0.08, end_scale = 1, area = 3, spread = 1,
    blend = "add", colors = {"#e4ff8000", "#e4ff80", "#e4ff8000"}},
}

---@param chosen Component.sfx_Particles
local function ready_made(chosen)
  local effect, scale, color = EFFECTS[chosen.effect], chosen.scale, chosen.color
  local clear = color and {color.r, color.g, color.b, 0}
  return {rate = effect.rate * chosen.density, lifetime = effect.lifetime, speed = effect.speed * scale,
    size = effect.size * scale, end_scale = effect.end_scale, area = vec(1, 0, 1) * effect.area * scale,
    spread = effect.spread, cone = true, blend = effect.blend,
    colors = color and {clear, copy(color), clear} or effect.colors, offset = chosen.offset, gravity = {0, 0, 0}}
end

---@param water Component.sfx_WaterFx
local function glints(water)
  return {rate = math.min(water.size.x * water.size.y * 1.5, 100), lifetime = 1.5, speed = 0, size = 0.09,
    end_scale = 1, area = vec(water.size.x, 0, water.size.y) * 0.85, spread = 0, blend = "add",
    colors = {"#ffffff00", "#ffffffa0", "#ffffff00"}, offset = {0, 0.03, 0},
    gravity = {water.flow.x, 0, water.flow.y}}
end

---@param entity Entity
function particles(entity)
  local fields = entity.sfx_particles and ready_made(entity.sfx_particles)
    or entity.sfx_water_fx and glints(entity.sfx_water_fx)
  if fields then fields.variation, fields.image = 0.4, "rpg/images/spot.png" end
  derived.patch(entity, "std.particles", fields)
end

---@param entity Entity
function sound_source(entity)
  local source = entity.scenery_sound_source
  local is_heard = source and source.clip ~= "" or nil
  derived.set(entity, "std.audio-emitter", is_heard and {range = source.radius, near = source.radius / 8})
  derived.patch(entity, "std.audio-playback", is_heard and {clip = source.clip, volume = source.volume, loop = true})
end
