sprite: {color: {rgb: [1, 0, 0]}}
light-source: {type: spot, color: {hsl: [0.5, 1, 0.5]}}
dynamic-body: {"shape:Capsule": [1, 2], mass: 2}
transform: [[1, 2], 0.25rad, 2]
model: [{mesh: {triangles: {vertices: [[0, 0, 0], [1, 0, 0], [0, 1, 0]]}}}]
chase.target: child(a/b)
camera.bounds: [0, 0, 1, 1]
