exhibit:
  title: Texture
  about: An image on a plane, under a spot light. The floor is an image too, which repeats.
model:
  - {mesh: {box: [2.9, 2, 0.1]}, position: [0, 2.3, -0.04], material: {ref: brass}}
  - {mesh: {plane: [2.7, 1.8]}, position: [0, 2.3, 0.02], rotation: {x: 90deg}, material: {texture: images/lake.svg}}
children:
  label: {import: label, position: [0, 1, -0.08]}
  lamp: {import: lamp, rotation: {x: -42deg}}
