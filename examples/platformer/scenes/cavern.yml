import: level
threads:
  - music: {clip: sounds/night.ogg, fade: 1, independent: yes}
scene:
  distance:
    type: template
    source: backdrop
    instances:
      far: {image: far-rock, rate: 0.2, rise: 0.1}
      near: {image: near-rock, rate: 0.5, rise: 0.3, y: 0.5}
  motes:
    position: [50, 2]
    particles: {rate: 40, area: [100, 16], speed: 0.3, lifetime: 4, size: 0.0625, layer: -1,
                colors: ["#86e3e000", "#86e3e0", "#86e3e000"]}
  map: {import: maps/cavern.tmx, position: [0, 10]}
