template:
  rotation: {z: $(angle: 0)}
  motion: {spin: {z: $(speed)}}
  children:
    globe:
      position: [$(orbit), 0]
      rotation: {x: 58deg, z: -$(angle: 0)}
      motion: {spin: {z: -$(speed)}}
      sprite: {image: images/worlds.png, region: [288, 96, 96, 96], size: [$(size)], color: $(color: "#ffffff"), layer: 2}
