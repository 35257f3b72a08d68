-- The kit's steps. One that returns false is called again in the next tick.
local actors = require("rpg.actors")
local combat = require("rpg.combat")
local errands = require("rpg.errands")
local inventory = require("rpg.inventory")
local portals = require("rpg.portals")
local quests = require("rpg.quests")
local screens = require("rpg.screens")
local walking = require("rpg.walking")
local windows = require("rpg.windows")
local words = require("rpg.words")

-- Renewed in each tick, so that an actor is free again soon if the thread is stopped.
local ORDER_TIME = 0.1

---@param arguments {actor: Entity?}
---@return Entity
local function actor_of(arguments)
  return arguments.actor or actors.player() or error("the step names no actor, and no entity has actor::Player")
end

---@param entity Entity
---@param arguments Step.go_to
---@param memory table
function go_to(entity, arguments, memory)
  entity:add("actor::Activity").ordered = ORDER_TIME
  if not memory.has_begun then
    memory.has_begun = true
    walking.stop(entity)
    walking.go(entity, arguments.target and arguments.target.world_position or vec(arguments.point), arguments.pace)
  end
  if walking.is_moving(entity) then return false end
  if arguments.target then walking.arrive(entity, arguments.target) end
end

---@param entity Entity
---@param arguments Step.interact
---@param memory table
function interact(entity, arguments, memory)
  entity:add("actor::Activity").ordered = ORDER_TIME
  if not memory.has_begun and arguments.target then
    memory.has_begun = true
    errands.begin(entity, arguments.target)
  end
  return entity.actor_activity.subject == nil
end

---Opens a window once no other is open, and waits until it has closed.
---@param memory table
---@param open function
---@return boolean
local function show(memory, open)
  if windows.current() then return false end
  if memory.has_shown then return true end
  memory.has_shown = true
  open()
  return false
end

---@param entity Entity
---@param arguments Step.tell
---@param memory table
function tell(entity, arguments, memory)
  return show(memory, function() screens.tell(actor_of(arguments), entity, arguments.text, arguments.choices) end)
end

---@param entity Entity
---@param arguments Step.trade
---@param memory table
function trade(entity, arguments, memory)
  local actor = actor_of(arguments)
  assert(entity.inventory_container and actor.inventory_container, "both need an inventory::Container to trade")
  return show(memory, function() screens.shop(actor, entity) end)
end

---@param arguments Step.notice
function notice(_, arguments)
  game.send("notice", {text = words.address(gui.translate(arguments.text) or arguments.text, actors.player())})
end

---@param arguments Step.give
function give(_, arguments)
  local actor = actor_of(arguments)
  local purse = actor:add("inventory::Container")
  purse.coins = math.max(purse.coins + arguments.coins, 0)
  if arguments.item ~= "" then inventory.pick_up(actor:spawn(arguments.item), actor) end
end

---@param arguments Step.take
function take(_, arguments)
  inventory.consume(actor_of(arguments), arguments.kind, arguments.count)
end

---@param arguments Step.quest
function quest(_, arguments)
  quests.advance(arguments.id, arguments.stage)
end

---@param arguments Step.signal
function signal(_, arguments)
  game.root():add("mechanics::Signals").held[arguments.name] = arguments.held or nil
end

---@param entity Entity
---@param arguments Step.harm
function harm(entity, arguments)
  combat.harm(entity, arguments.amount, arguments.damage_type)
end

---@param entity Entity
---@param arguments Step.travel
function travel(entity, arguments)
  portals.travel(entity, arguments.realm, vec(arguments.pos))
end
