game:
  name: Ember Trail
  start: title
  scenes:
    - source: scenes/title.yml
    - {source: scenes/meadow.yml, attributes: {title: Sunset Meadow, length: 112}}
    - {source: scenes/cavern.yml, attributes: {title: Crystal Cavern, length: 100}}
    - source: scenes/ending.yml
  input:
    run: {type: axis, default: [[key.left, key.right], [key.a, key.d], [pad.left, pad.right], pad.left-x]}
    jump: {default: [key.space, key.up, key.w, pad.a]}
    drop: {default: [key.down, key.s, pad.down]}
    pause: {default: [key.escape, pad.start]}
  journey:
  audio-buses: {music: 0.6, effects: 1}
  gui: {accent: "#ffd24e", text-color: "#fff3dc"}
