note: $(word: sick)
behaviors: {poison: {source: /recorder.lua, on: {tick: count_ticks}}}
