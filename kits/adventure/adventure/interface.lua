-- Keeps the Interface's widgets in step with the player's properties. A game may remove any of them.
local story = require("adventure.story")

-- More than this many are narrowed, so that the bar still fits the window.
local ITEMS_AT_FULL_SIZE = 7

---@param item string
---@return string
local function name_of(item)
  local name = story.entry("items", item).name
  return story.translate(name ~= "" and name or item)
end

---Gives a row one button for each key.
---@param row Entity?
---@param blueprint string
---@param keys (string|integer)[]
---@param dress fun(button: Entity, key: any, index: integer)
local function fill(row, blueprint, keys, dress)
  if not row then return end
  local buttons, kept = row.children, 0
  while buttons[kept + 1] and buttons[kept + 1].vars.key == keys[kept + 1] do kept = kept + 1 end
  for index = kept + 1, #buttons do buttons[index]:destroy() end
  for index, key in ipairs(keys) do
    local button = index <= kept and buttons[index] or game.spawn(blueprint, {key = key}, row)
    if index > kept then button.vars.key = key end
    dress(button, key, index)
  end
end

---@param button Entity
---@param is_chosen boolean
local function mark(button, is_chosen)
  if button.vars.chosen == is_chosen then return end
  button.vars.plain = button.vars.plain or copy(button.panel.border_color)
  button.vars.chosen = is_chosen
  button.panel.border_color = is_chosen and game.root().gui.accent or copy(button.vars.plain)
end

---@param widget Entity?
---@param visible boolean
local function reveal(widget, visible)
  if widget and widget.visible ~= visible then widget.visible = visible end
end

---@param button Entity
---@param picture Entity
---@param share number
local function squeeze(button, picture, share)
  button.vars.sizes = button.vars.sizes or {button.widget.size.x, picture.icon.size.x}
  local outer, inner = table.unpack(button.vars.sizes)
  local side = math.max(1, outer * share - (outer - inner))
  button.widget.size.x, picture.icon.size = outer * share, vec(side, side)
end

---@param player Component.player
---@param items Entity? # The row of them.
---@return string
local function sentence(player, items)
  local thing, button = player.hovered, game.root().gui_input.hovered
  local item = button and button.parent == items and button.vars.key
  local object = thing and story.translate(thing.name) or item and item ~= player.item and name_of(item) or ""
  local verb = player.verb ~= "" and player.verb or thing and thing.interactive and thing.interactive.verb or ""
  if verb == "" then return object end
  local entry = story.entry("verbs", verb)
  local held = player.item ~= "" and (" %s %s"):format(name_of(player.item), story.translate(entry.joiner)) or ""
  return story.translate(entry.label) .. held .. (object ~= "" and " " .. object or "")
end

---@param interface Entity
---@param hero Entity
local function show_bar(interface, hero)
  local player, words, items = hero.player, interface:child("sentence"), interface:child("items")
  fill(interface:child("verbs"), "VerbButton", story.verbs(), function(button, verb, index)
    button.text.value = story.translate(story.entry("verbs", verb).label)
    mark(button, verb == player.verb or index == 1 and player.verb == "")
  end)
  local held = story.items_of(hero) or {}
  reveal(items, #held > 0)
  fill(items, "ItemButton", held, function(button, item)
    local icon, picture = story.entry("items", item).icon, button:child("picture")
    if picture and icon ~= "" and picture.icon.image ~= icon then picture.icon.image = "/" .. icon end
    if picture and icon == "" then
      picture.visible, button.widget.size.x, button.text.value = false, 0, name_of(item)
    end
    if picture and icon ~= "" then squeeze(button, picture, math.min(1, ITEMS_AT_FULL_SIZE / #held)) end
    mark(button, item == player.item)
  end)
  if words then words.text.value = sentence(player, items) end
end

---@param interface Entity
---@param hero Entity
local function refresh(interface, hero)
  local player, numbers = hero.player, {}
  for index, option in ipairs(player.offered) do numbers[index] = option.number end
  fill(interface:child("options"), "OptionButton", numbers, function(button, _, index)
    button.text.value = story.translate(player.offered[index].text)
  end)
  reveal(interface:child("options"), #numbers > 0)
  reveal(interface:child("skip"), player.busy and #numbers == 0)
  reveal(interface:child("bottom"), not player.busy)
  if not player.busy then show_bar(interface, hero) end
end

---Refreshes when the player does something, and twice a second for all else, such as a new name or language.
---@param interface Entity
function show(_, interface)
  local hero = game.first("player")
  reveal(interface, hero ~= nil and hero.visible)
  if not hero or not hero.visible then return end
  local player = hero.player
  local shown = ("%s %s %s %s %s %s %s"):format(player.busy, player.verb, player.item, player.hovered, player.offered,
    game.root().gui_input.hovered, story.items_of(hero))
  if shown == interface.vars.shown and game.tick() % 30 ~= 0 then return end
  interface.vars.shown = shown
  refresh(interface, hero)
end
