sprite: {image: images/beam.svg, size: [9, 2.2], pivot: [0, 0.5], blend: add, layer: 2}
threads:
  - repeat: forever
    do:
      - tween: {property: scale.x, to: -1, time: 3, ease: in-out-sine}
      - tween: {property: scale.x, to: 1, time: 3, ease: in-out-sine}
