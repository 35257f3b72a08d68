import: grove-grounds
dynamic-shadow:
sfx::Music: sounds/grove.ogg
sky: {color: "#141838", horizon: "#3c3a78", ground: "#15142e"}
scene:
  eye: {import: eye}
  moon:
    light-source: {type: directional, direction: [-0.5, -0.8, -0.35], color: "#a8b8ff", intensity: 0.55}
    shadow-caster:
  night:
    light-source: {type: ambient, color: "#6a70c8", ground-color: "#30284c", intensity: 0.6}

  arch:
    import: buildings.exem#Arch
    position: [-5, 0.04, -3.3]
    rotation: {y: -0.25}
    scenery::PortalTarget: {realm: village, pos: [8, 1.05, -6.4]}
  den:
    position: [3, 0, 1]
    trigger::Encounter:
      {enemies: ["actors.exem#Gloom"], radius: 6, rate: 3, scatter: 3, limit: 2, remaining: 3}
    trigger::Circle: {radius: 6}
    triggers:
      - {on: player-entered, if: not entity.vars.fallen, do: [notice: Something stirs in the moss.]}
      - on: gloom-fell
        do:
          - increase: {vars.fallen: 1}
          - {if: entity.vars.fallen == 3, do: [signal: calm, notice: The grove is still.]}
  inscription:
    import: props.exem#Sign
    position: [-2.9, 0, -1.6]
    scenery::Sign: "Still the three glooms, then pull the lever, and the shrine will give up its fire."
  lever: {import: "props.exem#Lever", position: [5.8, 0, -2.6], mechanics::ToggleButton: {signal: shrine}}
  shrine-chest:
    import: props.exem#Chest
    position: [4.3, 0.04, -3.6]
    mechanics::ControlledOpenable: {signals: [calm, shrine], all: yes}
    scenery::LightSource: {offset: [0, 1.2, 0.6], radius: 4, color: "#ff8a3a", intensity: 2}
    children:
      ember: {import: "items.exem#Ember"}
