import: ["actors.exem#Person", flinching]
display-name: You
global:
actor::Player:
actor::Gender: neutral
actor::Features: {HairShort: yes, Hat: yes}
actor::Health: {hp: 20, max: 20}
actor::Skills: {melee: 1, barter: 1}
inventory::Container: {capacity: 30, slots: 7, coins: 5}
audio-listener:
children:
  apples: {import: "items.exem#Apple", +inventory::Item: {count: 2}}
triggers:
  actor-defeated:
    - wait: 2
    - travel: {realm: village, pos: [-2, 0.1, 4]}
    - harm: -20
    - notice: You wake in the square, sore but whole.
threads:
  - tell:
      text: >-
        Dusk is falling on Lantern Hollow, and its beacon is cold.

        Click, or use WASD and E. I opens your bag, F5 saves and F9 loads. Who comes up the road?
      choices: [A young woman, A young man, A traveller]
  - if: entity.vars.answer == 1
    do: [set: {actor::Gender: female, actor::Features: {HairLong: yes}, actor::Colors: {Hair: "#b5532a"}}]
  - if: entity.vars.answer == 2
    do: [set: {actor::Gender: male, actor::Features: {HairShort: yes}}]
