-- Blows and their harm.
local actors = require("rpg.actors")
local inventory = require("rpg.inventory")
local space = require("rpg.space")

local combat = {}

local BARE_HANDS = {damage = 1, damage_type = "blunt", range = 1, cooldown = 0.8, skill = "melee"}

---@param actor Entity
---@return table
function combat.weapon(actor)
  for _, item in ipairs(inventory.items(actor)) do
    if item.inventory_weapon and inventory.slot(item) then return item.inventory_weapon end
  end
  return actor.inventory_weapon or BARE_HANDS
end

---@param actor Entity
---@return integer
local function armor(actor)
  local total = 0
  for _, item in ipairs(inventory.items(actor)) do
    if inventory.slot(item) then total = total + item.inventory_equippable.armor end
  end
  return total
end

---Armour lessens it, but not below 1, and then resistance does. An amount below zero heals.
---@param victim Entity
---@param amount integer
---@param damage_type string
---@param by? Entity
function combat.harm(victim, amount, damage_type, by)
  local health = victim.actor_health
  if not health or amount == 0 then return end
  if amount < 0 then
    health.hp = math.min(health.hp - amount, health.max)
  elseif health.hp > 0 then
    amount = math.max(amount - armor(victim), 1) * math.max(1 - (health.resistances[damage_type] or 0), 0)
    amount = math.floor(amount + 0.5)
    health.hp = math.max(health.hp - amount, 0)
    victim:send("harmed", {amount = amount, by = by})
    if health.hp == 0 then victim:send("actor-defeated", {by = by}) end
  end
end

---Strikes, if the actor is ready to.
---@param actor Entity
---@param victim Entity
function combat.strike(actor, victim)
  local weapon, activity = combat.weapon(actor), actor.actor_activity
  space.face(actor, space.across(actor.world_position, victim.world_position))
  if activity.cooldown > 0 then return end
  activity.cooldown = weapon.cooldown
  actors.pose(actor, "attack")
  combat.harm(victim, math.max(weapon.damage + actors.skill(actor, weapon.skill), 0), weapon.damage_type, actor)
end

return combat
