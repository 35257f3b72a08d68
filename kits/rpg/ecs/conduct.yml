# How actors move, fight and make up their minds.

component:
  name: actor::Physics
  category: actor
  description: Gives the actor a body, which stands on its origin, falls, and stops at colliders.
  componentDependencies: [actor::Activity]
  onChange: rpg/aspects.lua#actor_body
  members:
    - radius: {type: float, defaultValue: 0.25, range: [0.01, null], description: Of its body.}
    - height: {type: float, defaultValue: 1.4, range: [0.02, null], description: Of its body.}
    - mass: {type: float, defaultValue: 70, range: [0.001, null], description: What it weighs on a plate or a dynamic body.}
    - speed: {type: float, defaultValue: 3, range: [0, null], description: In units a second.}
---
component:
  name: actor::Skills
  was: [Skills]
  category: actor
  description: "Levels by name. The kit uses lockpicking, barter, and the skill that a weapon names."
  type: map<int>
---
type:
  name: ActorGender
  values: [neutral, female, male]
---
component:
  name: actor::Gender
  was: [Gender]
  category: actor
  description: Picks the words in text such as <he/she/they> that is told to the actor.
  type: ActorGender
---
component:
  name: actor::Ally
  was: [Ally]
  category: actor
  description: The side that the actor is on. Two actors are foes if either lists the other's side.
  members:
    - side: {type: string, description: The name of its own.}
    - enemies: {type: list<string>, description: The sides that it fights.}
---
component:
  name: actor::Portrait
  was: [Portrait]
  category: actor
  description: The picture beside what the actor says.
  members:
    - image: {type: asset, description: The image's file.}
    - region: {type: vec4, description: "A part of the image, as for a sprite."}
---
type:
  name: GoalType
  values:
    - stay: {description: "Goes back to where it began, or to the target."}
    - wander: {description: Strolls within the radius of where it began.}
    - patrol: {description: "Goes from the target, a waymark, to each next one."}
    - follow: {description: "Keeps within the radius of the target, and goes through portals with it."}
    - attack: {description: Fights the nearest foe within the radius.}
    - flee: {description: Runs from the nearest foe within the radius.}
---
type:
  name: Goal
  members:
    - type: {type: GoalType, description: What it does.}
    - target: {type: entity, description: "Whom it follows, or where it patrols or stays."}
    - radius: {type: float, defaultValue: 3, range: [0, null], description: "Within which it notices foes, follows or strolls."}
    - pace: {type: float, defaultValue: 1, range: [0.01, 1], description: The share of its speed at which it goes.}
    - health-below: {type: optional<float>, range: [0, 1], description: It only applies under this share of its health.}
    - signal: {type: string, description: It only applies while this is on.}
---
component:
  name: actor::Goals
  was: [Goals]
  category: actor
  description: What the actor does when it is left to itself. The first that applies counts.
  componentDependencies: [actor::Activity]
  onDetach: rpg/goals.lua#abandon
  type: list<Goal>
---
component:
  name: actor::Health
  category: actor
  description: At zero the actor is defeated, and can be searched.
  members:
    - hp: {type: int, defaultValue: 10, range: [0, null], description: What it has left.}
    - max: {type: int, defaultValue: 10, range: [1, null], description: The most that it can have.}
    - resistances: {type: map<float>, description: The share that it is spared of each type of damage.}
---
component:
  name: actor::Player
  category: actor
  description: The actor that these input actions steer. Those that the game lacks are ignored.
  componentDependencies: [actor::Activity]
  members:
    - move: {type: string, defaultValue: move, description: A stick.}
    - point: {type: string, defaultValue: point, description: "A touch, to go somewhere or to use something."}
    - use: {type: string, defaultValue: use, description: "A button, to use or to strike what is nearest."}
    - bag: {type: string, defaultValue: bag, description: A button.}
---
type:
  name: PathPoint
  members:
    - at: {type: vec3, description: In the world.}
    - link: {type: entity, description: The stairs or the ladder that lead to it.}
---
component:
  name: actor::Activity
  category: actor
  description: What an actor is in the middle of. The kit keeps it.
  componentDependencies: [transform]
  members:
    - path: {type: list<PathPoint>, canEdit: false, description: The points that are still ahead.}
    - pace: {type: float, defaultValue: 1, canEdit: false, description: The share of its speed at which it walks.}
    - steering: {type: vec3, canEdit: false, description: "Where a stick points, which comes before the path."}
    - subject: {type: entity, canEdit: false, description: What it is on its way to use or to fight.}
    - climb: {type: list<vec3>, canEdit: false, description: "Where it is on stairs or a ladder, and the points ahead."}
    - climb-speed: {type: float, canEdit: false, description: On the stairs or the ladder that it is on.}
    - stuck: {type: duration, canEdit: false, description: For how long it has come no further.}
    - has-detoured: {type: bool, canEdit: false, description: It has been stuck on this path once already.}
    - last-place: {type: vec3, canEdit: false, description: Where it was when it last walked.}
    - cooldown: {type: duration, canEdit: false, description: Until its next blow.}
    - rest: {type: duration, canEdit: false, description: Until its goal next moves it.}
    - ordered: {type: duration, canEdit: false, description: Its goals wait while a step keeps this above zero.}
    - goal: {type: int, canEdit: false, description: "The one that it pursues, from 1."}
    - waymark: {type: entity, canEdit: false, description: The next of its patrol.}
    - home: {type: optional<vec3>, canEdit: false, description: Where it began.}
    - wading: {type: bool, canEdit: false, description: It is in water.}
    - was-brought: {type: bool, canEdit: false, description: It is only global because it has followed someone.}
    - in-portal: {type: bool, canEdit: false, description: It stands in a portal.}
---
message:
  name: harmed
  description: Goes to the victim.
  members:
    - amount: {type: int, description: The damage that it took.}
    - by: {type: entity, description: Who struck it.}
---
message:
  name: actor-defeated
  description: Goes to the victim.
  members:
    - by: {type: entity, description: Who struck the last blow.}
