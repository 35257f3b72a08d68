# How characters and creatures look.

component:
  name: Armature
  category: actor
  description: The skeleton that moves an actor.
  members:
    - armature: {type: string, description: "A model and the skeleton in it, as in people/guard:Bones."}
    - animations: {type: string, description: Another skeleton whose animations it borrows.}
---
component:
  name: Skin
  was: [actor::Model]
  category: actor
  description: "The mesh that covers the skeleton: a model and a name in it, as in people/guard:Cloaked."
  type: string
---
component:
  name: ColorSlots
  was: [actor::ColorSlots]
  category: actor
  description: The parts of the skin that can be recoloured.
  type: list<string>
---
component:
  name: Colors
  was: [actor::Colors]
  category: actor
  description: The colour of each of those parts that differs from the model's.
  type: map<color>
---
component:
  name: FeatureSlots
  was: [actor::FeatureSlots]
  category: actor
  description: The parts of the skin that are optional, such as hats and beards.
  type: list<string>
---
component:
  name: Features
  was: [actor::Features]
  category: actor
  description: Which of the optional parts are shown.
  type: map<bool>
