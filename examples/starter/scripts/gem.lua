---Pays whoever has touched the gem, and tells everyone if it was the last.
---@param event Event
---@param gem Entity
function collect(event, gem)
  local purse = event.trigger_data.entity.purse
  if not purse then return end
  purse.gold = purse.gold + gem.treasure.worth
  gem:destroy()
  if game.count("treasure") == 0 then game.send("won") end
end
