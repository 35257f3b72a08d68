# Machinery. A signal is a name, which is on while any button, plate or trigger that sends it is.

component:
  name: mechanics::PushButton
  was: [PushButton]
  category: mechanics
  description: Sends its signal for a while after it is used.
  componentDependencies: [transform]
  members:
    - signal: {type: string, description: The name of the signal that it sends.}
    - hold: {type: duration, defaultValue: 1, range: [0.02, null], description: For how long.}
    - remaining: {type: duration, canEdit: false, description: What is left of that time.}
---
component:
  name: mechanics::ToggleButton
  was: [ToggleButton]
  category: mechanics
  description: Each use turns its signal on or off.
  componentDependencies: [transform]
  members:
    - signal: {type: string, description: The name of the signal that it sends.}
    - "on": {type: bool, description: Whether it is sending it.}
---
component:
  name: mechanics::PressurePlate
  was: [PressurePlate]
  category: mechanics
  description: Sends its signal while actors, loose items or dynamic bodies weigh it down.
  componentDependencies: [transform]
  members:
    - signal: {type: string, description: The name of the signal that it sends.}
    - size: {type: vec2, defaultValue: [1, 1], range: [0, null], description: Along x and z.}
    - weight: {type: float, range: [0, null], description: The least that presses it.}
    - latch: {type: bool, description: It stays down.}
    - pressed: {type: bool, canEdit: false, description: It is weighed down.}
---
component:
  name: mechanics::ControlledOpenable
  was: [ControlledOpenable]
  category: mechanics
  description: Signals open the entity's door or container, whatever its lock says, and hands do not.
  onChange: rpg/aspects.lua#colliders
  members:
    - signals: {type: list<string>, description: The names of those that open it.}
    - all: {type: bool, description: "It needs every one of them, and not just one."}
    - invert: {type: bool, description: They shut it.}
    - open: {type: bool, canEdit: false, description: What the signals last said.}
---
component:
  name: mechanics::AutoDoor
  was: [AutoDoor]
  category: mechanics
  description: The door opens while an actor is near, unless it is locked.
  componentDependencies: [scenery::Door]
  onChange: rpg/aspects.lua#colliders
  members:
    - radius: {type: float, defaultValue: 1.5, range: [0, null], description: Within which an actor opens it.}
    - delay: {type: duration, defaultValue: 1, range: [0, null], description: How long it stays open afterwards.}
    - remaining: {type: duration, canEdit: false, description: Until it shuts.}
---
component:
  name: mechanics::Signals
  category: mechanics
  description: On `game`, the signals that are on. The kit keeps it.
  members:
    - held: {type: map<bool>, description: Those that the step `signal` has turned on.}
    - live: {type: map<bool>, canEdit: false, description: All of them.}
  implicit: true
---
message:
  name: signal-changed
  description: Goes to all.
  members:
    - signal: {type: string, description: Its name.}
    - "on": {type: bool, description: Whether it is on now.}
