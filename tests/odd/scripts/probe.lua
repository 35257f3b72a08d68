-- Copies what the other files say into the world.
local words = require("scripts/words")

function probe(_, entity)
  local vars = entity.vars
  vars.words = words
  vars.play = gui.translate("menu.play")
  vars.letter = game.read("story/letter.txt")
  vars.sail = select(2, models.bounds(game.find("main/sail")))
  vars.numbers = ("%.2f %s %s"):format(1.5, 2.5, vec(0.5, 1)) .. " " .. 3.5 .. " " .. tostring(tonumber("4,5"))
  vars.letters = ("iI"):upper() .. ("iI"):lower() .. tostring("a" < "B")
  vars.price = entity.ITEM_INFO.price - 1 -- é
end
