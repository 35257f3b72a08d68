# The way out of a level, to the scene that its property `to` names.
sprite: {image: images/gate.png, pivot: [0.5, 0.2]}
trigger-region: {shape: {box: [0.4, 2]}, offset: [0, 0.5], mask: [hero], enter-event: {type: touched, to: self}}
children:
  glow:
    position: [0, 0.4]
    sprite: {image: images/glow.png, color: "#ffc99460", blend: add}
    particles: {rate: 8, area: [1.2, 1.4], spread: 30deg, speed: 0.8, size: 0.0625, colors: ["#fff3dc", "#ffd24e"]}
default-state: waiting
states:
  waiting:
    triggers: {touched: entered}
  entered:
    threads:
      - send: arrived
      - sound: sounds/gate.wav
      - wait: 0.7
      - send: fade-out
      - wait: 0.5
      - scene: "$(to)"
