scene:
  ground: {type: Floor, position: [0, 0, 0], floor::Geometry: {size: [20, 20]}}
