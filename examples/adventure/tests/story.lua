-- Plays the game with the mouse alone.
local function pim() return game.find("game/pim") end

local function click_at(point)
  local on_screen = camera.to_screen(point)
  control("mouse.x", on_screen.x)
  control("mouse.y", on_screen.y)
  step()
  control("mouse.left", 1)
  step()
  control("mouse.left", 0)
  step()
end

local function press(row, wanted)
  step(2)
  for _, button in ipairs(game.find("game/interface"):child(row).children) do
    if button.vars.key == wanted or gui.text(button) == wanted then
      click(button)
      return step(2)
    end
  end
  error(("there is no '%s' among the %s"):format(wanted, row))
end

-- Clicks through each line, as an impatient player does, until there is something to do.
local function hurry()
  wait_until(function()
    local player = pim().player
    if player.busy and #player.offered == 0 then
      for _, talker in ipairs(game.query("speaker")) do
        if talker.speaker.line ~= "" then return click_at({6, 7}) end
      end
    end
    return #player.offered > 0 or not (player.busy or player.order or pim().walker.destination)
  end, 30)
end

local function act(point, item)
  if item then press("items", item) end
  click_at(point)
  hurry()
end

local function say(...)
  for _, text in ipairs({...}) do
    press("options", text)
    hurry()
  end
end

local function make_tea()
  act({1.2, 3.6})
  expect(scene.current().id, "kitchen")
  act({6.5, 4})
  press("verbs", "take")
  act({8.46, 5.8})
  act({10.35, 4.15}, "mug")
  expect(pim().inventory.items, {"jar", "kipper", "tea"})
  press("corner", "Save")
  act({1.55, 3.7})
  press("corner", "Load")
  expect({scene.current().id, game.find("kitchen/kipper") == nil}, {"kitchen", true})
  press("items", "kipper")
  press("items", "tea")
  hurry()
  act({1.55, 3.7})
end

local function cross()
  local raft = game.find("quay/raft")
  click_at({10.3, 1.8})
  wait_until(function() return raft.position.x > 10.6 end)
  expect(pim().parent, raft)
  press("corner", "Save")
  press("corner", "Skip")
  expect({scene.current().id, pim().player.busy}, {"lantern", false})
  press("corner", "Load")
  expect({pim().parent.id, pim().player.busy}, {"quay/raft", true})
  hurry()
  expect(scene.current().id, "lantern")
end

test("the game can be played from its title to its end", function()
  step(2)
  pim().walker.speed = 10 -- which halves the time that this takes
  click(game.find("title/card/begin"))
  wait(1)
  press("corner", "Skip")
  expect(game.find("quay/light").scale.x, 0)
  act({10.3, 1.8})
  expect(scene.current().id, "quay")
  act({7.5, 3.2})
  say("Can I borrow your raft?", "About this tea...", "How do you take it?", "Goodbye, Bosun.")
  make_tea()
  act({7.5, 3.2}, "kipper-tea")
  act({4.9, 3.6}, "jar")
  expect(pim().inventory.items, {"fireflies"})
  cross()
  act({8.6, 3.2})
  say("I've brought fireflies.", "I'll see to it.")
  act({6.4, 4}, "fireflies")
  expect(gui.text(game.find("ending/card/heading")), "The End")
  click(game.find("ending/card/again"))
  wait(1)
  expect({scene.current().id, pim().inventory.items, game.root().facts["ferry-runs"]}, {"quay", {}, false})
end)
