-- Keeps each WalkBehind's child `cutout` as a copy of the backdrop, with all but its own part taken away.
local space = require("adventure.space")

-- In world units: past the edge of any backdrop.
local FAR = 1000

---One polygon that covers all but the shape: a frame, a slit in to the shape, and its outline.
---@param entity Entity
---@param cutout Entity
---@return Vector[]?
local function surroundings(entity, cutout)
  local outline = physics.outline(entity.walk_behind.shape)
  if #outline == 0 then return nil end
  local points = {vec(-FAR, -FAR), vec(FAR, -FAR), vec(FAR, FAR), vec(-FAR, FAR), vec(-FAR, -FAR)}
  for index = 0, #outline do
    table.insert(points, space.flat(cutout:to_local(entity:to_world(outline[index % #outline + 1])) or {0, 0}))
  end
  return points
end

---@param entity Entity
function cut(entity)
  local part, cutout, room = entity.walk_behind, entity:child("cutout"), scene.of(entity)
  if not cutout or not room then return end
  local source = ("%s %s %s"):format(part, room.sprite, room:to_local(entity.world_position))
  if cutout.vars.source == source then return end
  cutout.vars.source, cutout.world_position = source, room.world_position
  local around = part and surroundings(entity, cutout)
  local is_masked = part and part.mask ~= ""
  cutout.sprite = (around or is_masked) and room.sprite or {color = "#00000000"}
  cutout.sprite.layer = 0
  cutout.drawing = {figures = {around and {polygon = around, blend = "erase"}}}
  cutout:remove("render-group")
  cutout:remove("shader")
  if around then cutout.render_group = {} end
  if is_masked then
    local key = {part.color.r, part.color.g, part.color.b, 1}
    cutout.shader = {source = "adventure/mask.glsl", uniforms = {mask = "/" .. part.mask, key = key}}
  end
end
