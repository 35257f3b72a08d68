# A solar system with no code: everything that moves has `motion`, and carries its children round with it.
# Angles are in turns, and speeds in turns a second.
scene:
  sun:
    type: group
    defaults:
      sprite: {image: images/corona.png, layer: -1}
    children:
      halo:
        +sprite: {image: images/glow.png, size: [11, 9], color: "#ff8a3cd8"}
      corona:
        +sprite: {size: [4.6, 4.6], color: "#ff9a38"}
        motion: {spin: {z: 0.01}}
      flares:
        +sprite: {size: [3.3, 3.3], color: "#ffe08a"}
        rotation: {z: 0.4}
        motion: {spin: {z: -0.014}}
      disc:
        +sprite: {image: images/sun.png, size: [1.5, 1.5]}
        motion: {spin: {z: 0.02}}

  ecliptic:
    rotation: {x: -58deg, z: 12deg}
    children:
      planets:
        type: template
        source: planet
        instances:
          mercury: {look: [0, 0, 96, 96], size: 0.28, orbit: 1.8, angle: 0.36, speed: 0.085}
          venus: {look: [96, 0, 96, 96], size: 0.46, orbit: 2.55, angle: 0.95, speed: 0.052, air: "#ffcf8070"}
          mars: {look: [288, 0, 96, 96], size: 0.4, orbit: 4.35, angle: 0.26, speed: 0.024, air: "#ff805050"}
          neptune: {look: [192, 96, 96, 96], size: 0.66, orbit: 9.4, angle: 0.075, speed: 0.005, air: "#5090ff90"}
          earth:
            look: [192, 0, 96, 96]
            size: 0.54
            orbit: 3.45
            angle: 0.58
            speed: 0.034
            air: "#60b0ffa0"
            moons: {moon: {size: 0.14, orbit: 0.62, speed: 0.2}}
          jupiter:
            look: [0, 96, 96, 96]
            size: 1.05
            orbit: 6.9
            angle: 0.49
            speed: 0.011
            air: "#ffc89050"
            moons:
              io: {size: 0.12, orbit: 1.12, speed: 0.17, color: "#ffe070"}
              europa: {size: 0.1, orbit: 1.25, angle: 0.45, speed: 0.12}
              ganymede: {size: 0.16, orbit: 1.42, angle: 0.7, speed: 0.08, color: "#d8b898"}
          saturn:
            look: [96, 96, 96, 96]
            size: 0.84
            orbit: 8.1
            angle: 0.85
            speed: 0.007
            air: "#ffe0a050"
            moons: {titan: {size: 0.14, orbit: 1.6, angle: 0.3, speed: 0.06, color: "#ffb860"}}
            rings:
              inner: {radius: 0.89, size: 0.07, color: "#f4dcae90", speed: 0.1}
              middle: {radius: 1, size: 0.06, color: "#ffeecca0", speed: 0.085, angle: 0.21}
              outer: {radius: 1.24, size: 0.045, color: "#c9b49090", speed: 0.06}

      asteroids:
        type: template
        source: belt
        instances:
          - {radius: 5.3, size: 0.008, color: "#e8b48a", speed: 0.019}
          - {radius: 5.4, size: 0.017, color: "#c8a48c", speed: 0.018, angle: 0.137}
          - {radius: 5.5, size: 0.006, color: "#ffd8a8", speed: 0.017, angle: 0.291}
          - {radius: 5.6, size: 0.011, color: "#9c8a90", speed: 0.016, angle: 0.443}
          - {radius: 5.45, size: 0.005, color: "#ffe8d0", speed: 0.015, angle: 0.779}
      ice:
        type: template
        source: belt
        instances:
          - {radius: 10.7, size: 0.006, color: "#a8d8ff", speed: 0.004}
          - {radius: 11, size: 0.004, color: "#88b0ff", speed: 0.0036, angle: 0.173}
          - {radius: 11.3, size: 0.003, color: "#d0f0ff", speed: 0.0033, angle: 0.359}
          - {radius: 11.7, size: 0.005, color: "#8890e8", speed: 0.003, angle: 0.541}
          - {radius: 12.2, size: 0.003, color: "#70c8e8", speed: 0.0027, angle: 0.887}
