// What the tests' games have in common.

export const GAME = 'game:\n  name: Trial\n  scenes:\n    - source: main.yml\n';

export const KNIGHTS = {
  'game.yml': GAME,
  'ecs/components.yml': `component:
  name: health
  members:
    - hp: {type: int, defaultValue: 10, range: [0, 99]}
    - max: {type: int, defaultValue: 10}
---
component: {name: lock, attach-to: [Prop]}
`,
  'blueprints/knight.yml': `sprite: {color: "#ff0000"}
children:
  horse:
    health: {hp: 20, max: 20}  # sturdy
`,
  'main.yml': `# The yard.
scene:
  boss:
    import: knight
    position: [-2, 0]
  guard:
    import: knight
    position: [2, 0]
  chest:
    type: Prop
`,
};
