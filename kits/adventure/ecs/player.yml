# The character whom the player controls.

type:
  name: player-controls
  members:
    - act: {type: list<string>, defaultValue: [mouse.left], description: "Does the chosen verb, or ends a line of speech."}
    - look: {type: list<string>, defaultValue: [mouse.right], description: "Looks, or puts an item back."}
    - skip: {type: list<string>, defaultValue: [key.escape], description: Skips to the next choice or to the end of the cutscene.}
---
type:
  name: player-order
  members:
    - verb: {type: verb, description: What it will do.}
    - thing: {type: entity, description: To what.}
    - item: {type: item, description: With what.}
---
type:
  name: offered-option
  members:
    - number: {type: int, description: "Among the topic's options, from 1."}
    - text: {type: string, description: As it is shown.}
---
component:
  name: player
  description: The character whom clicks control. Move it to another to play as that one.
  componentDependencies: [walker, speaker]
  members:
    - controls: {type: player-controls, description: What each button does.}
    - too-far: {type: string, defaultValue: I can't get there., description: What it says of a thing that it cannot reach.}
    - verb: {type: verb, description: The chosen verb; empty is the first.}
    - item: {type: item, description: The item in hand.}
    - hovered: {type: entity, canEdit: false, description: The thing under the mouse.}
    - order: {type: optional<player-order>, canEdit: false, description: What it will do when it stops walking.}
    - thing: {type: entity, canEdit: false, description: What it is acting on or talking to.}
    - busy: {type: bool, canEdit: false, description: "The story has the controls."}
    - held: {type: bool, canEdit: false, description: A step has asked for them in this tick.}
    - skipping: {type: bool, canEdit: false, description: It is skipping what is being played.}
    - offered: {type: list<offered-option>, canEdit: false, description: What it may say now.}
    - picked: {type: int, canEdit: false, description: The number of the option that has just been picked.}
    - said: {type: map<bool>, canEdit: false, description: "The `once` options that are spent, as TOPIC/TEXT."}
---
message: {name: verb-chosen, members: [verb: verb]}
---
message: {name: item-chosen, members: [item: item]}
---
message: {name: option-chosen, members: [number: int]}
---
message: {name: skip, description: Skips to the next choice or to the end of the cutscene.}
---
system:
  name: Directing
  source: adventure/directing.lua
  families: [main: [player: write]]
