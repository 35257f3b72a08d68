# 512 rocks: eight swarms of eight clusters of eight. The angles add up and the radii multiply, so no two rocks
# share an orbit, and the inner ones overtake the outer.
template:
  scale: [$(radius), $(radius)]
  rotation: {z: $(angle: 0)}
  motion: {spin: {z: $(speed)}}
  children:
    swarms:
      type: template
      source: swarm
      instances:
        - {radius: 0.96, angle: 0.636, speed: 0.002, size: $(size), color: $(color)}
        - {radius: 0.971, angle: 0.501, speed: 0.0014, size: $(size), color: $(color)}
        - {radius: 0.983, angle: 0.711, speed: 0.0009, size: $(size), color: $(color)}
        - {radius: 0.994, angle: 0.132, speed: 0.0003, size: $(size), color: $(color)}
        - {radius: 1.006, angle: 0.876, speed: -0.0003, size: $(size), color: $(color)}
        - {radius: 1.017, angle: 0.371, speed: -0.0009, size: $(size), color: $(color)}
        - {radius: 1.029, angle: 0.994, speed: -0.0014, size: $(size), color: $(color)}
        - {radius: 1.04, angle: 0.303, speed: -0.002, size: $(size), color: $(color)}
