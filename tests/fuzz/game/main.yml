scene:
  hero:
    global:
    health:
    bag: {items: [key]}
    every: {kind: sad}
    position: [0, 2]
    dynamic-body: {shape: {circle: 0.5}}
    states:
      wild: {remove: health, +bag: {-items: [key]}, children: {mark: {}}}
    triggers:
      - {on: hit, do: [wait: 0.05, increase: {vars.hits: 1}]}
      - {on: action, do: [spawn: rat]}
  floor: {static-body: {shape: {box: [9, 1]}}}
  lift:
    position: [3, 3]
    threads: [{repeat: 3, do: [label: top, tween: {property: position.x, by: 1, time: 1}]}]
  rat: {type: template, source: rat, instances: [{hp: 1}, {hp: 2}]}
