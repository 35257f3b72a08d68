-- What entities carry, and moving it between them.
local quests = require("rpg.quests")
local words = require("rpg.words")

local inventory = {}

---@param item Entity
---@return string
function inventory.kind(item)
  return item.inventory_item.kind ~= "" and item.inventory_item.kind or item.name
end

---@param item Entity
---@return Entity?
function inventory.holder(item)
  local parent = item.parent
  return item.inventory_item and parent and parent.inventory_container and parent or nil
end

---The stacks that it carries, or those of one kind.
---@param holder Entity
---@param kind? string
---@return Entity[]
function inventory.items(holder, kind)
  local items = {}
  for _, child in ipairs(holder.inventory_container and holder.children or {}) do
    -- A system's `destroy` waits until it ends, so a stack that is used up is still there.
    if child.inventory_item and child.inventory_item.count > 0 and (not kind or inventory.kind(child) == kind) then
      table.insert(items, child)
    end
  end
  return items
end

---@param holder Entity
---@param kind string
---@return integer
function inventory.count(holder, kind)
  local count = 0
  for _, item in ipairs(inventory.items(holder, kind)) do count = count + item.inventory_item.count end
  return count
end

---The weight of all that it carries, with what is inside that.
---@param holder Entity
---@return number
function inventory.load(holder)
  local total = 0
  for _, item in ipairs(inventory.items(holder)) do
    total = total + item.inventory_item.weight * item.inventory_item.count + inventory.load(item)
  end
  return total
end

---The slot of its holder that the item is in.
---@param item Entity
---@return string?
function inventory.slot(item)
  local holder = inventory.holder(item)
  if not holder or not holder.actor_equipped or not item.inventory_equippable then return nil end
  for _, slot in ipairs(holder.actor_equipped_slots or {}) do
    if holder.actor_equipped[slot] == item and item.inventory_equippable.slot == slot then return slot end
  end
end

---@param item Entity
function inventory.unequip(item)
  local slot = inventory.slot(item)
  if slot then item.parent.actor_equipped[slot] = nil end
end

---Whether its holder has the slot that it needs.
---@param item Entity
---@return boolean
function inventory.can_equip(item)
  local holder = item.inventory_equippable and inventory.holder(item)
  for _, slot in ipairs(holder and holder.actor_equipped_slots or {}) do
    if slot == item.inventory_equippable.slot then return true end
  end
  return false
end

---Puts a carried item in its slot, in place of any that is there.
---@param item Entity
---@return boolean
function inventory.equip(item)
  if not inventory.can_equip(item) then return false end
  local equipped = copy(item.parent.actor_equipped or {})
  equipped[item.inventory_equippable.slot] = item
  item.parent.actor_equipped = equipped
  return true
end

---How many more of the item the holder could take.
---@param holder Entity
---@param item Entity
---@return number
function inventory.room(holder, item)
  local limits, stack, room = holder.inventory_container, item.inventory_item.stack, math.huge
  if not limits then return 0 end
  if limits.slots then
    room = math.max(limits.slots - #inventory.items(holder), 0) * stack
    for _, pile in ipairs(inventory.items(holder, inventory.kind(item))) do
      room = room + math.max(pile.inventory_item.stack - pile.inventory_item.count, 0)
    end
  end
  local each = item.inventory_item.weight + inventory.load(item)
  if limits.capacity and each > 0 then
    room = math.min(room, math.floor((limits.capacity - inventory.load(holder)) / each + 0.0001))
  end
  return math.max(room, 0)
end

---@param item Entity
---@param count integer
local function use_up(item, count)
  item.inventory_item.count = item.inventory_item.count - count
  if item.inventory_item.count > 0 then return end
  inventory.unequip(item)
  item:destroy()
end

---@param item Entity
---@param keeper Entity
local function rehome(item, keeper)
  inventory.unequip(item)
  item.owner = game.root()
  item.parent = keeper
  if not item.global then item.owner = keeper end
  item.transform = {}
end

---Moves a stack, or some of it, to a holder. It tops up the stacks that are there first.
---@param item Entity
---@param holder Entity
---@param most? integer
---@return integer moved
function inventory.move(item, holder, most)
  if item == holder or inventory.holder(item) == holder then return 0 end
  local kind, quest = inventory.kind(item), copy(item.inventory_quest_item)
  local count = math.floor(math.min(item.inventory_item.count, most or math.huge, inventory.room(holder, item)))
  local left = count
  for _, pile in ipairs(inventory.items(holder, kind)) do
    local part = math.min(left, pile.inventory_item.stack - pile.inventory_item.count)
    if part > 0 then
      pile.inventory_item.count, left = pile.inventory_item.count + part, left - part
      use_up(item, part)
    end
  end
  while left > 0 do
    local part = math.min(left, item.inventory_item.stack)
    local pile = part == item.inventory_item.count and item or item:clone()
    if pile ~= item then use_up(item, part) end
    pile.inventory_item.count, left = part, left - part
    rehome(pile, holder)
  end
  if count > 0 then holder:send("item-gained", {kind = kind, count = count}) end
  if count > 0 and quest and quest.quest ~= "" and holder.actor_player then quests.advance(quest.quest, quest.stage) end
  return count
end

---As `move`, and tells a player how it went.
---@param item Entity
---@param actor Entity
---@return boolean whole
function inventory.pick_up(item, actor)
  local name, count = item.name, item.inventory_item.count
  if inventory.room(actor, item) >= count then
    words.notify(actor, "gained", name)
  else
    words.notify(actor, "full")
  end
  return inventory.move(item, actor) == count
end

---Lays a stack at an actor's feet.
---@param item Entity
---@param actor Entity
function inventory.drop(item, actor)
  rehome(item, scene.of(actor) or scene.current())
  item.world_position = actor.world_position
end

---Destroys that many of a kind, or none if it has too few.
---@param holder Entity
---@param kind string
---@param count integer
---@return boolean
function inventory.consume(holder, kind, count)
  if inventory.count(holder, kind) < count then return false end
  for _, item in ipairs(inventory.items(holder, kind)) do
    local part = math.min(count, item.inventory_item.count)
    count = count - part
    use_up(item, part)
  end
  return true
end

return inventory
