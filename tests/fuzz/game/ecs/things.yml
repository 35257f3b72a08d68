type: {name: Kind, values: [glad, sad]}
---
type: {name: Pair, members: [left: int, right: "optional<string>"]}
---
component: {name: health, was: [life], members: [hp: {type: int, defaultValue: 10, range: [0, 99]}, max: uint8]}
---
component: {name: bag, members: [items: list<string>, counts: map<int>]}
---
component: {name: chase, storage: sparse, members: [target: entity]}
---
component:
  name: every
  members: [kind: Kind, pair: Pair, on: bool, big: int64, real: double, place: vec3, turn: angle, time: duration,
            tint: color, form: shape, then: event, made: blueprint, what: any, more: "list<map<Pair>>"]
---
message: {name: hit, members: [by: entity, force: float]}
