-- The step `choose`. Its memory has the topic, whether that has been opened, and the option that is being played.
local story = require("adventure.story")

---@param topic string
---@param option Type.dialogue_option
---@return string
local function key_of(topic, option)
  return topic .. "/" .. option.text
end

---Offers what may be said. Gives whether there is anything.
---@param player Component.player
---@param topic string
---@return boolean
local function offer(player, topic)
  local offered = {}
  for number, option in ipairs(story.entry("topics", topic).options) do
    if not player.said[key_of(topic, option)] and story.allows(option) then
      offered[#offered + 1] = {number = number, text = option.text}
    end
  end
  player.offered = offered
  return #offered > 0
end

---@param player Component.player
---@param memory table
local function take_pick(player, memory)
  local option = story.entry("topics", memory.topic).options[player.picked]
  if option then
    memory.option, memory.next, memory.leave = player.picked, option.next, option.leave
    if option.once then player.said[key_of(memory.topic, option)] = true end
  end
  player.picked, player.offered = 0, {}
end

---@param memory table
---@return table[][]
local function parts_of_option(memory)
  local option = story.entry("topics", memory.topic).options[memory.option]
  if not option then return {} end
  return {story.line("say", option.silent and "" or option.text), story.line("reply", option.reply), option["do"]}
end

---@param arguments Step.choose
---@param memory table
function choose(_, arguments, memory)
  story.hold()
  local player = story.player().player
  if not memory.topic then
    memory.topic, player.thing = arguments.topic, arguments.with or player.thing
  elseif not story.find_holder("topics", memory.topic) then
    -- Its steps have left the room that holds it, or destroyed the speaker, so it ends when they do.
    return story.play(memory, function() return {} end)
  end
  if memory.asking and player.picked > 0 then take_pick(player, memory) end
  memory.asking = nil
  if memory.option then
    if not story.play(memory, function() return parts_of_option(memory) end) then return false end
    if memory.leave then return true end
    if memory.next ~= "" then memory.topic, memory.opened = memory.next, nil end
    memory.option = nil
  end
  memory.opened = memory.opened or story.play(memory, function() return {story.entry("topics", memory.topic)["do"]} end)
  memory.asking = memory.opened and offer(player, memory.topic)
  return memory.opened and not memory.asking
end
