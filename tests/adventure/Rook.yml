import: Character
+walker: {speed: 12}
behaviors:
  walking: {source: stepping.lua, on: {tick: rook}}
