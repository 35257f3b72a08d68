exhibit:
  title: Lit sprite
  about: A 2D sprite that stands in the room. A point light circles before it, and throws its outline on the wall.
children:
  plinth: {import: plinth, scale: [1.6, 1, 1]}
  label: {import: label}
  cut-out: {position: [0, 1.4, 0], sprite: {image: images/hare.svg, size: [1, 1]}}
  orbit:
    position: [0, 1.15, 0.9]
    motion: {spin: {z: 40deg}}
    children:
      flame:
        position: [0.2, 0, 0]
        light-source: {color: "#ffc880", intensity: 1.9, radius: 5}
        shadow-caster:
        model: {mesh: {sphere: 0.04, segments: 8}, material: {color: "#fff0c0", unlit: yes}}
