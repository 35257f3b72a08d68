-- What the kit's scripts share: the player, the writer's names, conditions, and running steps on the player.
local space = require("adventure.space")

local story = {}

-- A thread whose name starts with ~ is forgotten when it ends, even if it fails, so the controls always come back.
local THREAD = "~story "

---@return Entity
function story.player()
  return game.first("player") or error("the game has no entity with 'player'", 0)
end

---The map component, such as `topics`, that has this key.
---@param component string
---@param key string
---@return table?
function story.find_holder(component, key)
  for _, entity in ipairs(game.query(component)) do
    if entity[component][key] ~= nil then return entity[component] end
  end
end

---The same, where there must be one.
---@param component string
---@param key string
---@return table
function story.holder(component, key)
  return story.find_holder(component, key)
    or error(("no entity that is here now has '%s' among its %s"):format(key, component), 0)
end

---@param component string
---@param key string
---@return any
function story.entry(component, key)
  return story.holder(component, key)[key]
end

---The keys of `verbs`, by their `order`.
---@return string[]
function story.verbs()
  local keys, orders = {}, {}
  for key, verb in pairs(game.root().verbs or {}) do keys[#keys + 1], orders[key] = key, verb.order end
  table.sort(keys, function(one, other) return orders[one] < orders[other] end)
  return keys
end

---@param text string
---@return string
function story.translate(text)
  return gui.translate(text) or text
end

---The items of the entity's own inventory, or else of the first child that is one.
---@param entity Entity
---@return string[]?
function story.items_of(entity)
  if entity.inventory then return entity.inventory.items end
  for _, child in ipairs(entity.children) do
    if child.inventory and not child.walker then return child.inventory.items end
  end
  return nil
end

---@param list string[]?
---@param wanted string
---@return integer?
function story.index_of(list, wanted)
  for index, value in ipairs(list or {}) do
    if value == wanted then return index end
  end
end

---@param entity Entity
---@param item string
---@return boolean
function story.has(entity, item)
  return story.index_of(story.items_of(entity), item) ~= nil
end

---@param names string[]
---@param ask fun(name: string): boolean
---@param answer boolean
---@return boolean
local function all(names, ask, answer)
  for _, name in ipairs(names) do
    if ask(name) ~= answer then return false end
  end
  return true
end

---Whether the conditions of a response or an option hold.
---@param entry Type.response|Type.dialogue_option
---@return boolean
function story.allows(entry)
  local hero, condition = story.player(), entry["if"]
  local function has(item) return story.has(hero, item) end
  local function knows(fact) return story.entry("facts", fact) end
  return all(entry.has, has, true) and all(entry.lacks, has, false) and all(entry.when, knows, true)
    and all(entry.unless, knows, false) and (condition == nil or not not hero:evaluate(condition))
end

---Takes the controls from the player for this tick.
function story.hold()
  local hero = story.player()
  if not hero.player.busy then
    hero.player.order = nil
    space.stop(hero)
  end
  hero.player.busy, hero.player.held = true, true
end

---Starts steps on the player, who outlasts every thing and room.
---@param steps table[]
---@return string thread
function story.begin(steps)
  story.hold()
  local hero, number = story.player(), 1
  while hero.threads and hero.threads[THREAD .. number] do number = number + 1 end
  hero:start(THREAD .. number, steps)
  return THREAD .. number
end

---@param hero Entity
---@return boolean
function story.is_running(hero)
  for name in pairs(hero.threads or {}) do
    if name:sub(1, #THREAD) == THREAD then return true end
  end
  return false
end

---For a declared step: runs lists of steps one after another, and gives whether all have ended.
---@param memory table
---@param parts fun(): table[][] # Asked again after each, since a save holds only how far they have got.
---@return boolean
function story.play(memory, parts)
  story.hold()
  local threads = story.player().threads
  if memory.thread and threads and threads[memory.thread] then return false end
  local lists = parts()
  for part = (memory.part or 0) + 1, #lists do
    if #lists[part] > 0 then
      memory.part, memory.thread = part, story.begin(lists[part])
      return false
    end
  end
  memory.part, memory.thread = nil, nil
  return true
end

---The steps that speak a line, if there is one.
---@param step "say"|"reply"
---@param text string
---@return table[]
function story.line(step, text)
  return text == "" and {} or {{[step] = (text:gsub("^=", "=="))}}
end

return story
