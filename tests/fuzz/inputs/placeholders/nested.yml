template:
  health: {hp: $(hp: 3)}
  bag: {items: $(items: [a, b]), counts: {n: $(n)}}
  name: a $(n) and $$(n) $(word: "x, y")
  children:
    deep: {type: template, source: inner, instances: {one: {tint: $(tint: [1, 0, 0]), from: $(from: rat)}}}
===
scene:
  row: {type: template, source: outer, instances: [{n: 1}, {id: b, n: 2, hp: 4, items: [], word: $$(z)}]}
===
{import: $(from), every: {tint: $(tint), what: $(what: {a: [1]}), then: {type: $(a: $(b: hit))}}}
