# What every scene has: a view of 320 by 180 pixels, and a curtain that fades in and out.
children:
  camera:
    position: [10, -0.375]
    camera: {width: 20, height: 11.25, pixels-per-unit: 16, pixel-perfect: yes, background: "#1d1530"}
  curtain:
    parallax: {factor: [0, 0]}
    sprite: {color: "#1d1530", size: [40, 20], layer: 10}
    threads:
      - tween: {property: sprite.color.a, to: 0, time: 0.5}
    triggers:
      fade-out: [tween: {property: sprite.color.a, to: 1, time: 0.4}]
      fade-in: [wait: 0.2, tween: {property: sprite.color.a, to: 0, time: 0.3}]
