-- Plays as a player does, with the mouse alone.
local hands = {}

function hands.hero() return game.first("player") end

function hands.point(x, y)
  local at = camera.to_screen({x, y})
  control("mouse.x", at.x)
  control("mouse.y", at.y)
  step()
end

function hands.click(x, y, button)
  hands.point(x, y)
  control(button or "mouse.left", 1)
  step()
  control(button or "mouse.left", 0)
  step()
end

-- A verb or an item by its key, or an option by its text.
function hands.press(row, wanted)
  step(2)
  for _, button in ipairs(game.find("game/interface"):child(row).children) do
    if button.vars.key == wanted or gui.text(button) == wanted then
      click(button)
      return step(2)
    end
  end
  error(("there is no '%s' among the %s"):format(wanted, row))
end

-- Until the player has the controls or a choice again. Returns the lines that were spoken.
function hands.listen()
  local hero, lines, last = hands.hero(), {}, {}
  wait_until(function()
    for _, talker in ipairs(game.query("speaker")) do
      local line = talker.speaker.line
      if line ~= "" and line ~= last[talker] then lines[#lines + 1] = talker.name .. ": " .. line end
      last[talker] = line
      -- Tests read fast.
      talker.speaker.left = math.min(talker.speaker.left, 0.1)
    end
    local player = hero.player
    return #player.offered > 0 or not (player.busy or player.order or hero.walker.destination)
  end)
  return lines
end

function hands.act(verb, x, y)
  hands.press("verbs", verb)
  hands.click(x, y)
  return hands.listen()
end

function hands.options()
  step(2)
  local texts = {}
  for index, button in ipairs(game.find("game/interface/options").children) do texts[index] = gui.text(button) end
  return texts
end

return hands
