-- The system that shows each speaker's line, and ends it.

---Stands the words on their place, and nudges them back into the window.
---@param bubble Entity
local function keep_in_view(bubble)
  local _, size = gui.box(bubble)
  if not size then return end
  local settings, pixels = game.root().gui, window.size()
  local half_screen = pixels * math.max(settings.size.x / pixels.x, settings.size.y / pixels.y) / 2
  local at, room = camera.to_screen(bubble.world_position), half_screen - size / 2 - vec(1, 1) * settings.margin
  local x, y = at.x * half_screen.x, at.y * half_screen.y
  bubble.widget.offset = vec(math.max(-room.x, math.min(room.x, x)) - x, math.min(room.y, y + size.y / 2) - y)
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
