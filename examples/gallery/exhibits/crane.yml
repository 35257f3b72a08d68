exhibit:
  title: Skeleton
  about: A skinned glTF model. Each click fades into another clip, and its lantern is a point light on a bone.
model:
  - {mesh: {cylinder: {r: 1.2, h: 0.2}, segments: 48}, position: [0, 0.1, 0], material: {ref: walnut}}
  - {mesh: {cylinder: {r: 0.9, h: 0.4}, segments: 48}, position: [0, 0.4, 0], material: {ref: stone}}
  - {mesh: {cylinder: {r: 2.3, h: 0.02}, segments: 64}, material: {ref: velvet}}
static-body: {shape: {mesh: {}}}
vars: {bowed: no}
triggers:
  chosen:
    - set: {vars.bowed: = not entity.vars.bowed}
    - if: entity.vars.bowed
      do: [{set: {model-animation.clip: Bow}, on: child(bird)}]
      else: [{set: {model-animation.clip: Dance}, on: child(bird)}]
children:
  label: {import: label, position: [0, 0.4, 0.91]}
  bird:
    position: [0, 0.6, 0]
    rotation: {y: 70deg}
    model: models/crane.glb
    model-animation: {fade: 0.4, clips: {Idle: {}, Bow: {next: Idle}, Dance: {next: Idle}}}
    children:
      lantern:
        bone-attachment: {bone: Beak, position: [0, -0.36, 0]}
        light-source: {color: "#ffb060", intensity: 1.3, radius: 5}
        model:
          - {mesh: {sphere: 0.13}, material: {color: "#000000", emissive: "#ffd860", emissive-strength: 1.6}}
          - {mesh: {cylinder: {r: 0.06, h: 0.28}}, material: {ref: walnut}}
          - {mesh: {cylinder: {r: 0.008, h: 0.24}}, position: [0, 0.24, 0], material: {ref: walnut}}
