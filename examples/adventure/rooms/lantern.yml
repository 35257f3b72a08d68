import: stage
+sprite: {image: images/lantern-room.svg}
threads: [cutscene: arrival]
cutscenes:
  arrival:
    - wait: 0.6
    - say: Two hundred... and twelve... steps.
    - {walk: [8.6, 1.7], on: entity(lantern/moth)}
    - {say: Don't look at me. I am in mourning., on: entity(lantern/moth)}
  lighting:
    - lose: fireflies
    - {set: {visible: yes}, on: entity(lantern/lens/jar)}
    - say: "On three, everyone. One, two..."
    - sound: sounds/lit.ogg
    - {tween: {property: scale, to: [1, 1, 1], time: 1, ease: out-back}, on: entity(lantern/lens/light)}
    - {say: "Oh, it's BEAUTIFUL.", on: entity(lantern/moth)}
    - {walk: [7.7, 1.9], on: entity(lantern/moth)}
    - say: No hugging.
    - {say: Just a small one., on: entity(lantern/moth)}
    - go: {room: ending, fade: 0.8}
    - set: {resident.room: quay}
scene:
  boards:
    import: WalkableArea
    area: {polygon: [[3, 1.15], [12, 1.15], [12, 2.1], [9.6, 2.25], [3, 2.25]]}
    depth-scale: {top: 0.9, bottom: 1.05}
  desk:
    import: WalkBehind
    position: [11.1, 1.8]
    path-obstacle: {shape: {box: [2, 0.2]}}
    walk-behind:
      shape:
        polygon: [[-0.7, 0], [-0.58, 0], [-0.58, 0.74], [0.58, 0.74], [0.58, 0], [0.7, 0], [0.7, 0.74], [0.84, 0.74],
                  [0.84, 0.9], [0.72, 0.9], [0.72, 1.08], [0.54, 1.08], [0.54, 0.9], [0.42, 0.9], [0.34, 1.2], [0.1, 1.22],
                  [-0.06, 1.16], [-0.22, 1.22], [-0.46, 1.2], [-0.54, 0.9], [-0.84, 0.9], [-0.84, 0.74], [-0.7, 0.74]]
  stairs:
    import: Hotspot
    position: [1.9, 1.8]
    +pickable: {shape: {box: [2.1, 1.3]}}
    +interactive: {stand: [1.2, -0.2], verb: use}
    responses:
      - verb: use
        do:
          - go: {room: quay, at: [7.9, 1.5], facing: left}
          - {stop: sailing, on: entity(quay/raft)}
          - {start: moored, on: entity(quay/raft)}
      - {verb: look, say: They're shorter going down.}
  logbook:
    import: Hotspot
    position: [11.05, 2.85]
    +pickable: {shape: {box: [1.5, 0.7]}}
    +interactive: {verb: look, stand: [-1.3, -1.1]}
    responses:
      - {verb: look, say: "\"Monday: lamp. Tuesday: lamp. Wednesday: LAMP.\""}
  lens:
    import: RoomObject
    display-name: great lens
    position: [6.4, 1.85]
    +sprite: {image: images/lens.svg, size: [2.6, 4], pivot: [0.5, 0.04]}
    collider: {box: [2, 0.5]}
    +interactive: {stand: [-1.5, -0.15], verb: look}
    responses:
      - {item: fireflies, do: [cutscene: lighting]}
      - {item: jar, say: "The right shape, but not very bright. Like the Bosun."}
      - {verb: look, say: "There's a gap where the bulb was, about the size of a jam jar."}
    children:
      jar: {position: [0, 2.2], sprite: {image: images/fireflies.svg, size: [0.9, 0.9], layer: 3}, visible: no}
      light:
        position: [0, 2.17]
        scale: [0, 0, 1]
        children:
          halo: {import: glow, +sprite: {size: [6, 6], color: "#c89838"}}
          beam: beam
  moth:
    import: Character
    display-name: Keeper Flitter
    position: [10.6, 1.4]
    +sprite: {image: images/moth.svg, cell: [140, 220], size: [1.4, 2.2], pivot: [0.5, 0.05]}
    +walker: {speed: 1.6}
    +interactive: {stand: [1.2, -0.2], verb: talk}
    +speaker: {color: "#e6c8ff", height: 2.1, voice: sounds/moth.ogg}
    animation:
      clips:
        idle: {frames: [0, 1], fps: 7}
        talk: {frames: [2, 1, 0, 3], fps: 7}
    responses:
      - {verb: talk, do: [choose: moth]}
      - {verb: look, say: I think I see how this happened.}
      - {item: fireflies, say: Not a chance.}
