-- The slab of a floor, and the patches that terrain effects lay.
local noise = require("rpg.noise")

local floors = {}

local PLAIN = {raise = 0, sides = true, size = {x = 1, y = 1}, thickness = 0.2}
local COVERS = {cobbles = {0.56, 0.54, 0.52}, path = {0.72, 0.6, 0.42}, soil = {0.36, 0.25, 0.17}}
local SHADES, MOST_FLECKS, PATCH_LIFT = 5, 32, 0.01

---Its geometry, or nil if the entity is no floor.
---@param entity Entity
---@return table?
function floors.geometry(entity)
  return entity.floor_geometry or (entity.std_floor_surface or entity.noise_floor_surface or entity.floor_nav) and PLAIN
end

---A net of uneven triangles, each in one of a few shades between the two finishes.
---@param surface Component.NoiseFloorSurface
---@param slab table
---@param parts table[]
local function add_flecks(surface, slab, parts)
  local columns = math.min(math.ceil(slab.size.x / surface.grain), MOST_FLECKS)
  local rows = math.min(math.ceil(slab.size.y / surface.grain), MOST_FLECKS)
  local function corner(x, z)
    local across = x % columns == 0 and x or x + (noise.at(x, z + 100) - 0.5) * 0.6
    local down = z % rows == 0 and z or z + (noise.at(x + 100, z) - 0.5) * 0.6
    return {position = {(across / columns - 0.5) * slab.size.x, slab.raise, (down / rows - 0.5) * slab.size.y}}
  end
  local shades = {}
  local function add(x, z, half, ...)
    local shade = math.floor((noise.at(x // 3, z // 3) + noise.at(x * 2 + half, z + 200)) / 2 * SHADES)
    shades[shade] = shades[shade] or {}
    table.move({...}, 1, 3, #shades[shade] + 1, shades[shade])
  end
  for x = 0, columns - 1 do
    for z = 0, rows - 1 do
      local near, far = corner(x, z), corner(x + 1, z + 1)
      add(x, z, 0, near, corner(x, z + 1), far)
      add(x, z, 1, near, far, corner(x + 1, z))
    end
  end
  local first, second = surface.color, surface.color_alt
  for shade, vertices in pairs(shades) do
    local function mix(from, to) return from + (to - from) * shade / (SHADES - 1) end
    table.insert(parts, {name = "floor", mesh = {vertices = vertices, flat = true}, material = {
      color = {mix(first.r, second.r), mix(first.g, second.g), mix(first.b, second.b), mix(first.a, second.a)},
      roughness = mix(surface.roughness, surface.roughness_alt)}})
  end
end

---@param entity Entity
---@param parts table[]
local function add_slab(entity, parts)
  local slab, plain, mottled = floors.geometry(entity), entity.std_floor_surface, entity.noise_floor_surface
  local surface = mottled or plain
  if not slab or not surface then return end
  local material = {color = surface.color, roughness = surface.roughness}
  if mottled then
    add_flecks(mottled, slab, parts)
  else
    material.unlit, material.uv_scale = plain.unlit, {slab.size.x, slab.size.y}
    material.texture = plain.texture
    table.insert(parts, {name = "floor", mesh = {plane = {slab.size.x, slab.size.y}}, material = material,
      position = {0, slab.raise, 0}})
  end
  if slab.sides then
    -- Its own top is sunk a little, out of the surface's way.
    table.insert(parts, {name = "sides", mesh = {box = {slab.size.x, slab.thickness * 0.95, slab.size.y}},
      material = material, position = {0, slab.raise - slab.thickness * 0.525, 0}})
  end
end

---@param effect Component.TerrainEffect
---@param parts table[]
local function add_patches(effect, parts)
  local size = {effect.continuous_x and 1 or 0.8, math.max(effect.elevation, 0), effect.continuous_y and 1 or 0.8}
  for index, cover in ipairs(effect.effect) do
    local color = COVERS[cover]
    table.insert(parts, {name = cover, position = {0, size[2] / 2 + index * PATCH_LIFT, 0},
      mesh = size[2] > 0 and {box = size} or {plane = {size[1], size[3]}},
      material = {color = {color[1], color[2], color[3], effect.effect_strength / index}}})
  end
end

---Adds to the parts of a model.
---@param entity Entity
---@param parts table[]
function floors.add_parts(entity, parts)
  add_slab(entity, parts)
  if entity.terrain_effect then add_patches(entity.terrain_effect, parts) end
  if entity.terrain_hole then
    table.insert(parts, {name = "hole", mesh = {plane = {1, 1}}, position = {0, PATCH_LIFT, 0},
      material = {color = "#000000", unlit = true}})
  end
end

return floors
