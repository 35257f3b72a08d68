# A spot light that hangs before an exhibit, and points at it.
position: [0, 4.6, 2.4]
rotation: {x: -50deg}
light-source: {type: spot, color: "#ffd9a6", intensity: 2.8, radius: 10, angle: 62deg, softness: 0.6}
