import: stage
+sprite: {image: images/kitchen.svg}
scene:
  boards:
    import: WalkableArea
    area: {polygon: [[0.5, 1.15], [12.2, 1.15], [12.2, 2], [2.6, 2.15], [0.8, 2.25]]}
    depth-scale: {top: 0.95, bottom: 1.15}
  steam: {import: steam, position: [9.8, 4.35]}
  door:
    import: Hotspot
    position: [1.55, 3.7]
    +pickable: {shape: {box: [1.5, 2.7]}}
    +interactive: {stand: [0, -1.65], verb: use}
    responses:
      - {verb: use, do: [sound: sounds/door.ogg, go: {room: quay, at: [1.2, 2.4], facing: right}]}
  dresser:
    import: [Hotspot, Inventory]
    position: [6.5, 4]
    +pickable: {shape: {box: [2.3, 3.6]}}
    +interactive: {stand: [-0.5, -2], verb: use}
    inventory: {items: [mug, jar]}
    responses:
      - {verb: look, say: "The good plates. We're saving them for a better family."}
      - if: "#game.find('kitchen/dresser').inventory.items > 0"
        do:
          - sound: sounds/found.ogg
          - give: {item: mug, from: entity(kitchen/dresser)}
          - give: {item: jar, from: entity(kitchen/dresser)}
          - say: A mug and a jam jar. The family silver.
      - {say: Nothing left but string too short to keep.}
  kipper:
    import: InteractiveItem
    position: [8.46, 5.3]
    +sprite: {image: images/kipper.svg, size: [1.1, 1.1], layer: -10}
    +interactive: {stand: [0, -3.3], verb: take}
    responses:
      - {verb: look, say: Gran's supper. Or possibly her barometer.}
      - verb: take
        do:
          - tween: {property: sprite.pivot.y, by: -0.5, time: 0.25, ease: out-quad}
          - sound: sounds/found.ogg
          - take: kipper
          - tween: {property: sprite.pivot.y, by: 0.5, time: 0.25, ease: in-quad}
          - say: Catch of the day.
  portrait:
    import: Hotspot
    display-name: Gran
    position: [8.46, 4.5]
    +pickable: {shape: {circle: 0.45}}
    +interactive: {remote: yes, verb: look}
    responses:
      - {verb: look, say: She says that she was in imports.}
  kettle:
    import: Hotspot
    position: [10.35, 4.15]
    +pickable: {shape: {circle: 0.6}}
    +interactive: {stand: [-1, -2.2], verb: look}
    responses:
      - {item: mug, do: [sound: {clip: sounds/pour.ogg, wait: yes}, lose: mug, give: tea, say: Tea. It put up a fight.]}
      - {item: jar, say: Tea in a jam jar? This isn't the city.}
      - {verb: look, say: It has been stewing since before I was born.}
      - {say: I need something to pour it into.}
  cat:
    import: RoomObject
    display-name: the Admiral
    position: [4.1, 1.4]
    +sprite: {image: images/table.svg, size: [2.6, 2], pivot: [0.5, 0.08]}
    +pickable: {shape: {box: [1.3, 0.7]}, offset: [0, 1.4]}
    collider: {box: [2.6, 0.55]}
    +interactive: {stand: [1.6, 0], verb: look}
    speaker: {color: "#d9c4e8", height: 1.8}
    responses:
      - {verb: look, say: He isn't allowed on the table. Nobody has dared to tell him.}
      - {verb: talk, say: "Sir, the lighthouse is out.", do: [reply: Mrrp., say: "Very good, sir."]}
      - {item: kipper, say: He only eats what he has stolen himself.}
