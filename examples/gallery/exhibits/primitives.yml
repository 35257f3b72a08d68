exhibit:
  title: Primitives
  about: Meshes written out in YAML, as points, lines, a line strip, triangles, a strip and a fan.
children:
  plinth: {import: plinth, scale: [5.5, 1, 1]}
  label: {import: label}
  lamp: {import: lamp}
  board:
    position: [0, 1.55, -0.2]
    model: {mesh: {box: [4.3, 1.3, 0.06]}, material: {color: "#1c1a26"}}
  figures:
    type: template
    source: figure
    instances:
      point:
        primitive: point
        x: -1.75
        color: "#ffffff"
        points: [[[-0.25, 0.15, 0]], [[-0.12, 0.18, 0]], [[-0.03, 0.1, 0]], [[0.06, 0, 0]], [[0.04, -0.14, 0]],
                 [[0.22, -0.2, 0]], [[0.27, -0.04, 0]]]
      line:
        primitive: line
        x: -1.05
        color: "#9fd8ff"
        points: [[[0, -0.26, 0]], [[0, 0.26, 0]], [[-0.23, -0.13, 0]], [[0.23, 0.13, 0]],
                 [[-0.23, 0.13, 0]], [[0.23, -0.13, 0]]]
      line-strip:
        primitive: line-strip
        x: -0.35
        color: "#ffe08a"
        points: [[[0, 0.27, 0]], [[0.16, -0.22, 0]], [[-0.26, 0.08, 0]], [[0.26, 0.08, 0]],
                 [[-0.16, -0.22, 0]], [[0, 0.27, 0]]]
      triangle:
        primitive: triangle
        x: 0.35
        color: "#e8604c"
        points: [[[-0.26, -0.24, 0]], [[-0.02, -0.24, 0]], [[-0.02, 0.12, 0]], [[0.02, -0.24, 0]],
                 [[0.28, -0.24, 0]], [[0.02, 0.28, 0]]]
      triangle-strip:
        primitive: triangle-strip
        x: 1.05
        color: "#6fc08a"
        points: [[[-0.27, 0.2, 0]], [[-0.27, -0.05, 0]], [[-0.09, 0.05, 0.12]], [[-0.09, -0.2, 0.12]],
                 [[0.09, 0.2, 0]], [[0.09, -0.05, 0]], [[0.27, 0.05, 0.12]], [[0.27, -0.2, 0.12]]]
      triangle-fan:
        primitive: triangle-fan
        x: 1.75
        color: "#f0b040"
        points: [[[0, -0.2, 0]], [[0.3, 0.02, 0]], [[0.19, 0.14, 0.08]], [[0.07, 0.2, 0]], [[-0.07, 0.2, 0.08]],
                 [[-0.19, 0.14, 0]], [[-0.3, 0.02, 0.08]]]
