component: {name: health, members: [hp: {type: int, defaultValue: 10}, max: {type: int, defaultValue: 10, range: [1, 99]}]}
---
component: {name: note, members: [text: string]}
---
component: {name: chase, members: [target: entity]}
---
component: {name: bag, members: [items: list<string>]}
---
component: {name: speed, type: float}
---
component: {name: stunned, storage: sparse, members: [left: duration]}
---
component: {name: rooted, attach-to: [Plant]}
---
type: {name: Element, values: [fire, ice]}
---
type: {name: slot, members: [item: string, count: {type: int, defaultValue: 1}]}
---
component:
  name: kit
  description: A field of every kind.
  members:
    - flag: bool
    - small: uint8
    - big: int64
    - exact: double
    - turn-rate: angle
    - element: Element
    - flat: vec2
    - tint: color
    - outline: shape
    - alarm: event
    - spare: optional<slot>
    - slots: list<slot>
    - prices: map<int>
    - friends: list<entity>
    - anything: any
---
component: {name: armour, members: [bonus: {type: int, defaultValue: 5}], onAttach: hooks.lua#wear, onDetach: hooks.lua#doff}
---
message: {name: hit, members: [hit-points: {type: int, defaultValue: 1}, from: vec2]}
---
step: {name: fidget, source: hooks.lua#fidget}
---
step: {name: glide, source: hooks.lua#glide, members: [by: float, time: {type: duration, defaultValue: 1}]}
