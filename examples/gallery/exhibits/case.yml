exhibit:
  title: Glass
  about: A blended material, round a mesh that the scene's resources hold.
children:
  plinth: {import: plinth}
  label: {import: label}
  gem:
    position: [0, 1.3, 0]
    motion: {spin: {y: 30deg}}
    model: {mesh: {ref: gem}, material: {color: "#20c8a0", emissive: "#064838", roughness: 0.25}}
  cover:
    position: [0, 1.3, 0]
    model: {mesh: {box: [0.7, 0.8, 0.7]}, material: {ref: glass}}
