# Places that notice a player.

component:
  name: trigger::Circle
  category: trigger
  description: Gets `player-entered` and `player-exited`, and sends its signal while a player is within it.
  componentDependencies: [transform]
  members:
    - radius: {type: float, defaultValue: 1, range: [0, null]}
    - height: {type: float, defaultValue: 1.5, range: [0, null], description: How far it reaches up and down.}
    - signal: string
    - inside: {type: list<entity>, canEdit: false}
---
component:
  name: trigger::Rect
  category: trigger
  description: Gets `player-entered` and `player-exited`, and sends its signal while a player is within it.
  componentDependencies: [transform]
  members:
    - size: {type: vec2, defaultValue: [1, 1], range: [0, null], description: Along x and z.}
    - height: {type: float, defaultValue: 1.5, range: [0, null], description: How far it reaches up and down.}
    - signal: string
    - inside: {type: list<entity>, canEdit: false}
---
component:
  name: trigger::Encounter
  was: [Encounter]
  category: trigger
  description: Spawns enemies at its place, the likelier the nearer a player comes.
  componentDependencies: [transform]
  members:
    - enemies: {type: list<blueprint>, description: One is picked each time.}
    - radius: {type: float, defaultValue: 5, range: [0.001, null]}
    - rate: {type: float, defaultValue: 1, range: [0, null], description: "How many a second for a player at its middle, falling to none at its edge."}
    - scatter: {type: float, defaultValue: 1, range: [0, null], description: How far from its middle they appear.}
    - limit: {type: int, defaultValue: 1, range: [0, null], description: The most that stand at a time.}
    - remaining: {type: optional<int>, range: [0, null], description: How many more may come. The default is no end.}
    - spawned: {type: list<entity>, canEdit: false}
---
message:
  name: player-entered
  members:
    - actor: entity
---
message:
  name: player-exited
  members:
    - actor: entity
