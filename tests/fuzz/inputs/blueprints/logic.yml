scene:
  a:
    health:
    default-state: calm
    states:
      calm: {add: {bag: }, children: {mark: {}}, exit: [send: {type: hit, to: self}], triggers: {start: wild}}
      wild: {import: hat, remove: [health], persist: {every: }, threads: {go: [wait: {event: hit}, state: calm]}}
    triggers:
      - {on: tick, if: entity.vars.n == nil, do: [set: {vars.n: = 1 + 1}, attach: hat, detach: hat]}
    threads:
      - {while: "true", do: [label: x, spawn: rat, tween: {property: health.hp, to: 4, time: 0.02, ease: out-quad}]}
  b: {threads: [{repeat: 2, do: [increase: {vars.k: 1}]}, scene: cave, destroy: self], global: }
