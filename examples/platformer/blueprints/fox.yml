# The player. `character` does the walking and jumping; the script steers it, and shows what it is doing.
hero:
kinematic-body: {shape: {capsule: {r: 0.3, h: 0.9}}, offset: [0, -0.05], layers: [hero], mask: [default]}
character: {speed: 7, jump-height: 3.4, gravity-scale: 4, max-fall-speed: 18, coyote-time: 0.1, jump-buffer: 0.12}
behavior: {source: scripts/fox.lua, on: {start: remember_start, lantern-lit: rest}}
children:
  # Apart from the body, so that squashing the picture leaves collisions alone.
  look:
    import: fox-look
    position: [0, -0.5]
    triggers:
      jumped: [tween: {property: scale, from: [0.75, 1.3, 1], to: [1, 1, 1], time: 0.2}]
      landed: [tween: {property: scale, from: [1.3, 0.7, 1], to: [1, 1, 1], time: 0.15}]
  dust:
    position: [0, -0.45]
    particles: {area: [0.5, 0], spread: 170deg, speed: 3, drag: 5, lifetime: 0.35, variation: 0.5, size: 0.19,
                end-scale: 0.3, colors: ["#fff3dc", "#ffc99480"], layer: 1}
triggers: {fell: fallen, arrived: leaving}

default-state: playing
states:
  playing:
    behaviors:
      control: {source: scripts/fox.lua, on: {tick: steer, hurt: take_hit, launched: launch}}
  reeling:
    +character: {acceleration: 0}  # so that it flies as it was knocked
    threads:
      - sound: sounds/hurt.wav
      - attach: blinking
      - {set: {animation.clip: hurt}, on: child(look)}
      - wait: 0.3
      - if: entity.hero.hearts > 0
        do: [state: playing]
        else: [state: fallen]
  fallen:
    threads:
      - sound: {clip: sounds/hurt.wav, pitch: 0.6}
      - send: fade-out
      - wait: 0.5
      - call: scripts/fox.lua#revive
      - attach: blinking
      - send: fade-in
      - state: playing
  leaving:
    tint: "#ffffff"
    threads:
      - set: {character.move: [0, 0], character.jump: no}
      - {set: {animation.clip: idle}, on: child(look)}
      - tween: {property: tint, to: "#ffffff00", time: 0.6}
