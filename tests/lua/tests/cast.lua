-- The entities of the first scene, for the other files.
function hero() return game.find("main/hero") end

function orc() return game.find("main/orc") end

function keys_of(value)
  local keys = {}
  for key in pairs(value) do keys[#keys + 1] = key end
  return keys
end

function fails(words, body, ...)
  local arguments = table.pack(...)
  expect_error(function() body(table.unpack(arguments, 1, arguments.n)) end, words)
end
