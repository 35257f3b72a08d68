local function walk(direction, seconds)
  press("move", direction)
  wait(seconds)
  release("move")
  wait(0.2)
end

test("a gem pays what it is worth", function()
  local worth = game.find("garden/east-gem").treasure.worth
  walk({1, 0}, 0.5)
  expect(game.find("garden/player").purse.gold, worth)
  expect(game.find("garden/east-gem"), nil)
end)

test("finding every gem wins", function()
  walk({1, 0}, 0.5)
  walk({0, 1}, 0.5)
  walk({-1, 0}, 1.67)
  walk({0, -1}, 1)
  expect(game.find("garden/ending").visible, true)
  click(assert(game.find("garden/ending/again")))
  step()
  expect(game.count("treasure"), 4)
end)
