comment: What is only there to be walked on and looked at.
scene:
  island: {import: "nature.exem#Island", scale: [0.667, 1, 0.667]}
  rim:
    position: [0, 0, 0]
    scenery::Colliders:
      - {size: [8, 3, 0.1], offset: [0, -1, -6]}
      - {size: [8, 3, 0.1], offset: [0, -1, 6]}
      - {size: [0.1, 3, 6], offset: [-8, -1, 0]}
      - {size: [0.1, 3, 6], offset: [8, -1, 0]}
  moss: {import: "floors.exem#Moss", position: [0, 0, 0], +floor::Geometry: {size: [16, 12]}}
  shrine: {import: "floors.exem#Cobbles", position: [4.5, 0, -3], +floor::Geometry: {size: [4, 3.4]}}
  landing: {import: "floors.exem#Cobbles", position: [-5, 0, -2.5], +floor::Geometry: {size: [3, 3]}}
  pool:
    position: [-2, 0.06, 3.5]
    sfx::WaterFx: {size: [3, 2], flow: [0.1, 0], color: "#4a9ae0d0"}
  fireflies:
    position: [0, 1, 0]
    sfx::Particles: {effect: fireflies, scale: 2, density: 4}
  trees:
    type: template
    source: placed
    instances:
      pine-1: {what: "nature.exem#Pine", at: [-7.2, 0, -5]}
      pine-2: {what: "nature.exem#Pine", at: [-2.5, 0, -5.1]}
      pine-3: {what: "nature.exem#Pine", at: [-0.4, 0, -4.7]}
      pine-4: {what: "nature.exem#Pine", at: [1.6, 0, -5.3]}
      pine-5: {what: "nature.exem#Pine", at: [7.2, 0, -5.1]}
      pine-6: {what: "nature.exem#Pine", at: [-7.3, 0, -1]}
      pine-7: {what: "nature.exem#Pine", at: [-7, 0, 2.6]}
      pine-8: {what: "nature.exem#Pine", at: [7.3, 0, -1.2]}
      crystal-9: {what: "nature.exem#Crystal", at: [2.2, 0, -3.6]}
      crystal-10: {what: "nature.exem#Crystal", at: [6.3, 0, 3.2]}
      crystal-11: {what: "nature.exem#Crystal", at: [-4.4, 0, 3.2]}
      boulder-12: {what: "nature.exem#Boulder", at: [-3.5, 0, 2.5]}
      boulder-13: {what: "nature.exem#Boulder", at: [-0.5, 0, 4.5]}
      boulder-14: {what: "nature.exem#Boulder", at: [-0.6, 0, 2.5]}
      boulder-15: {what: "nature.exem#Boulder", at: [-3.4, 0, 4.6]}
      boulder-16: {what: "nature.exem#Boulder", at: [4.6, 0, 5]}
      reeds-17: {what: "nature.exem#Reeds", at: [-2.2, 0, 2.4]}
      reeds-18: {what: "nature.exem#Reeds", at: [-1.6, 0, 4.6]}
      reeds-19: {what: "nature.exem#Reeds", at: [-0.4, 0, 3.5]}
      bush-20: {what: "nature.exem#Bush", at: [2, 0, 5]}
      bush-21: {what: "nature.exem#Bush", at: [-6, 0, 5]}
      bush-22: {what: "nature.exem#Bush", at: [-2.4, 0, -3.4]}
      flowers-23: {what: "nature.exem#Flowers", at: [0.4, 0, -2.6]}
      flowers-24: {what: "nature.exem#Flowers", at: [-5, 0, 1]}
      flowers-25: {what: "nature.exem#Flowers", at: [5.8, 0, 0.6]}
      flowers-26: {what: "nature.exem#Flowers", at: [2.6, 0, 3.4]}
