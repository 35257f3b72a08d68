component:
  name: journey
  description: The score so far. It is on `game`, so it outlasts each level.
  members:
    - coins: int
    - falls: {type: int, description: How often the fox has gone back to a lantern.}
    - time: duration
---
component:
  name: hero
  members:
    - hearts: {type: int, defaultValue: 3, range: [0, 3]}
    - checkpoint: {type: vec2, description: Where it comes back to after a fall.}
---
component:
  name: shielded
  description: Nothing but a pit can hurt it.
---
component:
  name: stompable
  description: Landing on it defeats it, and throws the hero up.
  members:
    - rebound: {type: float, defaultValue: 13}
---
component:
  name: hunter
  description: Dives at a hero who passes under it.
  members:
    - sight: {type: float, defaultValue: 3.5}
    - roost: vec2
    - prey: vec2
