# Une voile carrée
vertices:
  - position: [0, 0, 0]
  - position: [2.5, 0]
  - position: [0, 3, 0]
