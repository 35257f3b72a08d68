every: {kind: "Kind::sad", pair: [1, x], on: Yes, big: -9223372036854775808, real: 1.0f, place: x=1 y=2, turn: 90deg}
every.time: 250ms
every.tint: "#ff000080"
every.form: {polygon: {vertices: [[0, 0], [1, 0], [0, 1]]}}
every.then: {type: hit, to: parent, force: 2}
every.made: rat
every.what: [1, {a: 2.5, b: ~}, "3"]
every.more: [{a: {left: 1, right: ~}}]
chase: entity(main/lift)
bag: {items: [a, 012], counts: {a: 1}}
health.hp: 0x10
