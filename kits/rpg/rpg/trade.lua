-- Buying and selling, one at a time. Each level of barter is worth 5% either way, up to five levels.
local actors = require("rpg.actors")
local inventory = require("rpg.inventory")
local quests = require("rpg.quests")
local words = require("rpg.words")

local trade = {}

---What the customer pays for an item, or gets for one of its own.
---@param item Entity
---@param customer Entity
---@return integer
function trade.price(item, customer)
  local edge = 5 * math.min(actors.skill(customer, "barter"), 5)
  if inventory.holder(item) == customer then return item.inventory_item.price * (50 + edge) // 100 end
  return (item.inventory_item.price * (100 - edge) + 99) // 100
end

---Buys one of the merchant's items, or sells one of the customer's.
---@param item Entity
---@param customer Entity
---@param merchant Entity
---@return boolean
function trade.deal(item, customer, merchant)
  local buyer, seller, price = customer, merchant, trade.price(item, customer)
  if inventory.holder(item) == customer then buyer, seller = merchant, customer end
  local refusal = seller == customer and quests.needs(item) and "needed"
    or buyer.inventory_container.coins < price and "poor"
    or inventory.move(item, buyer, 1) == 0 and "full"
  if refusal then
    words.notify(customer, refusal)
    return false
  end
  buyer.inventory_container.coins = buyer.inventory_container.coins - price
  seller.inventory_container.coins = seller.inventory_container.coins + price
  return true
end

return trade
