# Runs along x, and faces +z.
position: $(at)
rotation: {y: $(turn: 0)}
static-body: {shape: {box: [$(length), 6, 0.2]}, offset: [0, 3, -0.1]}
model:
  - {mesh: {box: [$(length), 4.2, 0.2]}, position: [0, 2.1, -0.1], material: {ref: paint}}
  - {mesh: {box: [$(length), 1.8, 0.2]}, position: [0, 5.1, -0.1], material: {ref: plaster}}
  - {mesh: {box: [$(length), 0.14, 0.16]}, position: [0, 4.2, 0], material: {ref: stone}}
  - {mesh: {box: [$(length), 0.3, 0.1]}, position: [0, 0.15, 0], material: {ref: walnut}}
  - {mesh: {box: [0.45, 6, 0.3]}, position: [$(pillar), 3, 0], material: {ref: stone}}
  - {mesh: {box: [0.45, 6, 0.3]}, position: [-$(pillar), 3, 0], material: {ref: stone}}
