game:
  name: The Mizzle Light
  kits: [adventure]
  import: [Adventure, story/items, story/bosun, story/moth]
  start: title
  scenes:
    - source: rooms/title.yml
    - {source: rooms/quay.yml, remember: yes}
    - {source: rooms/kitchen.yml, remember: yes}
    - {source: rooms/lantern.yml, remember: yes}
    - source: rooms/ending.yml
  facts: {knows-about-tea: no, knows-about-kipper: no, ferry-runs: no}
  responses:
    - {any-item: yes, say: "Gran says to try everything once. That was the once."}
    - {verb: take, say: "It's a raincoat, not a warehouse."}
    - {verb: talk, say: "We've never had much to say to each other."}
  audio-buses: {music: 0.45}
  gui: {accent: "#ffc93c", text-color: "#fff1d0"}
  children:
    camera: {position: [6.4, 3.6], camera: {width: 12.8, height: 7.2, background: "#000000"}}
    pim:
      import: Player
      resident: quay
      position: [1.2, 2.5]
      +sprite: {image: images/pim.svg, cell: [120, 190], size: [1.2, 1.9], pivot: [0.5, 0.06]}
      +walker: {speed: 2.8, radius: 0.08}
      +speaker: {color: "#ffe08a", height: 1.85, voice: sounds/pim.ogg}
      +player: {too-far: "I can't get there from here."}
      animation:
        clips:
          idle: {frames: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1], fps: 6}
          talk: {frames: [2, 3], fps: 6}
          walk: {from: 4, to: 9, fps: 12}
