template:
  scale: [$(radius), $(radius)]
  rotation: {z: $(angle: 0)}
  motion: {spin: {z: $(speed)}}
  children:
    rocks:
      type: template
      source: rock
      instances:
        - {radius: 0.98, angle: 0.993, speed: 0.001, size: $(size), color: $(color)}
        - {radius: 0.986, angle: 0.393, speed: 0.0007, size: $(size), color: $(color)}
        - {radius: 0.991, angle: 0.5, speed: 0.0004, size: $(size), color: $(color)}
        - {radius: 0.997, angle: 0.847, speed: 0.0001, size: $(size), color: $(color)}
        - {radius: 1.003, angle: 0.745, speed: -0.0001, size: $(size), color: $(color)}
        - {radius: 1.009, angle: 0.252, speed: -0.0004, size: $(size), color: $(color)}
        - {radius: 1.014, angle: 0.645, speed: -0.0007, size: $(size), color: $(color)}
        - {radius: 1.02, angle: 0.168, speed: -0.001, size: $(size), color: $(color)}
