comment: The roof lifts off while the player is inside.
import: buildings.exem#CottageWalls
trigger::Rect: {size: [4.6, 3.4]}
triggers:
  player-entered: [{set: {visible: no}, on: child(roof)}]
  player-exited: [{set: {visible: yes}, on: child(roof)}]
children:
  roof: {import: "buildings.exem#CottageRoof"}
  floor: {import: "floors.exem#Boards", +floor::Geometry: {size: [4.6, 3.4]}}
  door:
    import: buildings.exem#Door
    position: [0, 0, 1.7]
    scenery::Door: {locked: yes, key: key, difficulty: 3}
  barrel: {import: "props.exem#Barrel", position: [-1.8, 0, -1.2]}
  chest:
    import: props.exem#Chest
    position: [-0.6, 0.05, -1.2]
    inventory::Container: {coins: 18}
    children:
      letter: {import: "items.exem#Letter"}
