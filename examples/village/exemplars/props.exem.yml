Lamp:
  type: Fixt
  aspects:
    scenery::Models: [{asset: "models/props.glb#Lamp"}]
    scenery::Colliders: [{shape: cylinder, size: [0.1, 1, 0.1]}]
    scenery::LightSource: {offset: [0, 1.85, 0], radius: 4.5, color: "#ffb45a", intensity: 2}
Sign:
  type: Fixt
  display-name: Sign
  aspects:
    scenery::Models: [{asset: "models/props.glb#Sign"}]
    scenery::Colliders: [{shape: cylinder, size: [0.12, 0.5, 0.12]}]
Chest:
  type: Fixt
  display-name: Chest
  aspects:
    scenery::Models: [{asset: "models/props.glb#Chest"}]
    scenery::Colliders: [{size: [0.4, 0.3, 0.26]}]
    scenery::Marks: {use: [[0, 0, 0.7]]}
    scenery::Container:
    scenery::MovingPart: {part: child(lid), swing: {x: -100deg}, sound: sounds/creak.ogg}
  children:
    lid: {position: [0, 0.36, -0.26], model: "models/props.glb#Lid"}
Barrel:
  type: Fixt
  aspects:
    scenery::Models: [{asset: "models/props.glb#Barrel"}]
    scenery::Colliders: [{shape: cylinder, size: [0.3, 0.35, 0.3]}]
Crate:
  type: Fixt
  aspects:
    scenery::Models: [{asset: "models/props.glb#Crate"}]
    scenery::Colliders: [{size: [0.3, 0.3, 0.3]}]
Log:
  type: Fixt
  aspects:
    scenery::Models: [{asset: "models/props.glb#Log"}]
    scenery::Colliders: [{size: [0.65, 0.2, 0.18]}]
Tent:
  type: Fixt
  aspects:
    scenery::Models: [{asset: "models/props.glb#Tent"}]
    scenery::Colliders: [{size: [0.9, 0.6, 0.9]}]
Fence:
  type: Wall
  aspects:
    scenery::Models: [{asset: "models/props.glb#Fence"}]
    scenery::Colliders: [{size: [0.55, 0.4, 0.06]}]
Campfire:
  type: Fixt
  aspects:
    scenery::Models: [{asset: "models/props.glb#Campfire"}]
    scenery::Colliders: [{shape: cylinder, size: [0.5, 0.25, 0.5]}]
    scenery::LightSource: {offset: [0, 0.8, 0], radius: 4.5, color: "#ff8a3a", intensity: 2.5}
    sfx::Particles: {effect: fire, offset: [0, 0.2, 0]}
Pedestal:
  type: Fixt
  aspects:
    scenery::Models: [{asset: "models/props.glb#Pedestal"}]
    scenery::Colliders: [{shape: cylinder, size: [0.25, 0.4, 0.25]}]
Lever:
  extends: "#Pedestal"
  display-name: Lever
  aspects:
    scenery::MovingPart: {part: child(handle), swing: {z: -70deg}, time: 0.25, sound: sounds/thud.ogg}
  children:
    handle: {position: [0, 0.65, 0], rotation: {z: 35deg}, model: "models/props.glb#Handle"}
Plate:
  type: Fixt
  aspects:
    mechanics::PressurePlate: {size: [1.3, 1.3], weight: 15}
    scenery::MovingPart: {part: child(slab), slide: [0, -0.06, 0], time: 0.15, sound: sounds/thud.ogg}
  children:
    slab: {position: [0, 0, 0], model: "models/props.glb#Plate"}
Wicket:
  type: Wall
  display-name: Wicket
  aspects:
    scenery::Colliders: [{type: door, size: [0.5, 0.4, 0.05]}]
    mechanics::AutoDoor: {radius: 1}
    scenery::MovingPart: {part: child(leaf), swing: {y: 95deg}}
  children:
    leaf: {position: [-0.5, 0, 0], model: "models/props.glb#Wicket"}
