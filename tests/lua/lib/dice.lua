local dice = {}

function dice.sides() return require("./sides") end

return dice
