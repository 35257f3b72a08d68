-- What the windows show, and what their buttons do.
local inventory = require("rpg.inventory")
local openings = require("rpg.openings")
local quests = require("rpg.quests")
local trade = require("rpg.trade")
local windows = require("rpg.windows")
local words = require("rpg.words")

local screens = {}

---@param deed string
---@param item? Entity
---@return rpg.Choice
local function choice(deed, item)
  return {label = words.get(deed), deed = deed, item = item}
end

---@param item Entity
---@param choices rpg.Choice[]
---@return rpg.Row
local function row(item, choices)
  local stack = item.inventory_item
  return {label = item.name .. (stack.count > 1 and " × " .. stack.count or ""), icon = stack.icon, choices = choices}
end

---@param actor Entity
---@return string
local function belongings(actor)
  local purse, load = actor.inventory_container, math.floor(inventory.load(actor) * 10 + 0.5) / 10
  local weight = purse.capacity and words.get("weight-of", load, purse.capacity) or words.get("weight", load)
  return words.get("coins", purse.coins) .. "  ·  " .. weight
end

---@param actor Entity
---@param speaker Entity
---@param text string
---@param answers? string[]
function screens.tell(actor, speaker, text, answers)
  local choices = {}
  for number, answer in ipairs(answers or {}) do
    choices[number] = {label = words.address(answer, actor), deed = "answer", number = number}
  end
  windows.open(actor, speaker, {title = speaker.name, text = words.address(gui.translate(text) or text, actor),
    choices = choices[1] and choices or {choice("done")}})
end

---@param actor Entity
---@param item Entity
---@param page integer
function screens.read(actor, item, page)
  local document, pages = item.inventory_document, {}
  local text = document.source ~= "" and game.read(document.source) or document.text
  for one in (text:gsub("\r\n?", "\n") .. "\n---\n"):gmatch("(.-)\n%-%-%-[ \t]*\n") do table.insert(pages, one) end
  local choices = {choice("done")}
  if page < #pages then table.insert(choices, 1, {label = words.get("more"), deed = "more", number = page + 1}) end
  windows.open(actor, item, {title = item.name, text = words.address((pages[page] or ""):gsub("%s+$", ""), actor),
    style = document.style, choices = choices})
end

---@param actor Entity
function screens.bag(actor)
  local rows = {}
  for _, item in ipairs(inventory.items(actor)) do
    local choices, verb = {}, item.inventory_item.verb
    if verb ~= "" then table.insert(choices, {label = verb, deed = "use", item = item}) end
    if item.inventory_document then table.insert(choices, choice("read", item)) end
    if inventory.can_equip(item) then
      table.insert(choices, choice(inventory.slot(item) and "unequip" or "equip", item))
    end
    if not quests.needs(item) then table.insert(choices, choice("drop", item)) end
    table.insert(rows, row(item, choices))
  end
  windows.open(actor, actor, {title = words.get("bag"), text = belongings(actor), rows = rows,
    choices = {choice("done")}})
end

---Its coins are taken at once.
---@param actor Entity
---@param holder Entity
function screens.loot(actor, holder)
  local rows, coins = {}, holder.inventory_container.coins
  actor.inventory_container.coins, holder.inventory_container.coins = actor.inventory_container.coins + coins, 0
  for _, item in ipairs(inventory.items(holder)) do table.insert(rows, row(item, {choice("take", item)})) end
  local text = coins > 0 and words.get("gained", words.get("coins", coins)) or not rows[1] and words.get("empty") or nil
  local choices = {choice("done")}
  if holder.scenery_container then table.insert(choices, 1, choice("store")) end
  windows.open(actor, holder, {title = holder.name, text = text, rows = rows, choices = choices})
end

---@param actor Entity
---@param holder Entity
function screens.store(actor, holder)
  local rows = {}
  for _, item in ipairs(inventory.items(actor)) do
    if not quests.needs(item) then table.insert(rows, row(item, {choice("put", item)})) end
  end
  windows.open(actor, holder, {title = holder.name, text = belongings(actor), rows = rows, choices = {choice("done")}})
end

---@param actor Entity
---@param merchant Entity
function screens.shop(actor, merchant)
  local rows = {}
  for _, holder in ipairs({merchant, actor}) do
    for _, item in ipairs(inventory.items(holder)) do
      local is_kept = inventory.slot(item) or holder == actor and quests.needs(item)
      if item.inventory_item.price > 0 and not is_kept then
        local label = words.get(holder == actor and "sell" or "buy", trade.price(item, actor))
        table.insert(rows, row(item, {{label = label, deed = "deal", item = item}}))
      end
    end
  end
  windows.open(actor, merchant, {title = merchant.name, text = belongings(actor), rows = rows,
    choices = {choice("done")}})
end

---@type table<string, fun(actor: Entity, subject: Entity, item: Entity, number: integer)>
local DEEDS = {
  done = function(_, subject)
    if subject.scenery_container and not subject.mechanics_controlled_openable then openings.set(subject, false) end
  end,
  answer = function(_, subject, _, number) subject.vars.answer = number end,
  read = function(actor, _, item) screens.read(actor, item, 1) end,
  more = function(actor, subject, _, number) screens.read(actor, subject, number) end,
  use = function(actor, _, item) item:send("item-used", {actor = actor}) end,
  store = screens.store,
  equip = function(actor, _, item)
    inventory.equip(item)
    screens.bag(actor)
  end,
  unequip = function(actor, _, item)
    inventory.unequip(item)
    screens.bag(actor)
  end,
  drop = function(actor, _, item)
    inventory.drop(item, actor)
    screens.bag(actor)
  end,
  take = function(actor, subject, item)
    inventory.pick_up(item, actor)
    screens.loot(actor, subject)
  end,
  put = function(actor, subject, item)
    if inventory.move(item, subject) == 0 then words.notify(actor, "full") end
    screens.store(actor, subject)
  end,
  deal = function(actor, subject, item)
    trade.deal(item, actor, subject)
    screens.shop(actor, subject)
  end,
}

local NEEDS_NO_ITEM = {done = true, answer = true, more = true, store = true}

---@param button Entity
function choose(_, button)
  local window, chosen = windows.current(), copy(button.ui_choice)
  if not window then return end
  local actor, subject, page = window.ui_window.actor, window.ui_window.subject, window.ui_window.page
  if chosen.deed == "more-rows" then return windows.turn_to(window, page + 1) end
  windows.close()
  local has_lost_item = not chosen.item and not NEEDS_NO_ITEM[chosen.deed]
  if actor and subject and not has_lost_item then DEEDS[chosen.deed](actor, subject, chosen.item, chosen.number) end
  -- A list that has been made anew stays where the player was.
  window = windows.current()
  if not window or not chosen.item then return end
  windows.turn_to(window, page)
  for _, other in ipairs(game.query("ui::Choice")) do
    if other.ui_choice.item == chosen.item and other.parent.visible then
      window.menu.focus = other
      return
    end
  end
end

return screens
