# What stands in a room.

component:
  name: interactive
  description: The player can click the entity.
  members:
    - stand: {type: optional<vec2>, description: "Where the player stands to act on it, from its origin. The default is as near as can be."}
    - remote: {type: bool, description: The player acts on it without walking there.}
    - verb: {type: verb, description: What a click does while no other verb is chosen.}
---
component:
  name: collider
  description: The ground that a RoomObject takes up. It is the shape of its body, its region and its obstacle.
  type: shape
  onChange: adventure/rooms.lua#shape_collider
---
component:
  name: area
  description: An Area's shape. It is that of its region, and of its walkable area.
  type: shape
  onChange: adventure/rooms.lua#shape_area
---
component:
  name: platform
  description: A character that stands on a walkable area at or below the entity becomes its child, and so moves with it.
---
component:
  name: depth-scale
  description: On an Area, how large and how fast a character is at each height in it.
  componentDependencies: [area]
  members:
    - top: {type: float, defaultValue: 1, range: [0.01, 100], description: The scale at the top of the area.}
    - bottom: {type: float, defaultValue: 1, range: [0.01, 100], description: The scale at its bottom.}
---
component:
  name: walk-behind
  description: The part of the room's backdrop that covers whoever stands higher in the room than the entity.
  onChange: adventure/cutouts.lua#cut
  members:
    - shape: {type: shape, description: In the entity's space.}
    - mask: {type: asset, description: An image that is stretched over the whole backdrop.}
    - color: {type: color, defaultValue: [1, 1, 1, 1], description: That the part has in the mask.}
---
type:
  name: facing
  values: [right, left, up, down]
---
type:
  name: walking-route
  members:
    - from: {type: vec2, description: Where the walker was left. It plans again if something else moves it.}
    - goal: {type: vec2, description: In the world.}
    - destination: {type: vec2, description: As the walker had it.}
    - points: {type: list<vec2>, description: Those that are still ahead.}
    - reaches: {type: bool, description: The route ends at the goal.}
---
component:
  name: walker
  description: Where a character is going. Anything may set `destination`; whatever does the walking clears it.
  componentDependencies: [transform]
  members:
    - speed: {type: float, defaultValue: 2.5, range: [0.001, null], description: In world units a second.}
    - radius: {type: float, range: [0, null], description: How far it keeps from edges and obstacles.}
    - facing: {type: facing, description: The way that it is turned.}
    - destination: {type: optional<vec2>, description: Null while it stands still.}
    - relative-to: {type: optional<entity>, description: "In whose space `destination` is, if not the world's."}
    - route: {type: walking-route, canEdit: false, description: What the kit's own walking has planned.}
    - scale: {type: float, defaultValue: 1, canEdit: false, description: What depth has multiplied its scale and speed by.}
---
message:
  name: arrived
  description: A character has stopped walking.
  members:
    - reached: {type: bool, description: False if it could only get near.}
---
component:
  name: speaker
  description: The entity can speak. Anything may set `line` and `left`.
  componentDependencies: [transform]
  members:
    - color: {type: color, defaultValue: [1, 1, 1, 1], description: Of its words.}
    - height: {type: float, defaultValue: 2, description: Of its words above its origin.}
    - pace: {type: float, defaultValue: 16, range: [0.001, null], description: Characters a second.}
    - voice: {type: asset, description: A sound for the start of each line.}
    - line: {type: string, description: What it is saying.}
    - left: {type: duration, description: How much longer it says that.}
    - bubble: {type: entity, canEdit: false, description: The Speech that shows it.}
---
component:
  name: resident
  description: The room that a global character is in. In any other it is neither seen nor felt.
  members:
    - room: {type: scene-name, description: The scene's name. Empty is every room.}
---
component:
  name: inventory
  description: What the entity holds, in order.
  members:
    - items: {type: list<item>, description: Their keys in `items`.}
---
system:
  name: Residing
  source: adventure/rooms.lua#reside
  families: [main: [resident: read]]
---
system:
  name: Speaking
  source: adventure/speech.lua
  families: [main: [speaker: write]]
---
system:
  name: CuttingOut
  source: adventure/cutouts.lua#cut
  families: [main: [walk-behind: read]]
