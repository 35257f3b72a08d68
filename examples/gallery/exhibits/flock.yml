exhibit:
  title: Instances
  about: Four hundred paper birds. They share one mesh file, so one call draws them all.
model: {mesh: {cylinder: {r: 0.01, h: 2.8}}, position: [0, 4.6, 0], material: {ref: brass}}
children:
  label: {import: label, position: [0, 3.1, 0]}
  birds:
    motion: {spin: {y: 4deg}}
    behavior: {source: scripts/exhibits.lua, on: {start: hang_birds}}
