local hands = require("hands")

-- With the tick at which it is over, and all that it has touched in both rooms.
local function outcome()
  wait_until(function() return not hands.hero().player.busy end)
  local hero = hands.hero()
  local seen = {game.tick(), scene.current().id, hero.world_position, copy(hero.vars), copy(hero.inventory),
    copy(hero.walker), copy(game.root().facts), copy(game.root().tint), game.root().fast_forward, random.number()}
  scene.change("yard")
  return {seen, game.find("yard/guard").world_position, game.find("yard/rock").world_position}
end

test("a cutscene ends the same whether it is watched, skipped, or saved and loaded on the way", function()
  step()
  scene.current():start({{cutscene = "parade"}})
  wait(0.1)
  saves.save("speaking")
  wait(0.2)
  assert(hands.hero().walker.destination)
  saves.save("walking")
  local watched = outcome()
  expect({watched[1][2], watched[1][5], watched[3].y}, {"cellar", {items = {"stick"}}, -0.5})
  for _, slot in ipairs({"speaking", "walking"}) do
    saves.load(slot)
    step()
    expect(outcome(), watched)
  end
  saves.load("speaking")
  step()
  control("key.escape", 1)
  step()
  expect(hands.hero().player.busy, false)
  expect(outcome(), watched)
  expect(game.root():has("fast-forward"), false)
end)

test("skipping stops at a choice, and clicks do nothing to the room meanwhile", function()
  step()
  hands.hero():start({{say = {text = "Hm.", time = 0.1}}, {walk = {-5, 1}},
    {choose = {topic = "greeting", with = game.find("yard/guard")}}})
  step(2)
  game.send("skip")
  step()
  expect(#hands.hero().player.offered, 2)
  hands.click(-6, 0)
  expect({#hands.options(), game.root().fast_forward}, {2, 0})
  expect(hands.hero().world_position, {-5, 1, 0})
end)
