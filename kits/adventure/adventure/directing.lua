-- The system that hands the controls between the player and the story.
local space = require("adventure.space")
local story = require("adventure.story")

-- How far from where it should stand the player may stop, and still act.
local REACH = 0.5

---@param hero Entity
---@param order Type.player_order
local function carry_out(hero, order)
  local thing = order.thing
  if not thing or not thing.interactive then return end
  local at = space.position(hero)
  local is_remote = thing.interactive.remote or story.entry("verbs", order.verb).remote
  if not thing.parallax then space.face(hero, space.position(thing) - at) end
  local stand = not is_remote and thing.interactive.stand
  if stand and at:distance(space.flat(thing:to_world(stand))) > REACH then
    story.begin(story.line("say", hero.player.too_far))
  else
    story.begin({{respond = order}})
  end
end

---@param hero Entity
function update(hero)
  local player = hero.player
  local order = player.order and not hero.walker.destination and copy(player.order)
  if order then
    player.order = nil
    carry_out(hero, order)
  end
  player.busy, player.held = player.held or story.is_running(hero), false
  if not player.busy and (player.thing or #player.offered > 0) then player.thing, player.offered = nil, {} end
  if player.item ~= "" and not story.has(hero, player.item) then player.verb, player.item = "", "" end
  if player.skipping and (not player.busy or #player.offered > 0 or game.root().fast_forward == 0) then
    player.skipping, game.root().fast_forward = false, nil
  end
end
