template:
  rotation: {z: $(angle)}
  children:
    line:
      position: [$(orbit), 0]
      scale: [1, $(orbit)]
      sprite: {image: images/line.png, size: [0.07, 0.0655], color: [0.6, 0.74, 1, $(alpha)], layer: -2}
