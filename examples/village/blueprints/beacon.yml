import: buildings.exem#Beacon
default-state: cold
states:
  cold:
    scenery::Usable: Light
    triggers:
      - {on: interact, if: game.root().quest_log.beacon.stage < 4, do: [notice: It needs a living ember.]}
      - {on: interact, if: game.root().quest_log.beacon.stage == 4, state: burning}
  burning:
    sfx::Particles: {effect: fire, offset: [0, 1.75, 0], scale: 2, density: 2}
    scenery::LightSource: {offset: [0, 2.6, 0], radius: 10, color: "#ffa040", intensity: 0}
    threads:
      - take: ember
      - quest: {id: beacon, stage: 5}
      - signal: {name: escort, held: no}
      - tween: {property: light-source.intensity, to: 2, time: 1.5}
      - {go-to: entity(village/gathering), on: entity(village/elder)}
      - tell: >-
          The beacon burns again, and the glooms will keep to their grove. Lantern Hollow will long tell of the
          stranger, and of the night when <he/she/they> brought the fire home.
        on: entity(village/elder)
      - tell: {text: The End, choices: [Leave, Stay a while]}
      - {if: entity.vars.answer == 1, do: [quit: yes]}
