scene:
  hero:
    position: [1, 2]
    health: {hp: 7}
    bag: {items: [map, key]}
    kit: {}
    behavior: {source: recorder.lua, on: {ping: record, hit: record, action: record, state-changed: record, relay: relay}}
    threads: {count: [{wait: 0.5}, {increase: {health.max: 1}}]}
    states:
      alert: {behaviors: {watch: {source: recorder.lua, on: {tick: count_ticks}}}}
    children:
      arm: {position: [1, 0], children: {hand: {}}}
  orc:
    health: {}
    behavior: {source: recorder.lua, on: {start: record, ping: record, die: die}}
  rock: {note: grey}
