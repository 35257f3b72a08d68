# Its top is 0.9 above the floor. `scale` makes it longer, body and all.
static-body: {shape: {box: [0.8, 0.9, 0.8]}, offset: [0, 0.45, 0]}
model:
  - {mesh: {box: [0.8, 0.76, 0.8]}, position: [0, 0.48, 0], material: {ref: stone}}
  - {mesh: {box: [0.82, 0.04, 0.86]}, position: [0, 0.88, 0], material: {ref: walnut}}
  - {mesh: {box: [0.82, 0.1, 0.86]}, position: [0, 0.05, 0], material: {ref: walnut}}
