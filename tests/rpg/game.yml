game:
  kits: [rpg]
  start: yard
  scenes: [{source: yard.yml, remember: yes}, {source: cellar.yml}]
  input:
    move: {type: stick, default: []}
    point: {type: touch, default: [mouse.left]}
    use: {default: [key.e]}
    bag: {default: [key.i]}
  quest::Log:
    rats: {title: Rats, stages: [Find the tail, Bring it back]}
