purse:
kinematic-body: {shape: {circle: 0.4}}
character: {speed: 6}
drawing:
  layer: 1
  figures:
    - {circle: 0.4, color: "#f08a5d"}
    - {circle: 0.07, at: [-0.14, 0.08], color: "#2a2139"}
    - {circle: 0.07, at: [0.14, 0.08], color: "#2a2139"}
behavior: {source: scripts/player.lua, on: {tick: steer}}
