exhibit:
  title: Model file
  about: Three nodes of one glTF file, each picked by its name. The palms come from it too.
children:
  plinth: {import: plinth, scale: [4, 1, 1]}
  label: {import: label}
  lamp: {import: lamp, shadow-caster: }
  bottle: {position: [-1.05, 0.9, 0], scale: [1.3, 1.3, 1.3], model: models/pottery.glb#Bottle}
  amphora: {position: [0, 0.9, 0], scale: [1.5, 1.5, 1.5], model: models/pottery.glb#Amphora}
  jar: {position: [1.05, 0.9, 0], scale: [1.3, 1.3, 1.3], model: models/pottery.glb#Jar}
