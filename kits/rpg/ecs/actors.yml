# How characters and creatures look.

type:
  name: ActorClips
  description: The clip that an actor plays for each thing that it does.
  members:
    - stand: {type: string, defaultValue: Stand, description: While it stands still.}
    - walk: {type: string, defaultValue: Walk, description: While it walks.}
    - attack: {type: string, defaultValue: Attack, description: As it strikes.}
    - defeated: {type: string, defaultValue: Dead, description: Once it is defeated.}
---
component:
  name: Armature
  category: actor
  onChange: rpg/aspects.lua#armature
  description: The skeleton that moves an actor.
  members:
    - armature: {type: string, description: "A model and the skeleton in it, as in people/guard:Bones."}
    - animations: {type: string, description: Another skeleton whose animations it borrows.}
    - clips: {type: ActorClips, description: What it plays for each thing that it does.}
---
component:
  name: Skin
  was: [actor::Model]
  category: actor
  onChange: rpg/aspects.lua#look
  description: "The mesh that covers the skeleton: a model and a name in it, as in people/guard:Cloaked. The file
    is a .glb unless it says otherwise."
  type: string
---
component:
  name: ColorSlots
  was: [actor::ColorSlots]
  category: actor
  onChange: rpg/aspects.lua#look
  description: The parts of the skin that can be recoloured.
  type: list<string>
---
component:
  name: Colors
  was: [actor::Colors]
  category: actor
  onChange: rpg/aspects.lua#look
  description: The colour of each of those parts that differs from the model's.
  type: map<color>
---
component:
  name: FeatureSlots
  was: [actor::FeatureSlots]
  category: actor
  onChange: rpg/aspects.lua#look
  description: The parts of the skin that are optional, such as hats and beards.
  type: list<string>
---
component:
  name: Features
  was: [actor::Features]
  category: actor
  onChange: rpg/aspects.lua#look
  description: Which of the optional parts are shown.
  type: map<bool>
---
component:
  name: actor::EquippedSlots
  was: [EquippedSlots]
  category: actor
  onChange: rpg/aspects.lua#holder
  description: Where the actor can hold or wear things.
  type: list<string>
---
component:
  name: actor::Equipped
  was: [Equipped]
  category: actor
  onChange: rpg/aspects.lua#holder
  description: Which of the items that it carries is in each of those slots.
  type: map<entity>
