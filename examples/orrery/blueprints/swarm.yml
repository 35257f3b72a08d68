template:
  scale: [$(radius), $(radius)]
  rotation: {z: $(angle: 0)}
  motion: {spin: {z: $(speed)}}
  children:
    clusters:
      type: template
      source: cluster
      instances:
        - {radius: 0.97, angle: 0.405, speed: 0.0015, size: $(size), color: $(color)}
        - {radius: 0.979, angle: 0.244, speed: 0.0011, size: $(size), color: $(color)}
        - {radius: 0.987, angle: 0.64, speed: 0.0006, size: $(size), color: $(color)}
        - {radius: 0.996, angle: 0.82, speed: 0.0002, size: $(size), color: $(color)}
        - {radius: 1.004, angle: 0.519, speed: -0.0002, size: $(size), color: $(color)}
        - {radius: 1.013, angle: 0.791, speed: -0.0006, size: $(size), color: $(color)}
        - {radius: 1.021, angle: 0.112, speed: -0.0011, size: $(size), color: $(color)}
        - {radius: 1.03, angle: 0.012, speed: -0.0015, size: $(size), color: $(color)}
