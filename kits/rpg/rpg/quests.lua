-- The stages of the quests in `game`'s log.
local words = require("rpg.words")

local quests = {}

---@param id string
---@return integer
function quests.stage(id)
  local quest = game.root().quest_log[id]
  return quest and quest.stage or 0
end

---@param id string
---@return boolean
function quests.is_done(id)
  local quest = game.root().quest_log[id]
  return quest ~= nil and quest.stage > #quest.stages
end

---A quest never goes back.
---@param id string
---@param stage integer
function quests.advance(id, stage)
  local quest = game.root().quest_log[id] or error(("there is no quest '%s' in the quest::Log of game.yml"):format(id))
  if stage <= quest.stage then return end
  quest.stage = stage
  local task = quest.stages[stage]
  game.send("quest-advanced", {quest = id, stage = stage, done = not task})
  game.send("notice", {text = task and words.get("quest", quest.title, task) or words.get("quest-done", quest.title)})
end

---Whether the item belongs to a quest that is not done.
---@param item Entity
---@return boolean
function quests.needs(item)
  return item.inventory_quest_item ~= nil and not quests.is_done(item.inventory_quest_item.quest)
end

return quests
