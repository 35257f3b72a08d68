import: stage
+sprite: {image: images/bay.svg}
scene:
  lamp: {import: glow, position: [9.3, 4.77], +sprite: {size: [3, 3]}}
  beam: {import: beam, position: [9.3, 4.77]}
  ship:
    position: [-1.2, 1]
    sprite: {image: images/ship.svg, size: [2.4, 1.7], pivot: [0.5, 0]}
    threads:
      - sound: sounds/horn.ogg
      - tween: {property: position.x, to: 5.2, time: 9, ease: out-sine}
  card:
    import: card
    +widget: {offset: [-250, 130]}
    children:
      +heading: {+text: {value: The End}}
      +motto: {+text: {value: "Gran got home safe, and asked for her kipper.\nThe fireflies have since formed a union."}}
      again: {import: card-button, +text: {value: Play again}, button: {do: [load: beginning]}}
      quit: {import: card-button, +text: {value: Quit}, button: {do: [quit: yes]}}
