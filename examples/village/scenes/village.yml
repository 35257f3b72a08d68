import: village-grounds
dynamic-shadow:
sfx::Music: sounds/hollow.ogg
sky: {color: "#5a5c9e", horizon: "#f2b08c", ground: "#5b4a7c"}
scene:
  eye: {import: eye}
  sun:
    light-source: {type: directional, direction: [0.75, -0.62, -0.4], color: "#ffd2a0", intensity: 0.95}
    shadow-caster:
  dusk:
    light-source: {type: ambient, color: "#9a9ae0", ground-color: "#6a5068", intensity: 0.7}

  hero: {import: hero, position: [-2, 0.05, 4], rotation: {y: 0.55}}
  elder: {import: elder, position: [-4.6, 0.05, 0.2], rotation: {y: 0.6}}
  merchant: {import: merchant, position: [0.6, 0.05, -2.8], rotation: {y: 0.5}}
  guard: {import: guard, position: [1.6, 0.05, 2]}
  west-post: {position: [0, 0, 1.6], scenery::Waymark: {pause: 3, next: entity(../east-post)}}
  east-post: {position: [7.4, 0, 2], scenery::Waymark: {pause: 3, next: entity(../west-post)}}
  gathering: {position: [-4.2, 0, 2.2], rotation: {y: 0.7}, scenery::Waymark: {}}
  ewe: {import: "actors.exem#Sheep", position: [-8.2, 0, 7.2], rotation: {y: 0.2}}
  lamb: {import: "actors.exem#Sheep", position: [-5.8, 0, 7.2], rotation: {y: 0.8}}

  beacon: {import: beacon, position: [-3, 0, 0.6]}
  cottage: {import: cottage, position: [-7.5, 0, -5]}
  welcome:
    import: props.exem#Sign
    position: [-0.6, 0, 5.2]
    scenery::Sign: "Lantern Hollow. Travellers welcome, glooms not."
  windfall: {import: "items.exem#Apple", position: [1.4, 0, -4.8]}

  tower: {import: "buildings.exem#Tower", position: [-10.2, 0, 1.6]}
  ladder: {import: "buildings.exem#Ladder", position: [-8.8, 0, 1.6]}
  lookout-chest:
    import: props.exem#Chest
    position: [-10.7, 2, 1.6]
    rotation: {y: 0.25}
    children:
      key: {import: "items.exem#Key"}

  millstone: {import: "items.exem#Millstone", position: [1.4, 0, 6.4]}
  plate: {import: "props.exem#Plate", position: [10.4, 0, 2.4], +mechanics::PressurePlate: {signal: plate}}
  warning:
    import: props.exem#Sign
    position: [9.9, 0, 1]
    scenery::Sign: "The gate is open while the plate is down. Running does not help; we have all tried."
  gate:
    import: buildings.exem#Gate
    position: [7, 0, -2]
    mechanics::ControlledOpenable: {signals: [plate, way-out]}
  way-out:
    import: props.exem#Lever
    position: [10.6, 0, -3]
    mechanics::PushButton: {signal: way-out, hold: 4}
  steps: {import: "buildings.exem#Steps", position: [8, 0, -4.7], rotation: {y: 0.5}}
  arch:
    import: buildings.exem#Arch
    position: [8, 1, -7.6]
    rotation: {y: -0.25}
    scenery::PortalTarget: {realm: grove, pos: [-5, 0.1, -2]}
