# Hurts the fox on touch. With `stompable`, it gets `stomped` if the fox comes from above.
trigger-region: {shape: {box: [0.75, 0.6]}, mask: [hero]}
behaviors:
  touch: {source: scripts/enemies.lua, on: {tick: touch}}
