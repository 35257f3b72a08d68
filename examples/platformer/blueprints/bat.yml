import: harmful
stompable:
hunter:
sprite: {image: images/bat.png, cell: [24, 16], layer: 1}
animation:
  clips:
    fly: {frames: [1, 2, 3, 2], fps: 14}
    hang: {frames: [0]}
triggers: {stomped: falling}

default-state: sleeping
states:
  sleeping:
    +animation: {clip: hang}
    behaviors:
      listen: {source: scripts/enemies.lua, on: {tick: listen}}
  diving:
    threads:
      - sound: sounds/squeak.wav
      - tween: {property: position.y, by: -0.5, time: 0.4, ease: out-quad}  # a fair warning
      - tween: {property: position, to: = entity.hunter.prey, time: 0.9, ease: in-out-sine}
      - state: returning
  returning:
    threads:
      - tween: {property: position, to: = entity.hunter.roost, time: 1.8, ease: in-out-sine}
      - wait: 0.5
      - state: sleeping
  falling:
    import: defeated
    +sprite: {flip-y: yes}
    motion: {velocity: [0, -5]}
