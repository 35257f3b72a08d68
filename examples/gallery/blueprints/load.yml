# One body of each shape, which fall when this is spawned.
children:
  box:
    position: [-0.8, 1.6, 0]
    model: {mesh: {box: [0.9, 0.5, 0.9]}, material: {color: "#c8503a"}}
    dynamic-body: {shape: {box: [0.9, 0.5, 0.9]}, mass: 4}
  cylinder:
    position: [-0.8, 2.4, 0]
    model: {mesh: {cylinder: {r: 0.34, h: 0.5}}, material: {color: "#e8b850"}}
    dynamic-body: {shape: {cylinder: {r: 0.34, h: 0.5}}, mass: 2}
  cone:
    position: [-0.8, 3.2, 0]
    model: {mesh: {cone: {r: 0.28, h: 0.55}, segments: 6, flat: yes}, material: {color: "#4a7fc0"}}
    dynamic-body: {shape: {mesh: {}}}
  ramp:
    position: [1, 1.4, -0.4]
    model: {mesh: {ramp: [1.2, 0.6, 0.7]}, material: {color: "#6fae8a"}}
    dynamic-body: {shape: {ramp: [1.2, 0.6, 0.7]}, mass: 6}
  sphere:
    position: [0.7, 2.3, -0.4]
    model: {mesh: {sphere: 0.22}, material: {ref: brass}}
    dynamic-body: {shape: {sphere: 0.22}, mass: 0.5, bounce: 0.3, spin-damping: 3}
  capsule:
    position: [0.8, 2.8, 0.6]
    rotation: {z: 70deg}
    model: {mesh: {capsule: {r: 0.18, h: 0.9}}, material: {color: "#b078b8"}}
    dynamic-body: {shape: {capsule: {r: 0.18, h: 0.9}}, spin-damping: 3}
