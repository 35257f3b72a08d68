import: level
threads:
  - music: {clip: sounds/meadow.ogg, fade: 1, independent: yes}
scene:
  distance: dusk
  map: {import: maps/meadow.tmx, position: [0, 10]}
