treasure:
sprite: {color: "#ffd35c", size: [0.45, 0.45]}
motion: {spin: {z: 90deg}}
trigger-region:
  shape: {circle: 0.35}
  triggers: [kinematic-body]
  enter-event: {type: touched, to: self}
behavior: {source: scripts/gem.lua, on: {touched: collect}}
