-- Numbers that look random but depend only on what they are asked about, so that scenery is the same after a load.
local noise = {}

---From 0 up to 1.
---@param x integer
---@param y integer
---@return number
function noise.at(x, y)
  local bits = (x * 0x9E3779B1 + y * 0x85EBCA77) & 0xFFFFFFFF
  bits = (bits ~ bits >> 15) * 0x2C1B3C6D & 0xFFFFFFFF
  bits = (bits ~ bits >> 12) * 0x297A2D39 & 0xFFFFFFFF
  return (bits ~ bits >> 15) / 0x100000000
end

---@param text string
---@return integer
function noise.seed(text)
  local seed = 0
  for index = 1, #text do seed = (seed * 31 + text:byte(index)) & 0xFFFFFFFF end
  return seed
end

return noise
