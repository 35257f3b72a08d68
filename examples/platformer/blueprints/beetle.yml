import: harmful
stompable:
+trigger-region: {offset: [0, -0.2]}
kinematic-body: {shape: {box: [0.8, 0.7]}, offset: [0, -0.15], layers: [enemies], mask: [default]}
character: {speed: 1.6, move: [-1, 0]}
sprite: {image: images/beetle.png, cell: [16, 16], flip-x: yes, layer: 1}
animation:
  clips:
    walk: {from: 0, to: 1, fps: 6}
    stand: {frames: [0]}
    flat: {frames: [2]}
triggers: {stomped: squashed}

default-state: walking
states:
  walking:
    behaviors:
      patrol: {source: scripts/enemies.lua, on: {tick: patrol}}
  turning:
    +animation: {clip: stand}
    +character: {speed: 0}
    threads:
      - wait: 0.4
      - set: {character.move.x: = -entity.character.move.x, sprite.flip-x: = not entity.sprite.flip_x}
      - state: walking
  squashed:
    import: defeated
    +animation: {clip: flat}
    +character: {speed: 0}
