# Change this while the game runs, and see it change there.
scene:
  camera:
    camera: {width: 20, height: 11.25, background: "#24453f"}
  player: {import: player, position: [0, 0]}

  east-gem: {import: gem, position: [3, 0]}
  north-gem: {import: gem, position: [3, 3]}
  west-gem: {import: gem, position: [-7, 3]}
  big-gem:
    import: gem
    position: [-7, -3]
    +treasure: {worth: 5}
    +sprite: {color: "#7fe0e8", size: [0.7, 0.7]}

  hedges:
    type: template
    source: hedge
    instances:
      top: {at: [0, 5.2], size: [20, 1]}
      bottom: {at: [0, -5.2], size: [20, 1]}
      left: {at: [-9.5, 0], size: [1, 11]}
      right: {at: [9.5, 0], size: [1, 11]}
      middle: {at: [-4, -1.5], size: [1, 6.5]}

  score:
    widget: {anchor: top, offset: [0, 14]}
    text: {value: "Gold: {purse.gold}    Move with the arrows or WASD", of: entity(garden/player)}
  ending:
    menu:
    panel:
    visible: no
    triggers:
      won: [set: {visible: yes}]
    children:
      title: {text: {value: You found them all!, size: 40, bold: yes}}
      again: {text: Play again, button: {do: [scene: garden]}}
      quit: {text: Quit, button: {do: [quit: yes]}}
