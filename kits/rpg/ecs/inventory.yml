# Items are entities. One whose parent has inventory::Container is carried, and any other lies in the world.

component:
  name: inventory::Item
  was: [Item]
  category: inventory
  description: Something that can be carried, or a stack of such things.
  componentDependencies: [transform]
  onChange: rpg/aspects.lua#item
  members:
    - kind: {type: string, description: "What stacks, locks and steps know it by. The default is the entity's name."}
    - model: {type: string, description: "How it looks on the ground and in a hand, as in models/props.glb#Key."}
    - icon: {type: asset, description: How it looks in a list.}
    - weight: {type: float, range: [0, null], description: Of each one.}
    - stack: {type: int, defaultValue: 1, range: [1, null], description: The most in one stack.}
    - price: {type: int, range: [0, null], description: Of each one. Merchants do not deal in what has none.}
    - count: {type: int, defaultValue: 1, range: [0, null], description: How many the stack has.}
    - verb: {type: string, description: "Such as Drink. The bag then offers that, which sends it `item-used`."}
---
component:
  name: inventory::Container
  was: [Inventory]
  category: inventory
  description: The entity carries those of its children that are items.
  onChange: rpg/aspects.lua#holder
  members:
    - capacity: {type: optional<float>, range: [0, null], description: The most weight. The default is any.}
    - slots: {type: optional<int>, range: [0, null], description: The most stacks. The default is any.}
    - coins: {type: int, range: [0, null], description: The money that it carries.}
---
component:
  name: inventory::Equippable
  was: [Equippable]
  category: inventory
  description: An item that can be held or worn.
  componentDependencies: [inventory::Item]
  onChange: rpg/aspects.lua#item
  members:
    - slot: {type: string, defaultValue: Hand, description: It shows on the bone of this name.}
    - armor: {type: int, description: Taken from the harm of each blow.}
---
component:
  name: inventory::Weapon
  was: [Weapon]
  category: inventory
  description: What an actor strikes with, while it is equipped. On the actor itself, it is teeth or fists.
  members:
    - damage: {type: int, defaultValue: 1, range: [0, null], description: "Of a blow, before skill and armour."}
    - damage-type: {type: string, defaultValue: blunt, description: What the victim's resistances know it by.}
    - range: {type: float, defaultValue: 1.2, range: [0.01, null], description: How far it reaches.}
    - cooldown: {type: duration, defaultValue: 0.8, range: [0, null], description: The time between two blows.}
    - skill: {type: string, defaultValue: melee, description: Its level is added to the damage.}
---
type:
  name: PageStyle
  values: [letter, book, scroll]
---
component:
  name: inventory::Document
  was: [Document]
  category: inventory
  description: Something to read.
  members:
    - source: {type: asset, description: A text file. A line of three hyphens ends a page.}
    - text: {type: string, description: In place of a file.}
    - style: {type: PageStyle, description: How its pages look.}
---
component:
  name: inventory::QuestItem
  was: [QuestItem]
  category: inventory
  description: A player who gets it reaches a stage of a quest, and can neither sell it nor drop it until that is done.
  componentDependencies: [inventory::Item]
  members:
    - quest: {type: QuestId, description: The quest's id.}
    - stage: {type: int, defaultValue: 1, range: [0, null], description: That it brings the quest to.}
---
type:
  name: Quest
  members:
    - title: {type: string, description: As players see it.}
    - stages: {type: list<string>, description: What there is to do at each. The quest is done past the last.}
    - stage: {type: int, range: [0, null], description: Zero before it begins.}
---
component:
  name: quest::Log
  was: [Quests]
  category: quest
  description: On `game`, the quests by their ids.
  implicit: true
  type: map<Quest>
---
message:
  name: quest-advanced
  description: Goes to all.
  members:
    - quest: {type: QuestId, description: The quest's id.}
    - stage: {type: int, description: That it has reached.}
    - done: {type: bool, description: It is past its last stage.}
---
message:
  name: item-used
  members:
    - actor: {type: entity, description: Who used it.}
---
message:
  name: item-gained
  description: Goes to whoever now carries it.
  members:
    - kind: {type: string, description: Of the item.}
    - count: {type: int, description: How many were gained.}
---
type: {name: QuestId, keysOf: quest::Log}
