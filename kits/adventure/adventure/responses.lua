-- The step `respond`: finding what a verb does to a thing or an item, and doing it.
local story = require("adventure.story")

---Where responses are written, in a form that a step's memory can hold.
---@class ResponseSource
---@field entity? Entity
---@field item? string

---@param source ResponseSource
---@return Type.response[]
local function responses_of(source)
  if source.item then return story.entry("items", source.item).responses end
  return source.entity and source.entity.responses or {}
end

---@param source ResponseSource
---@param verb string
---@param item string
---@param exactly? boolean # One for any item does not count.
---@return {source: ResponseSource, index: integer}?
local function find_in(source, verb, item, exactly)
  for index, response in ipairs(responses_of(source)) do
    local verb_fits = response.verb == verb or response.verb == "" and verb ~= story.verbs()[1]
    local item_fits = response.item == item
    if response.any_item then item_fits = item ~= "" and not exactly end
    if verb_fits and item_fits and story.allows(response) then return {source = source, index = index} end
  end
end

---Two items combine in either order.
---@param order Step.respond
local function find(order)
  local verb, item, held = order.verb, order.item, order.held
  local source = held ~= "" and {item = held} or {entity = order.thing}
  local combines = held ~= "" and item ~= ""
  return combines and (find_in(source, verb, item, true) or find_in({item = item}, verb, held, true))
    or find_in(source, verb, item) or find_in({entity = game.root()}, verb, item)
end

---Whether an item does something when it is used alone.
---@param verb string
---@param item string
---@return boolean
function answers(verb, item)
  return find_in({item = item}, verb, "") ~= nil
end

---@param order Step.respond
---@param memory table
function respond(_, order, memory)
  if not memory.part then
    memory.found, story.player().player.thing = find(order), order.thing
  end
  return story.play(memory, function()
    if not memory.found then return {story.line("say", story.entry("verbs", order.verb).refusal)} end
    local response = responses_of(memory.found.source)[memory.found.index]
    return response and {story.line("say", response.say), response["do"]} or {}
  end)
end
