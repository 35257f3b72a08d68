game:
  name: Starter
  start: garden
  scenes:
    - source: scenes/garden.yml
  gravity: [0, 0]  # it is seen from above
  input:
    move:
      type: stick
      default: [[key.left, key.right, key.down, key.up], [key.a, key.d, key.s, key.w], pad.left-stick]
