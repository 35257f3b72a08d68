exhibit:
  title: Bodies
  about: Step on the brass plate to drop a body of each shape. The red beam is a ray that measures the stack.
model:
  - {mesh: {box: [4, 0.1, 2.6]}, position: [0, 0.05, 0], material: {ref: stone}}
  - {mesh: {box: [4.1, 0.3, 0.1]}, position: [0, 0.15, 1.3], material: {ref: walnut}}
  - {mesh: {box: [4.1, 0.3, 0.1]}, position: [0, 0.15, -1.3], material: {ref: walnut}}
  - {mesh: {box: [0.1, 0.3, 2.5]}, position: [-2, 0.15, 0], material: {ref: walnut}}
  - {mesh: {box: [0.1, 0.3, 2.5]}, position: [2, 0.15, 0], material: {ref: walnut}}
static-body: {shape: {mesh: {}}}
behavior: {source: scripts/exhibits.lua, on: {start: drop, stepped-on: drop, chosen: drop}}
children:
  label: {import: label, position: [0, 0.16, 1.36]}
  lamp: {import: lamp, position: [1, 5, 3], shadow-caster: }
  plate:
    position: [0, 0, 2.4]
    model: {mesh: {cylinder: {r: 0.45, h: 0.04}}, material: {ref: brass}}
    trigger-region: {shape: {cylinder: {r: 0.45, h: 1}}, mask: [visitor], enter-event: {type: stepped-on, to: parent}}
  gauge:
    position: [-0.8, 5.9, 0]
    model: {mesh: {cylinder: {r: 0.08, h: 0.2}}, material: {ref: brass}}
    behavior: {source: scripts/exhibits.lua, on: {tick: measure}}
    children:
      beam:
        model: {mesh: {cylinder: {r: 0.008, h: 1}}, position: [0, -0.5, 0], material: {color: "#ff5040", unlit: yes}}
      reading: {position: [0, -1, 0], billboard: , text: {value: "  {vars.height|0.00} m", size: 0.16, align: left}}
