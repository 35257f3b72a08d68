game:
  kits: [adventure]
  import: Adventure
  start: yard
  scenes: [{source: yard.yml, remember: yes}, {source: cellar.yml}, {source: river.yml}]
  facts: {door-open: no, introduced: no}
  items:
    key: {name: brass key, responses: [{verb: look, say: Brass.}]}
    stick: {responses: [{item: string, do: [lose: stick, lose: string, give: rod]}]}
    string: {responses: [{any-item: yes, say: It will not tie.}]}
    rod: {responses: [{verb: use, say: Swish.}]}
  responses: [{verb: take, has: [rod], say: My hands are full.}]
  children:
    hero: {import: Player, position: [-4, 0], +walker: {speed: 12}, +speaker: {pace: 1000}, +sprite: {size: [0.5, 1]}}
    cat: {import: Character, resident: cellar, position: [-4, -2], +walker: {speed: 12}}
