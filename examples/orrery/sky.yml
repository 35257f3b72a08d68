# What lies behind the planets. Both scenes load, and share the one camera.
scene:
  eye:
    camera: {height: 10, background: "#05060f"}
  nebula:
    sprite: {image: images/nebula.png, size: [24, 10], layer: -3}

  stars:
    type: template
    source: constellations
    instances:
      bright: {size: 0.3, color: "#dfe8ff", scale: 1.25, angle: 0.07}
      warm: {size: 0.17, color: "#ffd9b0d0", scale: 1.1, angle: 0.3}
      blue: {size: 0.14, color: "#a8c4ffc0", scale: 1, angle: 0.55}
      faint: {size: 0.1, color: "#ffffffa0", scale: 0.95, angle: 0.71}
      fainter: {size: 0.1, color: "#d8c0ff80", scale: 0.85, angle: 0.88}
