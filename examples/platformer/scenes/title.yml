import: stage
threads:
  - music: {clip: sounds/night.ogg, fade: 1}
scene:
  distance: dusk
  map: {import: maps/hilltop.tmx, position: [0, 10]}
  fox: {import: fox-look, position: [4, -3]}
  beacon: {position: [16.5, -0.5], sprite: images/beacon.png}
  logo:
    position: [10, 3.2]
    sprite: images/logo.png
    threads:
      - repeat: forever
        do:
          - tween: {property: position.y, by: 0.2, time: 1.5, ease: in-out-sine}
          - tween: {property: position.y, by: -0.2, time: 1.5, ease: in-out-sine}
  motto:
    position: [10, 1.9]
    text: {value: Carry the last light to the beacon, size: 0.42, bold: yes, outline: 0.06, outline-color: "#2f2450"}
  menu:
    import: menu
    +widget: {offset: [0, -70], size: [320, 0]}
    children:
      continue:
        text: Continue
        button: {do: [load: journey]}
        visible: no
        threads:
          - set: {visible: "= #saves.list() > 0"}
      play:
        text: New game
        button: {do: [{set: {journey: {}}, on: entity(game)}, scene: meadow]}
      quit: {text: Quit, button: {do: [quit: yes]}}
