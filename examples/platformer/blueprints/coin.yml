sprite: {image: images/coin.png, cell: [16, 16]}
animation: {clips: {spin: {frames: [0, 0, 0, 0, 1, 2, 3, 4, 5], fps: 12}}}
trigger-region: {shape: {circle: 0.45}, mask: [hero], enter-event: {type: touched, to: self}}
triggers:
  touched:
    - {increase: {journey.coins: 1}, on: entity(game)}
    - sound: {clip: sounds/coin.wav, pitch: "= random.number(0.97, 1.03)"}
    - spawn: {blueprint: sparks, parameters: {color: "#ffd24e"}}
    - send: coin-taken
    - destroy: self
