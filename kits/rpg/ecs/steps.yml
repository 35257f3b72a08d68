# Steps for threads. Where `actor` is left out it is the player.

step:
  name: go-to
  description: Walks to an entity, such as a waymark, or to a point, and waits until it can get no nearer.
  source: rpg/steps.lua#go_to
  members:
    - target: {type: entity, description: The entity to walk to.}
    - point: {type: vec3, description: "Where to walk, if there is no target."}
    - pace: {type: float, defaultValue: 1, range: [0.01, 1], description: The share of its speed at which it walks.}
---
step:
  name: interact
  description: Walks up to something and uses it, or fights it if it is a foe.
  source: rpg/steps.lua#interact
  members:
    - target: {type: entity, description: What to use or fight.}
---
step:
  name: tell
  description: Shows words with the entity's name and portrait, and waits. The number of the choice is then vars.answer.
  source: rpg/steps.lua#tell
  members:
    - text: {type: string, description: The words.}
    - choices: {type: list<string>, description: The answers to choose from.}
    - actor: {type: entity, description: Who is told. The default is the player.}
---
step:
  name: notice
  description: Shows a line on the HUD.
  source: rpg/steps.lua#notice
  members:
    - text: {type: string, description: The words.}
---
step:
  name: give
  description: Gives an actor a new item, or coins. What it cannot carry falls at its feet.
  source: rpg/steps.lua#give
  members:
    - item: {type: blueprint, description: The blueprint of an item.}
    - coins: {type: int, description: How many to give.}
    - actor: {type: entity, description: Who gets it. The default is the player.}
---
step:
  name: take
  description: Destroys items of a kind that an actor carries.
  source: rpg/steps.lua#take
  members:
    - kind: {type: string, description: Of the items.}
    - count: {type: int, defaultValue: 1, range: [1, null], description: How many.}
    - actor: {type: entity, description: Who loses them. The default is the player.}
---
step:
  name: trade
  description: Opens a shop with what the entity carries, and waits until it is closed.
  source: rpg/steps.lua#trade
  members:
    - actor: {type: entity, description: The customer. The default is the player.}
---
step:
  name: quest
  description: Brings a quest to a stage, unless it is further already.
  source: rpg/steps.lua#quest
  members:
    - id: {type: QuestId, description: The quest's id.}
    - stage: {type: int, defaultValue: 1, range: [0, null], description: To bring it to.}
---
step:
  name: signal
  description: Holds a signal on, or lets it go.
  source: rpg/steps.lua#signal
  members:
    - name: {type: string, description: Of the signal.}
    - held: {type: bool, defaultValue: true, description: False lets it go.}
---
step:
  name: harm
  description: Hurts the entity as a blow would. An amount below zero heals it.
  source: rpg/steps.lua#harm
  members:
    - amount: {type: int, description: The damage.}
    - damage-type: {type: string, description: What its resistances know it by.}
---
step:
  name: travel
  description: Takes the entity and its followers to a place, as a portal does.
  source: rpg/steps.lua#travel
  members:
    - realm: {type: scene-name, description: A scene. The default is this one.}
    - pos: {type: vec3, description: Where it comes out.}
