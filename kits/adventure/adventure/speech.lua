-- The system that shows each speaker's line, and ends it.

---Nudges the words back into the window.
---@param bubble Entity
local function keep_in_view(bubble)
  local corner, size = gui.box(bubble)
  if not corner or not size then return end
  local settings, pixels, offset = game.root().gui, window.size(), bubble.widget.offset
  local width = math.max(settings.size.x, settings.size.y * pixels.x / pixels.y)
  local left, top = corner.x - offset.x, corner.y + offset.y
  offset.x = math.max(0, settings.margin - left) - math.max(0, left + size.x + settings.margin - width)
  offset.y = math.min(0, top - settings.margin)
end

---@param entity Entity
---@param dt number
function update(entity, dt)
  local speaker = entity.speaker
  if speaker.line == "" and not speaker.bubble then return end
  speaker.left = math.max(0, speaker.left - dt)
  if speaker.left == 0 or speaker.line == "" then
    if speaker.bubble then speaker.bubble:destroy() end
    speaker.line, speaker.left, speaker.bubble = "", 0, nil
    return
  end
  local bubble = speaker.bubble or game.spawn("Speech", nil, entity)
  speaker.bubble = bubble
  bubble.position = vec(0, speaker.height)
  bubble.text.value, bubble.text.color = speaker.line, speaker.color
  keep_in_view(bubble)
end
