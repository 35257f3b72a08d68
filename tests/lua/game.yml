game:
  name: Lua API
  start: main
  input:
    jump: {type: button, default: [key.space]}
    walk: {type: axis, default: [[key.a, key.d]]}
    aim: {type: stick, default: []}
    confirm: {type: button, default: [key.space], context: menu}
  scenes:
    - {source: main.yml, attributes: {weather: rain}}
    - {source: cave.yml, attributes: {depth: 1}}
    - source: menu.yml
