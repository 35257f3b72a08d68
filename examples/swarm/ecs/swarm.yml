component:
  name: agent
  description: One of the swarm.
  componentDependencies: [transform]
  members:
    - velocity: vec2
    - speed: {type: float, defaultValue: 16, range: [0.1, null], description: At which it likes to fly.}
---
component:
  name: hive
  description: Lets out agents until it is empty.
  componentDependencies: [transform]
  members:
    - agents: {type: int, range: [0, null], description: How many are still inside.}
    - rate: {type: int, defaultValue: 1500, range: [1, null], description: How many leave in a tick.}
    - blueprint: blueprint
---
component:
  name: lure
  description: Draws agents towards it.
  componentDependencies: [transform]
  members:
    - pull: {type: float, defaultValue: 9}
---
service:
  name: Crowd
  description: What the agents in each square of the meadow feel, so that none needs to look at another.
---
system:
  name: Hatch
  description: Lets agents out of the hives.
  access: [structure]
  families:
    - main: [hive: write, transform: read]
---
system:
  name: Survey
  description: Fills in the Crowd.
  strategy: global
  access: [world]  # for the player's input, and the lures' places in the world
  services: [Crowd]
  families:
    - agents: [agent: read, transform: read]
    - lures: [lure: read]
---
system:
  name: Steer
  description: Flies with the neighbours, away from a crush, and towards the lures.
  strategy: parallel
  services: [Crowd]
  families:
    - main: [agent: write, transform: write]
---
system:
  name: Tint
  description: Colours each agent by its heading.
  strategy: parallel
  timeline: render
  families:
    - main: [agent: read, sprite: write]
