menu:
panel: {color: "#1d1530e0", border: 4, border-color: "#7a4a80", radius: 8}
widget: {size: [380, 0]}
triggers:
  - {on: focused, do: [sound: sounds/select.wav]}
  - {on: pressed, do: [sound: {clip: sounds/select.wav, pitch: 1.5}]}
