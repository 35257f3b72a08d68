# Eight copies of one pattern, moved and turned until nobody would know.
template:
  scale: [$(scale), $(scale)]
  rotation: {z: $(angle)}
  motion: {spin: {z: 0.0006}}
  children:
    patterns:
      type: template
      source: constellation
      instances:
        - {at: [-6, 1], angle: 0.03, size: $(size), color: $(color)}
        - {at: [-4, 5], angle: 0.56, size: $(size), color: $(color)}
        - {at: [1, 6], angle: 0.11, size: $(size), color: $(color)}
        - {at: [5, 4], angle: 0.11, size: $(size), color: $(color)}
        - {at: [6, -1], angle: 0.29, size: $(size), color: $(color)}
        - {at: [4, -5], angle: 0.07, size: $(size), color: $(color)}
        - {at: [-1, -6], angle: 0.02, size: $(size), color: $(color)}
        - {at: [-5, -4], angle: 0.68, size: $(size), color: $(color)}
