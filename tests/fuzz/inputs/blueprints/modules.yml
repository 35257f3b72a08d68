scene:
  eye: {camera: {height: 5}, follow: {target: entity(main/ball)}}
  ball: {position: [0, 0.9], dynamic-body: {shape: {circle: 0.5}, mass: 2}, sprite: {color: "#ffffff"}, time-aware: {time-scale: 2}}
  ground: {static-body: {shape: {polygon: {vertices: [[-2, 0], [2, 0], [2, 1], [0, 0.5], [-2, 1]]}}}}
  zone: {trigger-region: {shape: {box: [2, 2]}}}
  menu: {widget: , children: {line: {text: Hello}}}
  dust: {particles: , motion: {velocity: [1, 0]}}
