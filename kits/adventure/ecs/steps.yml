type:
  name: named-thing
  description: An entity. Unlike an optional one, it is still known to have been named once it has gone.
  members:
    - entity: entity
---
step:
  name: walk
  description: Walks to a point, or to where one stands to use a thing.
  source: adventure/steps.lua#walk
  members:
    - x: float
    - "y": float
    - to: {type: optional<named-thing>, description: What x and y are measured from.}
    - wait: {type: bool, defaultValue: true}
---
step:
  name: face
  description: Turns one way, or towards a thing.
  source: adventure/steps.lua#face
  members:
    - direction: facing
    - to: entity
---
step:
  name: say
  description: Speaks a line, and waits until it is over.
  source: adventure/steps.lua#say
  members:
    - text: {type: string, description: "The words, or a key of the translations."}
    - time: {type: duration, range: [0, null], description: The default depends on its length.}
---
step:
  name: reply
  description: As `say`, for what the player is acting on or talking to.
  source: adventure/steps.lua#reply
  members:
    - text: string
    - time: {type: duration, range: [0, null]}
---
step:
  name: go
  description: Moves a character to a room. The game follows the player.
  source: adventure/steps.lua#go
  members:
    - room: scene-name
    - at: optional<vec2>
    - facing: optional<facing>
    - fade: {type: duration, defaultValue: 0.25, range: [0, null], description: "Out, and again in."}
---
step:
  name: give
  description: Puts an item in the inventory.
  source: adventure/steps.lua#give
  members:
    - item: item
    - from: {type: optional<named-thing>, description: Whose inventory it leaves. Nothing is given if it is not there.}
---
step:
  name: take
  description: Gives the item, and destroys what the player is acting on.
  source: adventure/steps.lua#take
  members:
    - item: item
---
step:
  name: lose
  description: Takes an item out of the inventory, if it is there.
  source: adventure/steps.lua#lose
  members:
    - item: item
---
step:
  name: learn
  description: Makes a fact true.
  source: adventure/steps.lua#learn
  members:
    - fact: fact
---
step:
  name: forget
  description: Makes a fact false.
  source: adventure/steps.lua#forget
  members:
    - fact: fact
---
step:
  name: cutscene
  description: Plays one of `cutscenes`, and waits until it is over.
  source: adventure/steps.lua#cutscene
  members:
    - name: cutscene
---
step:
  name: choose
  description: Holds a conversation from a topic on, and waits until it is over.
  source: adventure/dialogue.lua#choose
  members:
    - topic: topic
    - with: {type: entity, description: Who replies. The default is what the player is acting on.}
---
step:
  name: respond
  description: Does what a click does once the player is there, and waits until it is over.
  source: adventure/responses.lua#respond
  members:
    - verb: verb
    - thing: entity
    - item: {type: item, description: That is used on it.}
    - held: {type: item, description: An item to act on in place of a thing.}
