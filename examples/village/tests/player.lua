-- Plays with the mouse and the keys alone.
local player = {}

function player.hero() return game.find("village/hero") end

---@param key string
function player.hit(key)
  control(key, 1)
  step()
  control(key, 0)
  step(2)
end

local function is_busy()
  local activity = player.hero().actor_activity
  return not game.first("ui::Window") and (#activity.path > 0 or #activity.climb > 0 or activity.subject ~= nil)
end

---Clicks on a point of the world, and waits for what comes of it.
---@param point VectorLike
function player.click(point)
  local place = camera.to_screen(point)
  assert(math.abs(place.x) < 1 and math.abs(place.y) < 1, "that is off the screen")
  control("mouse.x", place.x)
  control("mouse.y", place.y)
  player.hit("mouse.left")
  wait_until(function() return not is_busy() end, 20)
  step(4)
end

---@param id string
---@param height number Of the place on it that is clicked.
function player.use(id, height)
  player.click(assert(game.find(id), id).world_position + vec(0, height, 0))
end

function player.text()
  return gui.text(assert(game.first("ui::Window"), "no window is open"):child("text"))
end

---Clicks the button that starts with these words, in the row that starts with those.
---@param words string
---@param row? string
function player.choose(words, row)
  for _, button in ipairs(game.query("ui::Choice")) do
    local label = button.parent:child("label")
    local is_in_row = not row or label and gui.text(label):find(row, 1, true) == 1
    if is_in_row and gui.text(button):find(words, 1, true) == 1 then
      click(button)
      return step(4)
    end
  end
  error(("there is no button '%s', with the hero at %s"):format(words, player.hero().position))
end

return player
