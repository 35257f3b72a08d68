import: stage
+sprite: {image: images/quay.svg}
threads: [cutscene: opening]
cutscenes:
  opening:
    - wait: 0.6
    - walk: [5.9, 2]
    - say: "Gran's boat is due at nine. Lucky we have a lighthouse."
    - {tween: {property: scale, to: [0, 0, 1], time: 0.5, ease: in-back}, on: entity(quay/light)}
    - wait: 0.7
    - say: Ah.
  tea-break:
    - lose: kipper-tea
    - sound: {clip: sounds/pour.ogg, pitch: 0.5, wait: yes}
    - reply: Ahh. You can really taste the eyes.
    - reply: Break's over. The raft's all yours.
    - learn: ferry-runs
  crossing:
    - {stop: moored, on: entity(quay/raft)}
    - walk: {to: entity(quay/raft), x: -0.8}
    - {start: sailing, on: entity(quay/raft)}
    - {say: Bring it back wet side down!, on: entity(quay/bosun)}
    - walk: {to: entity(quay/raft), x: 0.5}
    - say: Full speed ahead. Or this.
    - go: {room: lantern, at: [3.2, 1.6], facing: right}
scene:
  light: {import: glow, position: [10.6, 5.5], +sprite: {size: [1.8, 1.8]}}
  smoke: {import: steam, position: [2.9, 6.6], +particles: {gravity: [0.2, 0], size: 0.5}}
  sea: {import: AudioEmitter, position: [11, 2], +audio-emitter: {range: 24}}
  waves: {import: AudioPlayback, +audio-playback: {clip: sounds/sea.ogg, loop: yes, volume: 0.5, emitter: entity(quay/sea)}}
  stones:
    import: WalkableArea
    area: {polygon: [[0.3, 1.2], [8.75, 1.2], [8.3, 2.58], [0.3, 2.58]]}
    depth-scale: {top: 0.9, bottom: 1.05}
  door:
    import: Hotspot
    display-name: Gran's cottage
    position: [1.2, 3.6]
    +pickable: {shape: {box: [1.2, 1.9]}}
    +interactive: {stand: [0, -1.15], verb: use}
    responses:
      - {verb: use, do: [sound: sounds/door.ogg, go: {room: kitchen, at: [1.7, 2], facing: right}]}
      - {verb: look, say: Home. It only leaks when it rains.}
  lighthouse:
    import: Hotspot
    position: [10.6, 4.7]
    +pickable: {shape: {capsule: {r: 0.45, h: 2.4}}}
    +interactive: {remote: yes, verb: look}
    responses:
      - {verb: look, say: "Strictly speaking, it's now just a house."}
      - {say: It's half a mile of cold water away.}
  fireflies:
    import: Hotspot
    position: [4.9, 3.3]
    +pickable: {shape: {circle: 0.85}}
    +interactive: {stand: [1.1, -0.95], verb: look}
    particles:
      image: images/spark.svg
      rate: 10
      lifetime: 2.5
      speed: 0.15
      area: [1.6, 1.1]
      size: 0.3
      blend: add
      colors: ["#ffe96a00", "#ffe96a", "#ffe96a", "#ffe96a00"]
      layer: -10
    responses:
      - item: jar
        say: Who wants a job in shipping?
        do:
          - {set: {particles.rate: 1}, on: entity(quay/fireflies)}
          - sound: sounds/found.ogg
          - lose: jar
          - give: fireflies
      - {verb: look, say: "All that light, and no sense of purpose."}
      - {verb: take, say: They'd get out through my sleeves. I need a jar.}
  lamppost:
    import: GraphicItem
    position: [2.05, 1.16]
    +sprite: {image: images/lamppost.svg, size: [2, 3.3], pivot: [0.5, 0.04]}
  gull:
    import: RoomObject
    position: [3.3, 1.5]
    +sprite: {image: images/barrel.svg, size: [1.1, 1.7], pivot: [0.5, 0.08]}
    collider: {box: [1.3, 0.4]}
    +interactive: {stand: [1.1, 0], verb: look}
    speaker: {height: 1.7, voice: sounds/moth.ogg}
    responses:
      - {verb: look, say: It has the eyes of someone who has had my chips.}
      - {verb: talk, say: Seen anything suspicious?, do: [reply: No comment.]}
      - {item: kipper, do: [reply: I'm off fish.]}
  bosun:
    import: Character
    display-name: Bosun
    position: [7.5, 2.3]
    +sprite: {image: images/bosun.svg, cell: [200, 220], size: [2, 2.2], pivot: [0.5, 0.06]}
    +pickable: {shape: {capsule: {r: 0.75, h: 2}}, offset: [0, 1]}
    collider: {box: [1.7, 0.5]}
    +interactive: {stand: [-1.5, -0.15], verb: talk}
    +speaker: {color: "#a8d8ff", height: 2.15, voice: sounds/bosun.ogg}
    animation:
      clips:
        idle: {frames: [0, 0, 0, 1, 1, 1, 0, 2, 0, 1, 1, 1], fps: 4}
        talk: {frames: [3, 1], fps: 6}
    responses:
      - {verb: talk, do: [choose: bosun]}
      - {verb: look, say: "The ferryman. A ton and a half, mostly opinions."}
      - {item: kipper-tea, do: [cutscene: tea-break]}
      - {item: tea, do: [reply: Where's the kipper? Were you raised on LAND?, learn: knows-about-tea, learn: knows-about-kipper]}
      - {item: kipper, do: [reply: "What, dry?"]}
      - {item: mug, do: [reply: I see the idea. Now develop it.]}
  raft:
    import: [InteractiveItem, Platform]
    position: [10.3, 1.7]
    +sprite: {image: images/raft.svg, size: [3.8, 2.6], pivot: [0.5, 0.29], layer: -5}
    +pickable: {shape: {box: [3.3, 1]}}
    area: {polygon: [[-2, -0.35], [1.3, -0.35], [1.3, 0.3], [-2, 0.3]]}
    threads:
      moored:
        - repeat: forever
          do:
            - tween: {property: position, to: [10.2, 1.75], time: 1.6, ease: in-out-sine}
            - tween: {property: position, to: [10.3, 1.68], time: 1.6, ease: in-out-sine}
      # Every thread begins with its entity, so this one does nothing until the crossing starts it again.
      sailing:
        - if: entity.threads.moored.status == "stopped"
          do: [tween: {property: position.x, to: 13, time: 9, ease: in-sine}]
    responses:
      - {verb: use, when: [ferry-runs], do: [cutscene: crossing]}
      - {verb: use, do: [{say: Oi! No sailing during my tea break., on: entity(quay/bosun)}, learn: knows-about-tea]}
      - {verb: look, say: Five logs and a great deal of optimism.}
      - {verb: walk, when: [ferry-runs], do: [cutscene: crossing]}
