scene:
  eye: {position: [0, 14, 14], rotation: {x: -45deg}, camera: {projection: perspective}}
  ground: {type: Floor, position: [0, 0, 0], floor::StdSurface: {}, floor::Geometry: {size: [20, 20]}}
  hero:
    actor::Player:
    actor::Physics: {speed: 6}
    actor::Health:
    actor::Ally: {side: folk}
    actor::EquippedSlots: [Hand, Body]
    inventory::Container:
    children:
      bread: {inventory::Item: {kind: bread}}
