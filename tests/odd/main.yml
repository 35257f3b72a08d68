scene:
  café:
    import: "stall"
    position: [1.5, -2]
    threads: steps/open.yml
    behavior: {source: scripts/probe.lua, on: {start: probe}}
    vars:
      depth: -2.5
  stool:
    import: things.exem#Stool
  barrel:
    import: barrel
  map:
    import: maps/yard.tmx
  cellar:
    import: maps/cellar.tmj
  sail:
    model: art/sail.mesh.yaml
  glow:
    sprite: {}
    shader: art/glow.glsl
