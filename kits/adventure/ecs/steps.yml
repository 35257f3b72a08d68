type:
  name: named-thing
  description: An entity. Unlike an optional one, it is still known to have been named once it has gone.
  members:
    - entity: {type: entity, description: Null once it has gone.}
---
step:
  name: walk
  description: Walks to a point, or to where one stands to use a thing.
  source: adventure/steps.lua#walk
  members:
    - x: {type: float, description: Where to walk.}
    - "y": {type: float, description: Where to walk.}
    - to: {type: optional<named-thing>, description: What x and y are measured from.}
    - wait: {type: bool, defaultValue: true, description: The thread waits until it is there.}
---
step:
  name: face
  description: Turns one way, or towards a thing.
  source: adventure/steps.lua#face
  members:
    - direction: {type: facing, description: The way to turn.}
    - to: {type: entity, description: The thing to turn towards.}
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
    - text: {type: string, description: "The words, or a key of the translations."}
    - time: {type: duration, range: [0, null], description: The default depends on its length.}
---
step:
  name: go
  description: Moves a character to a room. The game follows the player.
  source: adventure/steps.lua#go
  members:
    - room: {type: scene-name, description: The scene's name.}
    - at: {type: optional<vec2>, description: Where it stands there.}
    - facing: {type: optional<facing>, description: The way that it is turned there.}
    - fade: {type: duration, defaultValue: 0.25, range: [0, null], description: "Out, and again in."}
---
step:
  name: give
  description: Puts an item in the inventory.
  source: adventure/steps.lua#give
  members:
    - item: {type: item, description: What to give.}
    - from: {type: optional<named-thing>, description: Whose inventory it leaves. Nothing is given if it is not there.}
---
step:
  name: take
  description: Gives the item, and destroys what the player is acting on.
  source: adventure/steps.lua#take
  members:
    - item: {type: item, description: What to give.}
---
step:
  name: lose
  description: Takes an item out of the inventory, if it is there.
  source: adventure/steps.lua#lose
  members:
    - item: {type: item, description: What to take out.}
---
step:
  name: learn
  description: Makes a fact true.
  source: adventure/steps.lua#learn
  members:
    - fact: {type: fact, description: Its key in `facts`.}
---
step:
  name: forget
  description: Makes a fact false.
  source: adventure/steps.lua#forget
  members:
    - fact: {type: fact, description: Its key in `facts`.}
---
step:
  name: cutscene
  description: Plays one of `cutscenes`, and waits until it is over.
  source: adventure/steps.lua#cutscene
  members:
    - name: {type: cutscene, description: Its key in `cutscenes`.}
---
step:
  name: choose
  description: Holds a conversation from a topic on, and waits until it is over.
  source: adventure/dialogue.lua#choose
  members:
    - topic: {type: topic, description: The first topic.}
    - with: {type: entity, description: Who replies. The default is what the player is acting on.}
---
step:
  name: respond
  description: Does what a click does once the player is there, and waits until it is over.
  source: adventure/responses.lua#respond
  members:
    - verb: {type: verb, description: What to do.}
    - thing: {type: entity, description: To what.}
    - item: {type: item, description: That is used on it.}
    - held: {type: item, description: An item to act on in place of a thing.}
