---Walks the way that the keys or the stick point.
---@param _ Event.tick
---@param player Entity
function steer(_, player)
  player.character.move = input.value("move") --[[@as Vector]]
end
