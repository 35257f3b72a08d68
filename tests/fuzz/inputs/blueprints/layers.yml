scene:
  pack:
    type: group
    defaults: {bag: {items: [a]}}
    children:
      a: {import: [rat, hat], -bag: , +children: {+tail: {position: [1, 2]}, -brim: }}
      b: {extends: rat, was: [c], components: [glow, {+health: {hp: 1}}], chase: entity(../a)}
  rats: {type: template, source: rat, instances: {x: {hp: 1}, y: {components: {bag: }}}}
===
{type: Actr, health: {hp: $(hp: 2)}, children: {tail: {chase: parent}, paw: {chase: self}}}
===
{import: rat, +health: {max: 3}, +bag: {+items: [hat]}, children: {brim: {}}}
===
component: {name: glow, attach-to: [Actr], componentDependencies: [transform], members: [level: {type: float, range: [0, 1]}]}
