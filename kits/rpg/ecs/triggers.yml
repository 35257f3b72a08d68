# Places that notice a player.

component:
  name: trigger::Circle
  category: trigger
  description: Gets `player-entered` and `player-exited`, and sends its signal while a player is within it.
  componentDependencies: [transform]
  members:
    - radius: {type: float, defaultValue: 1, range: [0, null], description: "On the ground, round the entity."}
    - height: {type: float, defaultValue: 1.5, range: [0, null], description: How far it reaches up and down.}
    - signal: {type: string, description: The name of the signal that it sends.}
    - inside: {type: list<entity>, canEdit: false, description: The players who are in it.}
---
component:
  name: trigger::Rect
  category: trigger
  description: Gets `player-entered` and `player-exited`, and sends its signal while a player is within it.
  componentDependencies: [transform]
  members:
    - size: {type: vec2, defaultValue: [1, 1], range: [0, null], description: Along x and z.}
    - height: {type: float, defaultValue: 1.5, range: [0, null], description: How far it reaches up and down.}
    - signal: {type: string, description: The name of the signal that it sends.}
    - inside: {type: list<entity>, canEdit: false, description: The players who are in it.}
---
component:
  name: trigger::Encounter
  was: [Encounter]
  category: trigger
  description: Spawns enemies at its place, the likelier the nearer a player comes.
  componentDependencies: [transform]
  members:
    - enemies: {type: list<blueprint>, description: One is picked each time.}
    - radius: {type: float, defaultValue: 5, range: [0.001, null], description: Beyond which it spawns nothing.}
    - rate: {type: float, defaultValue: 1, range: [0, null], description: "How many a second for a player at its middle, falling to none at its edge."}
    - scatter: {type: float, defaultValue: 1, range: [0, null], description: How far from its middle they appear.}
    - limit: {type: int, defaultValue: 1, range: [0, null], description: The most that stand at a time.}
    - remaining: {type: optional<int>, range: [0, null], description: How many more may come. The default is no end.}
    - spawned: {type: list<entity>, canEdit: false, description: The enemies that it has made.}
---
message:
  name: player-entered
  members:
    - actor: {type: entity, description: The player.}
---
message:
  name: player-exited
  members:
    - actor: {type: entity, description: The player.}
