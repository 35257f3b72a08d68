local yard = require("yard")

local function rat(at)
  local made = game.spawn("rat")
  made.position = at
  return made
end

test("looks", function()
  local hero = yard.hero()
  hero["actor::Model"], hero.armature = "folk/man:Tunic", {armature = "folk/man:Bones", animations = "folk/moves:Bones"}
  hero["actor::ColorSlots"], hero["actor::Colors"] = {"Hair"}, {Hair = "#ff0000", Tail = "#00ff00"}
  hero["actor::FeatureSlots"], hero["actor::Features"] = {"Hat", "Beard"}, {Hat = true}
  step()
  expect({hero.model[1].mesh.source, hero.model_animation.source}, {"folk/man.glb#Tunic", "folk/moves.glb"})
  expect({hero.materials.Hair.color, hero.hidden_nodes, hero.materials.Tail}, {{r = 1, g = 0}, {"Beard"}})
  hero.features.Beard, hero.colors = true, nil
  press("move", {1, 0})
  step(2)
  expect(hero.hidden_nodes or hero.materials, nil)
  expect(hero.model_animation.clip, "Walk")
end)

test("physics", function()
  local actor = yard.make({3, 1, 0}, {["actor::Physics"] = {radius = 0.4, height = 2, mass = 9, speed = 2}})
  wait(0.5)
  expect(actor.position, {3, 0, 0}, 0.02)
  expect({actor.kinematic_body, actor.character}, {{mass = 9, shape = {capsule = {r = 0.4, h = 2}}}, {speed = 2}})
  actor.actor_physics = nil
  step()
  expect(actor.kinematic_body or actor.character, nil)
end)

test("talking", function()
  local elder = yard.make({1, 0, 0}, {["actor::Portrait"] = "elder.png"})
  yard.hero()["actor::Gender"] = "female"
  elder:start({{tell = {text = "Well, <lad/lass/friend>?", choices = {"Yes", "No"}}}, {quest = "rats"}})
  step(2)
  expect({yard.shown("text"), game.first("ui::Window"):child("portrait").icon.image}, {"Well, lass?", "elder.png"})
  saves.save("one")
  saves.load("one")
  step(2)
  yard.choose("No")
  expect({game.first("actor::Portrait").vars.answer, game.root().quest_log.rats.stage}, {2, 1})
end)

test("fighting", function()
  local hero, foe = yard.hero(), rat({5, 0, 0})
  yard.item(hero, {}, {Equippable = {}, ["inventory::Weapon"] = {damage = 4, damage_type = "fire", range = 3,
    cooldown = 0.1, skill = "magic"}})
  tap("bag")
  yard.choose("Equip")
  tap("bag")
  hero.skills, foe.actor_health.resistances = {magic = 2}, {fire = 0.5}
  hero:start({{interact = foe}})
  wait_until(function() return foe.actor_health.hp < 20 end)
  expect(foe.actor_health.hp, 17)
  expect(hero.position.x, 2, 0.2)
  wait_until(function() return foe.actor_health.hp == 0 end)
  yard.use(foe)
  expect(hero.inventory_container.coins, 3)
end)

test("allies", function()
  local foe, friend = rat({6, 0, 0}), yard.make({5, 0, 3}, {["actor::Ally"] = {side = "cats"}, ActorHealth = {}})
  foe["actor::Goals"] = {{type = "flee", health_below = 0.5, radius = 4}, {type = "attack", radius = 4}}
  wait(0.5)
  expect(foe.position, {6, 0, 0})
  friend.ally.side = "folk"
  wait_until(function() return friend.actor_health.hp < 10 end)
  foe.actor_health.hp = 5
  wait_until(function() return foe.position:distance(friend.position) > 3.9 end)
end)

test("goals", function()
  local last = yard.make({2, 0, 2}, {["scenery::Waymark"] = {pause = 9}})
  local first = yard.make({2, 0, 0}, {["scenery::Waymark"] = {next = last}})
  last.rotation.y = 0.75
  local guard = yard.make({1, 0, 0}, {Goals = {{type = "follow", target = yard.hero(), radius = 1, signal = "escort"},
    {type = "patrol", target = first}}})
  last:start({{wait = {event = "waymark-reached"}}, {set = {["vars.visited"] = true}}})
  wait_until(function() return last.vars.visited end)
  expect({guard.position, guard.rotation.y}, {{2, 0, 2}, 0.75}, 0.1)
  guard:start({{signal = "escort"}})
  wait_until(function() return guard.position:length() < 1 end, 2)
  guard.goals = {{type = "stay"}}
  wait_until(function() return guard.position:distance({1, 0, 0}) < 0.5 end, 2)
  guard.goals = {{type = "wander", radius = 2}}
  wait_until(function() return guard.position:distance({1, 0, 0}) > 0.6 end, 20)
  guard.goals = nil
  step()
  local place = copy(guard.position)
  step(5)
  expect(guard.position, place)
end)
