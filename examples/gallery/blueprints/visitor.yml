kinematic-body: {shape: {capsule: {r: 0.3, h: 1.8}}, layers: [visitor]}
character: {speed: 3.5, acceleration: 30, jump-height: 0.7, gravity-scale: 1.5}
model: {mesh: {capsule: {r: 0.3, h: 1.8}}, material: {ref: velvet}}  # seen only from the plan
behavior: {source: scripts/visitor.lua, on: {tick: steer, action: choose}}
triggers:
  - {on: action, if: event.action == "drag" and event.pressed, state: looking}
  - {on: action, if: event.action == "drag" and not event.pressed, state: pointing}
default-state: pointing
states:
  pointing: {}
  looking: {mouse-capture: }
children:
  eyes:
    rotation: {x: 4deg}
    position: [0, 0.75, 0]
    camera: {projection: perspective, field-of-view: 58deg, far: 60}
