comment: What is only there to be walked on and looked at.
scene:
  island: {import: "nature.exem#Island"}
  rim:
    position: [0, 0, 0]
    scenery::Colliders:
      - {size: [12, 3, 0.1], offset: [0, -1, -9]}
      - {size: [12, 3, 0.1], offset: [0, -1, 9]}
      - {size: [0.1, 3, 9], offset: [-12, -1, 0]}
      - {size: [0.1, 3, 9], offset: [12, -1, 0]}
  west-bank: {import: "floors.exem#Grass", position: [-4.5, 0, 0], +floor::Geometry: {size: [15, 18]}}
  east-bank: {import: "floors.exem#Grass", position: [8.5, 0, 0], +floor::Geometry: {size: [7, 18]}}
  streambed: {import: "floors.exem#Streambed", position: [4, 0, 0], +floor::Geometry: {size: [2, 18]}}
  square: {import: "floors.exem#Cobbles", position: [-3, 0, 1], +floor::Geometry: {size: [7, 6]}}
  cottage-path: {import: "floors.exem#Footpath", position: [-7.5, 0, -1.2], +floor::Geometry: {size: [1.4, 4.2]}}
  tower-path: {import: "floors.exem#Footpath", position: [-7.5, 0, 1.6], +floor::Geometry: {size: [2, 1.4]}}
  south-road: {import: "floors.exem#Footpath", position: [-2, 0, 6.5], +floor::Geometry: {size: [1.6, 5]}}
  house-path: {import: "floors.exem#Footpath", position: [-3.2, 0, -3.4], +floor::Geometry: {size: [1.2, 2.8]}}
  bridge-road: {import: "floors.exem#Footpath", position: [1.6, 0, 2], +floor::Geometry: {size: [2.2, 1.5]}}
  east-road: {import: "floors.exem#Footpath", position: [7.1, 0, 2], +floor::Geometry: {size: [3.4, 1.5]}}
  gate-road: {import: "floors.exem#Footpath", position: [8, 0, -1.4], +floor::Geometry: {size: [1.6, 5.3]}}
  terrace: {import: "floors.exem#Cobbles", position: [8, 1, -7.2], +floor::Geometry: {size: [4.4, 3.4], raise: 0, thickness: 1}}
  bridge: {import: "buildings.exem#Bridge", position: [4, 0, 2]}
  stream:
    position: [4, -0.07, 0]
    sfx::WaterFx: {size: [2, 18], flow: [0, 0.5], color: "#58b8dcc0"}
    scenery::SoundSource: {clip: sounds/stream.ogg, radius: 9, volume: 0.6}
  house: {import: "buildings.exem#House", position: [-2.5, 0, -6.2]}
  stall: {import: "buildings.exem#Stall", position: [0.6, 0, -2]}
  wicket: {import: "props.exem#Wicket", position: [-7, 0, 5.5]}
  walls:
    type: template
    source: placed
    instances:
      wall-1: {what: "buildings.exem#Wall", at: [6, 0, -2]}
      wall-2: {what: "buildings.exem#Wall", at: [11, 0, -2]}
      wall-10: {what: "buildings.exem#Wall", at: [10, 0, -2]}
      wall-3: {what: "buildings.exem#Wall", at: [5, 0, -8], turn: 0.25}
      wall-4: {what: "buildings.exem#Wall", at: [5, 0, -7], turn: 0.25}
      wall-5: {what: "buildings.exem#Wall", at: [5, 0, -6], turn: 0.25}
      wall-6: {what: "buildings.exem#Wall", at: [5, 0, -5], turn: 0.25}
      wall-7: {what: "buildings.exem#Wall", at: [5, 0, -4], turn: 0.25}
      wall-8: {what: "buildings.exem#Wall", at: [5, 0, -3], turn: 0.25}
      wall-9: {what: "buildings.exem#Wall", at: [5, 0, -2], turn: 0.25}
  fences:
    type: template
    source: placed
    instances:
      fence-1: {what: "props.exem#Fence", at: [-9, 0, 5.5]}
      fence-2: {what: "props.exem#Fence", at: [-8, 0, 5.5]}
      fence-3: {what: "props.exem#Fence", at: [-6, 0, 5.5]}
      fence-4: {what: "props.exem#Fence", at: [-5, 0, 5.5]}
      fence-5: {what: "props.exem#Fence", at: [-9, 0, 8.5]}
      fence-6: {what: "props.exem#Fence", at: [-8, 0, 8.5]}
      fence-7: {what: "props.exem#Fence", at: [-7, 0, 8.5]}
      fence-8: {what: "props.exem#Fence", at: [-6, 0, 8.5]}
      fence-9: {what: "props.exem#Fence", at: [-5, 0, 8.5]}
      fence-10: {what: "props.exem#Fence", at: [-9.5, 0, 6], turn: 0.25}
      fence-11: {what: "props.exem#Fence", at: [-9.5, 0, 7], turn: 0.25}
      fence-12: {what: "props.exem#Fence", at: [-9.5, 0, 8], turn: 0.25}
      fence-13: {what: "props.exem#Fence", at: [-4.5, 0, 6], turn: 0.25}
      fence-14: {what: "props.exem#Fence", at: [-4.5, 0, 7], turn: 0.25}
      fence-15: {what: "props.exem#Fence", at: [-4.5, 0, 8], turn: 0.25}
  props:
    type: template
    source: placed
    instances:
      lamp-1: {what: "props.exem#Lamp", at: [-6.1, 0, -1.6]}
      lamp-2: {what: "props.exem#Lamp", at: [0.2, 0, 3.7]}
      lamp-3: {what: "props.exem#Lamp", at: [-6.1, 0, 3.7]}
      lamp-4: {what: "props.exem#Lamp", at: [6.2, 0, 0.6]}
      lamp-5: {what: "props.exem#Lamp", at: [-1.4, 0, -3.8]}
      barrel-6: {what: "props.exem#Barrel", at: [2.3, 0, -2.6]}
      crate-7: {what: "props.exem#Crate", at: [2.2, 0, -3.5], turn: 0.05}
      barrel-8: {what: "props.exem#Barrel", at: [-4.6, 0, -4.9]}
      crate-9: {what: "props.exem#Crate", at: [-10.6, 0, -2.6], turn: 0.1}
      campfire-10: {what: "props.exem#Campfire", at: [8.2, 0, 6.2]}
      log-11: {what: "props.exem#Log", at: [7.9, 0, 7.5], turn: 0.03}
      log-12: {what: "props.exem#Log", at: [6.9, 0, 6], turn: 0.27}
      tent-13: {what: "props.exem#Tent", at: [10.4, 0, 5.6], turn: 0.17}
  trees:
    type: template
    source: placed
    instances:
      pine-1: {what: "nature.exem#Pine", at: [-11, 0, -7.8]}
      pine-2: {what: "nature.exem#Pine", at: [-11.1, 0, -5]}
      pine-3: {what: "nature.exem#Pine", at: [0.6, 0, -7.9]}
      pine-4: {what: "nature.exem#Pine", at: [-5, 0, -8.2]}
      pine-5: {what: "nature.exem#Pine", at: [11.4, 0, -4.6]}
      oak-6: {what: "nature.exem#Oak", at: [1.9, 0, -6]}
      maple-7: {what: "nature.exem#Maple", at: [-11, 0, 7.4]}
      maple-8: {what: "nature.exem#Maple", at: [11.2, 0, 0.2]}
      maple-9: {what: "nature.exem#Maple", at: [-8.4, 0, -8.1]}
      oak-10: {what: "nature.exem#Oak", at: [-11.2, 0, -1.4]}
      bush-11: {what: "nature.exem#Bush", at: [1.8, 0, 7.8]}
      bush-12: {what: "nature.exem#Bush", at: [-3.7, 0, 8]}
      bush-13: {what: "nature.exem#Bush", at: [-9.3, 0, -2.7]}
      bush-14: {what: "nature.exem#Bush", at: [6, 0, -1.1]}
      bush-15: {what: "nature.exem#Bush", at: [11.2, 0, 8.3]}
      bush-16: {what: "nature.exem#Bush", at: [-0.4, 0, -5]}
      boulder-17: {what: "nature.exem#Boulder", at: [2.4, 0, 5]}
      boulder-18: {what: "nature.exem#Boulder", at: [5.7, 0, 8.2]}
      boulder-19: {what: "nature.exem#Boulder", at: [-11.2, 0, 4.4]}
      reeds-20: {what: "nature.exem#Reeds", at: [3.1, 0, 6.2]}
      reeds-21: {what: "nature.exem#Reeds", at: [4.9, 0, 4.4]}
      reeds-22: {what: "nature.exem#Reeds", at: [3.1, 0, -1]}
      reeds-23: {what: "nature.exem#Reeds", at: [4.8, 0, 7.2]}
      reeds-24: {what: "nature.exem#Reeds", at: [3.2, 0, -5.5]}
      flowers-25: {what: "nature.exem#Flowers", at: [0, 0, 6]}
      flowers-26: {what: "nature.exem#Flowers", at: [0.6, 0, 7.6]}
      flowers-27: {what: "nature.exem#Flowers", at: [-3.6, 0, 5]}
      flowers-28: {what: "nature.exem#Flowers", at: [-5.4, 0, -2.8]}
      flowers-29: {what: "nature.exem#Flowers", at: [-8.9, 0, -1]}
      flowers-30: {what: "nature.exem#Flowers", at: [6.4, 0, 4]}
      flowers-31: {what: "nature.exem#Flowers", at: [9.6, 0, 4.4]}
      flowers-32: {what: "nature.exem#Flowers", at: [10.4, 0, -0.8]}
      flowers-33: {what: "nature.exem#Flowers", at: [1.8, 0, 0]}
      flowers-34: {what: "nature.exem#Flowers", at: [6.5, 0, -3.6]}
      flowers-35: {what: "nature.exem#Flowers", at: [-8.4, 0, 3.8]}
      flowers-36: {what: "nature.exem#Flowers", at: [10.4, 0, -3.6]}
