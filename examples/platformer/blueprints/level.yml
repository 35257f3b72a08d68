# What the levels share. Each gives a `map` with an object named `fox`, and the attributes `title` and `length`.
import: stage
children:
  +camera:
    +camera: {bounds: [0, -6, "$(length)", 10]}
    follow: {target: entity(../map/fox), offset: [1.5, 0.5], dead-zone: [1, 3], smoothing: 0.15}
    triggers:
      shake:
        - repeat: 3
          do: [increase: {position.x: 0.2}, wait: 0.03, increase: {position.x: -0.2}, wait: 0.03]
  hud: hud
  pause: pause
  banner:
    widget: {anchor: top, offset: [0, -50]}
    text: {value: "$(title)", size: 52, bold: yes, outline: 5, outline-color: "#1d1530"}
    threads:
      - wait: 2
      - tween: {property: widget.opacity, to: 0, time: 0.6}
      - destroy: self
