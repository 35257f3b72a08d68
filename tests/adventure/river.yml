import: Room
scene:
  bank: {import: WalkableArea, position: [-4, 0], area: {box: [4, 4]}}
  raft: {import: Platform, position: [-0.5, 0], area: {box: [4, 2]}}
  far-bank: {import: WalkableArea, position: [7, 0], area: {box: [2, 4]}}
