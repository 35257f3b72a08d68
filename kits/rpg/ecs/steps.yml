# Steps for threads. Where `actor` is left out it is the player.

step:
  name: go-to
  description: Walks to an entity, such as a waymark, or to a point, and waits until it can get no nearer.
  source: rpg/steps.lua#go_to
  members:
    - target: entity
    - point: vec3
    - pace: {type: float, defaultValue: 1, range: [0.01, 1]}
---
step:
  name: interact
  description: Walks up to something and uses it, or fights it if it is a foe.
  source: rpg/steps.lua#interact
  members:
    - target: entity
---
step:
  name: tell
  description: Shows words with the entity's name and portrait, and waits. The number of the choice is then vars.answer.
  source: rpg/steps.lua#tell
  members:
    - text: string
    - choices: list<string>
    - actor: entity
---
step:
  name: notice
  description: Shows a line on the HUD.
  source: rpg/steps.lua#notice
  members:
    - text: string
---
step:
  name: give
  description: Gives an actor a new item, or coins. What it cannot carry falls at its feet.
  source: rpg/steps.lua#give
  members:
    - item: blueprint
    - coins: int
    - actor: entity
---
step:
  name: take
  description: Destroys items of a kind that an actor carries.
  source: rpg/steps.lua#take
  members:
    - kind: string
    - count: {type: int, defaultValue: 1, range: [1, null]}
    - actor: entity
---
step:
  name: trade
  description: Opens a shop with what the entity carries, and waits until it is closed.
  source: rpg/steps.lua#trade
  members:
    - actor: entity
---
step:
  name: quest
  description: Brings a quest to a stage, unless it is further already.
  source: rpg/steps.lua#quest
  members:
    - id: QuestId
    - stage: {type: int, defaultValue: 1, range: [0, null]}
---
step:
  name: signal
  description: Holds a signal on, or lets it go.
  source: rpg/steps.lua#signal
  members:
    - name: string
    - held: {type: bool, defaultValue: true}
---
step:
  name: harm
  description: Hurts the entity as a blow would. An amount below zero heals it.
  source: rpg/steps.lua#harm
  members:
    - amount: int
    - damage-type: string
---
step:
  name: travel
  description: Takes the entity and its followers to a place, as a portal does.
  source: rpg/steps.lua#travel
  members:
    - realm: {type: scene-name, description: A scene. The default is this one.}
    - pos: vec3
