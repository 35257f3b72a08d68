# Scenery that actors use.

component:
  name: scenery::Door
  was: [Door]
  category: scenery
  description: Opens, closes and locks. Its colliders of the type `door` are only there while it is shut.
  componentDependencies: [transform]
  onChange: rpg/aspects.lua#colliders
  members:
    - open: {type: bool, description: It stands open.}
    - locked: {type: bool, description: It takes a key or lockpicking to open.}
    - key: {type: string, description: The kind of item that unlocks it.}
    - difficulty: {type: int, range: [0, null], description: The level of lockpicking that does too. Zero is none.}
---
component:
  name: scenery::Container
  category: scenery
  description: Opens, closes and locks, and shows what it holds to a player who opens it.
  componentDependencies: [transform, inventory::Container]
  onChange: rpg/aspects.lua#colliders
  members:
    - open: {type: bool, description: It stands open.}
    - locked: {type: bool, description: It takes a key or lockpicking to open.}
    - key: {type: string, description: The kind of item that unlocks it.}
    - difficulty: {type: int, range: [0, null], description: The level of lockpicking that does too. Zero is none.}
---
component:
  name: scenery::MovingPart
  was: [MovingPart]
  category: scenery
  description: Shows that a door, a container, a button or a plate is open or pressed.
  members:
    - part: {type: entity, description: "What moves, such as child(lid)."}
    - swing: {type: vec3<angle>, description: How far it turns.}
    - slide: {type: vec3, description: How far it moves.}
    - clip: {type: string, description: "A clip of the entity's own model, whose first `time` seconds open it."}
    - time: {type: duration, defaultValue: 0.4, range: [0, null], description: How long it takes to move.}
    - sound: {type: asset, description: Plays as it starts to move.}
    - progress: {type: float, range: [0, 1], canEdit: false, description: How far it has moved.}
---
component:
  name: scenery::Stairs
  was: [Stairs]
  category: scenery
  description: An actor who uses it goes straight from its mark `bottom` to its mark `top`, or back. So do paths.
  componentDependencies: [transform]
  onChange: rpg/aspects.lua#link
  members:
    - speed: {type: float, defaultValue: 2.5, range: [0.01, null], description: "Of climbing, in units a second."}
---
component:
  name: scenery::Ladder
  was: [Ladder]
  category: scenery
  description: As stairs, but an actor goes straight up and then steps off.
  componentDependencies: [transform]
  onChange: rpg/aspects.lua#link
  members:
    - speed: {type: float, defaultValue: 1.8, range: [0.01, null], description: "Of climbing, in units a second."}
---
component:
  name: scenery::Sign
  was: [Sign]
  category: scenery
  description: Shows its words to a player who uses it.
  componentDependencies: [transform]
  members:
    - text: {type: string, description: Its words.}
---
component:
  name: scenery::Usable
  was: [Usable]
  category: scenery
  description: Lets a player use an entity whose own triggers or scripts answer `interact`.
  componentDependencies: [transform]
  members:
    - verb: {type: string, defaultValue: Use, description: What the prompt calls it.}
---
component:
  name: scenery::Waymark
  was: [Waymark]
  category: scenery
  description: A place that actors are sent to. One who arrives turns as it is turned, and it gets `waymark-reached`.
  componentDependencies: [transform]
  members:
    - pause: {type: duration, range: [0, null], description: How long a patrol stays.}
    - next: {type: entity, description: Where a patrol goes from here.}
---
message:
  name: interact
  description: Sent to a thing, it has the actor use it.
  members:
    - actor: {type: entity, description: Who uses it.}
---
message:
  name: open-changed
  description: An actor or a mechanism has opened or shut this door or container.
  members:
    - open: {type: bool, description: Whether it is open now.}
---
message:
  name: waymark-reached
  members:
    - actor: {type: entity, description: Who has arrived.}
---
message:
  name: travelled
  description: Goes to an actor who has come out of a portal.
  members:
    - realm: {type: string, description: The scene that it has come to.}
---
message:
  name: notice
  description: A line for the player, which the HUD shows for a while.
  members:
    - text: {type: string, description: The words.}
