# Three hives, and three lures that circle. Holding the space bar turns the lures into threats.
scene:
  eye:
    camera: {height: 90, background: "#070912"}

  hives:
    type: group
    defaults:
      hive: {agents: 50000, blueprint: agent}
    children:
      west: {position: [-50, -20]}
      east: {position: [50, -20]}
      north: {position: [0, 25], +hive: {agents: 100000}}

  inner:
    motion: {spin: {z: 0.05}}
    children:
      lure: {position: [14, 0], lure: {}}
  outer:
    motion: {spin: {z: -0.02}}
    children:
      left: {position: [-38, 0], lure: {}}
      right: {position: [38, 0], lure: {}}
