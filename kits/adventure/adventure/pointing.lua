-- What the mouse and the interface's buttons ask of the player. This behaviour is on `game`.
local responses = require("adventure.responses")
local space = require("adventure.space")
local story = require("adventure.story")

-- In seconds: the most that `fast-forward` takes.
local LONGEST_SKIP = 600

---@return Entity? # The player, if it is in the room and the story does not have the controls.
local function free_player()
  local hero = game.first("player")
  return hero and hero.visible and not hero.player.busy and hero or nil
end

---@return Vector
local function mouse()
  return vec(input.control("mouse.x"), input.control("mouse.y"))
end

---@return Entity?
local function thing_under_mouse()
  if game.root().gui_input.hovered then return nil end
  local hit = picking.at(mouse(), {with = "interactive", widgets = false})
  return hit and hit.entity
end

local function look_under_mouse()
  local hero = game.first("player")
  if hero then hero.player.hovered = free_player() and thing_under_mouse() end
end

---Things may move under a mouse that lies still.
function hover()
  if game.tick() % 10 == 0 then look_under_mouse() end
end

---@param hero Entity
---@param chosen string # A verb, or nothing.
local function click(hero, chosen)
  local player, thing = hero.player, thing_under_mouse()
  local item = player.item
  player.verb, player.item, player.order = "", "", nil
  if not thing then
    local point = camera.to_world(mouse())
    local platform = space.platform_at(point, hero)
    return space.send(hero, space.flat(platform and platform:to_local(point) or point), platform)
  end
  local verb = chosen ~= "" and chosen or thing.interactive.verb ~= "" and thing.interactive.verb or story.verbs()[1]
  player.order = {verb = verb, thing = thing, item = item}
  if thing.interactive.remote or story.entry("verbs", verb).remote then
    space.stop(hero)
  else
    space.send(hero, space.stand(thing), thing)
  end
end

function skip()
  local hero = game.first("player")
  if hero and hero.player.busy and #hero.player.offered == 0 then
    hero.player.skipping, game.root().fast_forward = true, LONGEST_SKIP
  end
end

---@param event Event
function press(event)
  if event.control == "mouse.x" or event.control == "mouse.y" then return look_under_mouse() end
  local hero = game.first("player")
  if not hero or event.value < 0.5 then return end
  local player = hero.player
  local function is(controls) return story.index_of(controls, event.control) end
  if is(player.controls.skip) then
    skip()
  elseif is(player.controls.act) and player.busy then
    for _, talker in ipairs(game.query("speaker")) do talker.speaker.left = 0 end
  elseif is(player.controls.act) and free_player() then
    click(hero, player.verb)
  elseif is(player.controls.look) and free_player() then
    local looks = player.item == "" and game.root().verbs.look and thing_under_mouse()
    player.verb, player.item = "", ""
    if looks then click(hero, "look") end
  end
end

---@param event Event.verb_chosen
function choose_verb(event)
  local hero = free_player()
  if hero then hero.player.verb, hero.player.item = event.verb ~= story.verbs()[1] and event.verb or "", "" end
end

---The chosen verb if it takes an item, and otherwise the first that does.
---@param chosen string
---@return string?
local function verb_for_item(chosen)
  for _, verb in ipairs({chosen, table.unpack(story.verbs())}) do
    if verb ~= "" and story.entry("verbs", verb).joiner ~= "" then return verb end
  end
end

---@param event Event.item_chosen
function choose_item(event)
  local hero = free_player()
  if not hero or not story.has(hero, event.item) then return end
  local player = hero.player
  local verb, item = player.verb, player.item
  player.verb, player.item = "", ""
  if item == event.item then return end
  local handling = verb_for_item(verb)
  if item == "" and handling and (verb == "" or verb == handling and not responses.answers(verb, event.item)) then
    player.verb, player.item = handling, event.item
  elseif verb ~= "" then
    story.begin({{respond = {verb = verb, held = event.item, item = item}}})
  end
end

---@param event Event.option_chosen
function choose_option(event)
  local player = story.player().player
  for _, option in ipairs(player.offered) do
    if option.number == event.number then player.picked = option.number end
  end
end
