-- All that the kit says to the player. A game's languages replace any of it under the key `rpg.NAME`.
local words = {}

local ENGLISH = {
  open = "Open", close = "Close", read = "Read", take = "Take", press = "Press", climb = "Climb", enter = "Enter",
  search = "Search", attack = "Attack", equip = "Equip", unequip = "Put away", drop = "Drop", put = "Put in",
  buy = "Buy for %s", sell = "Sell for %s", store = "Store things",
  done = "Done", more = "Turn the page", bag = "Bag", empty = "Nothing here.",
  coins = "%s coins", weight = "Weight %s", ["weight-of"] = "Weight %s of %s", gained = "Got %s",
  locked = "It is locked.", unlocked = "Unlocked with %s", picked = "The lock gives way.",
  controlled = "It is opened from elsewhere.", full = "There is no room for that.", poor = "Not enough coins.",
  needed = "That is still needed.", quest = "%s: %s", ["quest-done"] = "%s: done",
}

---Each `%s` takes the next value.
---@param key string
---@param ... string|number
---@return string
function words.get(key, ...)
  local values, used = {...}, 0
  return ((gui.translate("rpg." .. key) or ENGLISH[key]):gsub("%%s", function()
    used = used + 1
    return type(values[used]) == "number" and ("%.10g"):format(values[used]) or values[used]
  end))
end

---Picks from each `<he/she/they>` by the actor's gender.
---@param text string
---@param actor Entity?
---@return string
function words.address(text, actor)
  local gender = actor and actor.actor_gender
  return (text:gsub("<([^<>/]*)/([^<>/]*)/([^<>/]*)>", function(male, female, neutral)
    return gender == "male" and male or gender == "female" and female or neutral
  end))
end

---Shows a line on the HUD, if the actor is a player.
---@param actor Entity
---@param key string
---@param ... string|number
function words.notify(actor, key, ...)
  if actor.actor_player then game.send("notice", {text = words.get(key, ...)}) end
end

return words
