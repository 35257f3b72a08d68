# One file of each kind that people write. Each has an accent, so that its encoding matters: é
graphics:
  resolution: [640, 360]
game:
  sources: ["."]
