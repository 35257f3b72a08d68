# The game that the fuzzer's targets play, with some of its files replaced.
game:
  name: Fuzzed
  version: "1"
  start: main
  limits: {script-time: 0.05, script-memory: 16, deliveries: 500, steps: 200}
  input:
    walk: {type: axis, default: [[key.a, key.d]]}
    jump: {type: button, default: key.space, context: play}
  scenes:
    - source: main.yml
    - {source: cave.yml, remember: yes}
