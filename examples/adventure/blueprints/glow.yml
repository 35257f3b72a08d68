sprite: {image: images/spark.svg, color: "#ffd57a", blend: add, layer: 2}
threads:
  - repeat: forever
    do:
      - tween: {property: sprite.color.a, to: 0.75, time: 0.9, ease: in-out-sine}
      - tween: {property: sprite.color.a, to: 1, time: 0.9, ease: in-out-sine}
