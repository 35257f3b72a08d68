exhibit:
  title: Sound
  about: It is heard from where it stands, so walk round it. A click stops it or starts it.
audio-emitter: {range: 12, near: 1.5}
audio-playback: {clip: sounds/music-box.ogg, loop: yes}
triggers:
  chosen:
    - set: {audio-playback.playing: = not entity.audio_playback.playing}
    - {set: {time-aware.time-scale: = entity.audio_playback.playing and 1 or 0}, on: child(dancer)}
children:
  plinth: {import: plinth}
  label: {import: label}
  box:
    position: [0, 1, 0]
    model:
      - {mesh: {box: [0.55, 0.2, 0.4]}, material: {ref: walnut}}
      - {mesh: {box: [0.5, 0.01, 0.35]}, position: [0, 0.1, 0], material: {ref: brass}}
      - {mesh: {box: [0.55, 0.42, 0.03]}, position: [0, 0.3, -0.25], rotation: {x: -15deg}, material: {ref: velvet}}
  dancer:
    position: [0, 1.1, 0]
    scale: [0.17, 0.17, 0.17]
    motion: {spin: {y: 60deg}}
    model: {mesh: {source: models/crane.glb}}
    model-animation: Dance
