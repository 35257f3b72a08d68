import: Room
scene:
  ground: {import: WalkableArea, area: {box: [14, 6]}}
  rat: {import: Character, position: [5, 2]}
  drip: {import: AudioEmitter, position: [3, 0]}
  dripping: {import: AudioPlayback, +audio-playback: {emitter: entity(cellar/drip), playing: no}}
  pillar: {import: GraphicItem, position: [0, -1], +sprite: {size: [1, 3]}}
  picture: {import: GraphicItem, position: [-6, 1], +sprite: {size: [1, 1]}}
