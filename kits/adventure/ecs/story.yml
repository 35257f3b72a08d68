# What a writer writes: verbs, items, facts, responses, topics and cutscenes.

type: {name: verb, keysOf: verbs}
---
type: {name: item, keysOf: items}
---
type: {name: fact, keysOf: facts}
---
type: {name: topic, keysOf: topics}
---
type: {name: cutscene, keysOf: cutscenes}
---
type:
  name: verb-entry
  members:
    - label: {type: string, description: As its button and the sentence show it.}
    - refusal: {type: string, description: What the player says if nothing responds.}
    - joiner: {type: string, description: "Makes it a verb that takes an item: the `on` of `Use key on door`."}
    - remote: {type: bool, description: The player does it without walking there.}
    - order: {type: int, defaultValue: 100, description: Lower ones come first.}
---
component:
  name: verbs
  description: On `game`, what the player can do. The first is what a plain click does.
  type: map<verb-entry>
---
type:
  name: response
  members:
    - verb: {type: verb, description: "Without one, any verb but the first."}
    - item: {type: item, description: That is used on it.}
    - any-item: {type: bool, description: Whatever item is used on it.}
    - has: {type: list<item>, description: The player must hold all of these.}
    - lacks: {type: list<item>, description: The player must hold none of these.}
    - when: {type: list<fact>, description: All of these must be true.}
    - unless: {type: list<fact>, description: None of these may be true.}
    - if: {type: condition, description: Its `entity` is the player.}
    - say: {type: string, description: What the player says first.}
    - do: {type: steps, description: They run on the player.}
---
component:
  name: responses
  description: What happens when the player acts on the entity. The first that fits counts; those of `game` come last.
  type: list<response>
---
type:
  name: item-entry
  members:
    - name: {type: string, description: What players see. The default is its key.}
    - icon: {type: asset, description: Its picture in the inventory.}
    - responses: {type: list<response>, description: What happens when the player acts on it.}
---
component:
  name: items
  description: On `game`, all that an inventory can hold.
  type: map<item-entry>
---
component:
  name: facts
  description: On `game`, what has happened in the story so far.
  type: map<bool>
---
type:
  name: dialogue-option
  members:
    - text: {type: string, description: What the player picks and then says.}
    - reply: {type: string, description: What the other says to that.}
    - do: {type: steps, description: "What happens then, on the player."}
    - next: {type: topic, description: The topic that the conversation turns to.}
    - leave: {type: bool, description: It ends the conversation.}
    - once: {type: bool, description: It is not offered again.}
    - silent: {type: bool, description: The player does not say its text.}
    - has: {type: list<item>, description: The player must hold all of these.}
    - lacks: {type: list<item>, description: The player must hold none of these.}
    - when: {type: list<fact>, description: All of these must be true.}
    - unless: {type: list<fact>, description: None of these may be true.}
    - if: {type: condition, description: Its `entity` is the player.}
---
type:
  name: topic-entry
  members:
    - do: {type: steps, description: What happens each time that the conversation turns to it.}
    - options: {type: list<dialogue-option>, description: What the player may say.}
---
component:
  name: topics
  description: Pieces of conversation, on any entity.
  type: map<topic-entry>
---
component:
  name: cutscenes
  description: Lists of steps that run on the player while the controls are off, on any entity.
  type: map<steps>
