triggers:
  harmed:
    - sound: sounds/thud.ogg
    - tween: {property: tint, from: "#ff4040", to: "#ffffff", time: 0.3}
