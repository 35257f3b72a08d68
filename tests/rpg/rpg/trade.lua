-- A game's patch of one of the kit's scripts.
local trade = require("rpg.trade")
local usual_price = trade.price

---@param item Entity
---@param customer Entity
---@return integer
function trade.price(item, customer)
  return customer.vars.is_regular and 1 or usual_price(item, customer)
end

return trade
