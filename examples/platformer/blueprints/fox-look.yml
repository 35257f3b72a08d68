sprite: {image: images/fox.png, cell: [24, 20], pivot: [0.5, 0.05], layer: 2}
animation:
  clips:
    idle: {frames: [0, 0, 1, 1, 0, 0, 1, 1, 0, 2, 1, 1], fps: 6}
    run: {from: 3, to: 6, fps: 12}
    rise: {frames: [7]}
    fall: {frames: [8]}
    hurt: {frames: [9]}
children:
  embers:
    position: [-0.5, 0.6]
    particles: {rate: 9, area: [0.2, 0.2], spread: 60deg, speed: 1, lifetime: 0.8, variation: 0.5, size: 0.0625,
                colors: ["#fff3dc", "#ffd24e", "#f07a3c"], layer: 1}
  glow:
    position: [-0.3, 0.5]
    sprite: {image: images/glow.png, color: "#f07a3c40", blend: add, layer: 1}
