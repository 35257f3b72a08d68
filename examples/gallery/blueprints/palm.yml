position: $(at)
model: models/pottery.glb#Palm
dynamic-shadow:
static-body: {shape: {cylinder: {r: 0.35, h: 1}}, offset: [0, 0.5, 0]}
