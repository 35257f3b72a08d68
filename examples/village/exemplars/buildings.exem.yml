CottageWalls:
  type: Wall
  aspects:
    scenery::Models: [{asset: "models/buildings.glb#CottageWalls"}]
    scenery::Colliders:
      - {size: [2.4, 1, 0.1], offset: [0, 0, -1.7]}
      - {size: [0.1, 1, 1.7], offset: [-2.3, 0, 0]}
      - {size: [0.1, 1, 1.7], offset: [2.3, 0, 0]}
      - {size: [0.92, 1, 0.1], offset: [-1.47, 0, 1.7]}
      - {size: [0.92, 1, 0.1], offset: [1.47, 0, 1.7]}
      - {size: [0.5, 0.25, 0.9], offset: [1.55, 0, -0.6]}
    scenery::LightSource: {offset: [0, 1.5, 0], radius: 2.8, color: "#ffb45a", intensity: 1.5}
CottageRoof:
  type: Wall
  aspects:
    scenery::Models: [{asset: "models/buildings.glb#CottageRoof"}]
    sfx::Particles: {effect: smoke, offset: [1.24, 4.3, -0.5]}
House:
  type: Wall
  aspects:
    scenery::Models: [{asset: "models/buildings.glb#House"}]
    scenery::Colliders: [{size: [1.65, 1.3, 1.45]}]
    sfx::Particles: {effect: smoke, offset: [0.86, 4.7, -0.5]}
Tower:
  type: Wall
  aspects:
    scenery::Models: [{asset: "models/buildings.glb#Tower"}]
    scenery::Colliders:
      - {size: [1.05, 1, 1.05], walkable: yes}
      - {size: [1, 0.5, 0.05], offset: [0, 2, -1]}
      - {size: [1, 0.5, 0.05], offset: [0, 2, 1]}
      - {size: [0.05, 0.5, 1], offset: [-1, 2, 0]}
Ladder:
  type: Wall
  display-name: Ladder
  aspects:
    scenery::Models: [{asset: "models/buildings.glb#Ladder"}]
    scenery::Colliders: [{type: ladder, size: [0.05, 0.95, 0.25], offset: [-0.3, 0, 0]}]
    scenery::Marks: {bottom: [[0.15, 0, 0]], top: [[-0.85, 2, 0]]}
    scenery::Ladder:
Steps:
  type: Wall
  display-name: Steps
  aspects:
    scenery::Models: [{asset: "models/buildings.glb#Steps"}]
    scenery::Colliders: [{shape: ramp, size: [0.9, 0.5, 0.8]}]
    scenery::Marks: {bottom: [[0, 0, -1.2]], top: [[0, 1, 1.15]]}
    scenery::Stairs:
Stall:
  type: Fixt
  aspects:
    scenery::Models: [{asset: "models/buildings.glb#Stall"}]
    scenery::Colliders: [{size: [1.15, 0.4, 0.4]}]
Beacon:
  type: Fixt
  display-name: Beacon
  aspects:
    scenery::Models: [{asset: "models/buildings.glb#Beacon"}]
    scenery::Colliders: [{shape: cylinder, size: [0.75, 0.9, 0.75]}]
Wall:
  type: Wall
  aspects:
    scenery::Models: [{asset: "models/buildings.glb#Wall"}]
    scenery::Colliders: [{size: [0.5, 0.5, 0.25]}]
    scenery::WallSize:
Bridge:
  type: Floor
  aspects:
    scenery::Models: [{asset: "models/buildings.glb#Bridge"}]
    scenery::Colliders:
      - {size: [1.4, 0.35, 0.05], offset: [0, 0, -0.88]}
      - {size: [1.4, 0.35, 0.05], offset: [0, 0, 0.88]}
    floor::Geometry: {size: [3, 1.8], raise: 0.1, thickness: 0.1}
Arch:
  type: Wall
  display-name: The old arch
  aspects:
    scenery::Models: [{asset: "models/buildings.glb#Arch"}]
    scenery::Colliders:
      - {size: [0.28, 1, 0.23], offset: [0, 0, -1.05]}
      - {size: [0.28, 1, 0.23], offset: [0, 0, 1.05]}
    scenery::PortalAperture: {size: [1.6, 2], offset: [0, 1, 0]}
    scenery::LightSource: {offset: [0.7, 1.2, 0], radius: 4, color: "#6fe6e0", intensity: 2}
    sfx::Particles: {effect: sparkles, offset: [0, 0.6, 0], scale: 1.2, color: "#9ff6f0"}
  children:
    veil:
      position: [0, 1.1, 0]
      model: {mesh: {box: [0.04, 2.1, 1.7]}, material: {color: "#6fe6e090", unlit: yes}}
Door:
  type: Wall
  display-name: Door
  aspects:
    scenery::Colliders: [{type: door, size: [0.55, 0.85, 0.06]}]
    scenery::Marks: {use: {front: [[0, 0, 0.7]], back: [[0, 0, -0.7]]}}
    scenery::Door:
    scenery::MovingPart: {part: child(leaf), swing: {y: 100deg}, sound: sounds/creak.ogg}
  children:
    leaf: {position: [-0.52, 0, 0], model: "models/buildings.glb#DoorLeaf"}
Gate:
  type: Wall
  display-name: Gate
  aspects:
    scenery::Models: [{asset: "models/buildings.glb#GatePosts"}]
    scenery::Colliders:
      - {size: [0.25, 1, 0.31], offset: [-0.25, 0, 0]}
      - {size: [0.25, 1, 0.31], offset: [2.25, 0, 0]}
      - {type: door, size: [1, 0.8, 0.06], offset: [1, 0, 0]}
    scenery::WallSize: {x: 3}
    scenery::Marks: {use: [[1, 0, 0.6], [1, 0, -0.6]]}
    scenery::Door:
    scenery::MovingPart: {part: child(bars), slide: [0, -1.62, 0], time: 0.5, sound: sounds/creak.ogg}
  children:
    bars: {position: [0, 0, 0], model: "models/buildings.glb#Bars"}
