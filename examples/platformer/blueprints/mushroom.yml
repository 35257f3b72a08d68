sprite: {image: images/mushroom.png, cell: [16, 16]}
animation:
  clips:
    still: {frames: [0]}
    bounce: {frames: [1, 2, 2, 0, 1], fps: 16, next: still}
trigger-region: {shape: {box: [0.8, 0.5]}, offset: [0, -0.2], mask: [hero], enter-event: {type: touched, to: self}}
triggers:
  touched:
    - send: {type: launched, to: = event.trigger_data.entity, speed: 24}
    - set: {animation.clip: bounce}
    - sound: sounds/spring.wav
