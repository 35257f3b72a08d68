# A checkpoint. Lighting it heals the fox and saves the game.
sprite: {image: images/lantern.png, cell: [16, 32], pivot: [0.5, 0.25]}
default-state: dark
states:
  dark:
    trigger-region: {shape: {box: [1, 8]}, offset: [0, 3], mask: [hero], enter-event: {type: touched, to: self}}
    triggers: {touched: lit}
  lit:
    animation: {clips: {burn: {from: 1, to: 2, fps: 5}}}
    children:
      glow:
        position: [0, 0.85]
        sprite: {image: images/glow.png, color: "#ffb04e90", blend: add, layer: -1}
        particles: {burst: 18, speed: 5, drag: 3, lifetime: 0.8, variation: 0.6, size: 0.125,
                    colors: ["#fff3dc", "#ffd24e", "#f07a3c00"]}
    threads:
      - sound: sounds/lantern.wav
      - send: lantern-lit
      - wait: 0  # for the fox to hear of it
      - save: journey
