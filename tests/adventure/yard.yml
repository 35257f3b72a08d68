import: Room
cutscenes:
  parade:
    - say: {text: Here goes., time: 0.2}
    - walk: [-4, 2]
    - {walk: {x: 5, y: -2, wait: no}, on: entity(yard/guard)}
    - {tween: {property: position.y, by: -0.5, time: 0.3}, on: entity(yard/rock)}
    - set: {vars.roll: "= random.integer(1, 1000000)"}
    - give: stick
    - learn: door-open
    - go: {room: cellar, at: [1, 1], fade: 0.1}
    - say: {text: Dark., time: 0.2}
topics:
  greeting:
    do: [reply: {text: Halt., time: 0.1}]
    options:
      - {text: Who are you?, reply: The guard., once: yes, do: [learn: introduced]}
      - {text: About that door., when: [introduced], silent: yes, next: door}
      - {text: Look at my key., has: [key]}
      - {text: I am rich., if: (entity.vars.gold or 0) > 5}
      - {text: Goodbye., leave: yes}
  door:
    options:
      - {text: Open it., unless: [door-open], silent: yes, do: [learn: door-open]}
scene:
  ground: {import: WalkableArea, area: {box: [14, 6]}}
  rock:
    import: RoomObject
    collider: {box: [2, 3]}
    +sprite: {size: [2, 1]}
    triggers: {touched: [increase: {vars.bumps: 1}]}
  key: {import: InteractiveItem, position: [-2, -2], +sprite: {size: [0.4, 0.4]}, responses: [{verb: take, do: [take: key]}]}
  door:
    import: Hotspot
    display-name: oak door
    position: [4, 4]
    +pickable: {shape: {triangle: [[-1, -1], [1, -1], [0, 1]]}}
    +interactive: {stand: [0, -1.5]}
    responses:
      - {verb: use, when: [door-open], do: [go: {room: cellar, at: [2, 1], facing: down}]}
      - {verb: use, say: Locked.}
      - {item: key, say: Click., do: [lose: key, learn: door-open]}
      - {verb: look, say: "=oak="}
  moon: {import: Hotspot, position: [-7, 4.2], +interactive: {stand: [0, 0]}, responses: [{verb: take, do: [give: key]}]}
  ring:
    import: InteractiveItem
    position: [-6, 1]
    +sprite: {size: [1, 1]}
    +pickable: {mask: ring.png}
  chest:
    import: InteractiveItem
    position: [-6, -2]
    +sprite: {size: [1, 1]}
    children: {contents: {import: Inventory, inventory: {items: [stick, string]}}}
    responses:
      - verb: use
        do: [give: {item: stick, from: entity(yard/chest)}, give: {item: string, from: = entity.player.thing}]
      - {item: rod, do: [{give: {item: rod, from: entity(game/hero)}, on: entity(yard/chest)}]}
  guard:
    import: Character
    position: [3, -2]
    +sprite: {size: [0.5, 1]}
    +speaker: {pace: 1000}
    animation: {clips: {idle: {frames: [0]}, walk: {frames: [1]}, walk-up: {frames: [2]}, talk: {frames: [3]}, bow: {frames: [4]}}}
    responses: [{verb: talk, do: [choose: greeting]}]
  puddle:
    import: Area
    position: [-2, 2.5]
    area: {circle: 0.4}
    triggers: {entered: [say: Wet.]}
  help: {import: GUI, position: [7, -1], +sprite: {size: [1, 1]}, responses: [{verb: use, say: Click things.}]}
  camera: {camera: }
