-- The system that answers `interact` for the kit's aspects. The entity's own triggers and scripts get it too.
local actors = require("rpg.actors")
local climbing = require("rpg.climbing")
local inventory = require("rpg.inventory")
local openings = require("rpg.openings")
local screens = require("rpg.screens")

---@param thing Entity
---@param actor Entity
local function work(thing, actor)
  local push, toggle = thing.mechanics_push_button, thing.mechanics_toggle_button
  if push then push.remaining = push.hold end
  if toggle then toggle.on = not toggle.on end
  if thing.scenery_stairs or thing.scenery_ladder then climbing.begin(actor, thing) end
  if thing.scenery_door and thing.scenery_door.open and not thing.mechanics_controlled_openable then
    openings.set(thing, false)
  elseif thing.scenery_door or thing.scenery_container then
    openings.open(thing, actor)
  end
end

---@param thing Entity
---@param player Entity
local function show(thing, player)
  local is_lootable = thing.scenery_container and thing.scenery_container.open or actors.is_defeated(thing)
  if is_lootable and thing.inventory_container and player.inventory_container then
    screens.loot(player, thing)
  elseif thing.scenery_sign then
    screens.tell(player, thing, thing.scenery_sign.text)
  elseif thing.inventory_document then
    screens.read(player, thing, 1)
  end
end

---@param event Event.interact
function on_interact(event)
  local thing, actor = event.to, event.actor or actors.player()
  if not thing or not actor or not thing.alive then return end
  if thing.inventory_item then
    inventory.pick_up(thing, actor)
  else
    work(thing, actor)
    if actor.actor_player then show(thing, actor) end
  end
end
