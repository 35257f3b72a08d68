exhibit:
  title: Fixed light
  about: The colours on the floor are light maps, and the shade under the bench is a shadow map. No lamp makes them.
children:
  label: {import: label, position: [0, 1, -0.08]}
  glass: {position: [0, 2.65, -0.05], sprite: {image: images/window.svg, size: [1.6, 2.7]}, lit: no}
  patches:
    position: [0, 0, 2.1]
    rotation: {x: -90deg}
    children:
      green: {position: [0, 0.6], light-map: {shape: {box: [1.6, 0.6]}, color: "#20ffb0", brightness: 1.5, depth: 0.2}}
      red: {light-map: {shape: {triangle: [[-0.8, 0.2], [0, -0.6], [0.8, 0.2]]}, color: "#ff4060", depth: 0.2}}
      blue: {position: [0, -1.2], light-map: {shape: {circle: 0.55}, color: "#3080ff", brightness: 4, depth: 0.2}}
  bench:
    position: [0, 0, 0.6]
    static-body: {shape: {box: [2, 0.5, 0.6]}, offset: [0, 0.25, 0]}
    model:
      - {mesh: {box: [2, 0.12, 0.6]}, position: [0, 0.44, 0], material: {ref: velvet}}
      - {mesh: {box: [0.08, 0.4, 0.5]}, position: [-0.85, 0.2, 0], material: {ref: walnut}}
      - {mesh: {box: [0.08, 0.4, 0.5]}, position: [0.85, 0.2, 0], material: {ref: walnut}}
    children:
      shade: {rotation: {x: -90deg}, shadow-map: {shape: {box: [2.1, 0.7]}, softness: 0.3, depth: 0.2}}
