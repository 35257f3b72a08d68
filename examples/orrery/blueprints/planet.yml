# An arm that turns about the sun, with a world at its end. `moons` and `rings` are instances of other templates.
template:
  rotation: {z: $(angle)}
  motion: {spin: {z: $(speed)}}
  children:
    trail:
      type: template
      source: trail
      instances: [{orbit: $(orbit)}]
    world:
      position: [$(orbit), 0]
      # Turning back as fast as the arm turns keeps the world upright.
      rotation: {z: -$(angle)}
      motion: {spin: {z: -$(speed)}}
      children:
        globe:
          rotation: {x: 58deg}  # out of the ecliptic, to face the camera
          children:
            air:
              sprite: {image: images/glow.png, size: [4, 4], color: $(air: "#00000000")}
              scale: [$(size), $(size)]
            ground:
              sprite: {image: images/worlds.png, region: $(look), size: [$(size)], layer: 1}
            night:
              sprite: {image: images/night.png, size: [$(size)], layer: 1}
              rotation: {z: $(angle)}
              motion: {spin: {z: $(speed)}}
        moons: {type: template, source: moon, instances: $(moons: {})}
        rings: {type: template, source: belt, instances: $(rings: {})}
