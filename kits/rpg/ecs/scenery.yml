# Walls, furniture and whatever else stands still. Rotations are in degrees here, as catalogues write them.

type:
  name: SceneryModel
  description: One model of a piece of scenery.
  members:
    - asset: {type: string, description: "A glTF file and the scene in it, as in models/inn.glb#Table."}
    - offset: {type: vec3, description: From the entity's origin.}
    - scale: {type: float, defaultValue: 1, range: [0, null], description: The same along every axis.}
    - scale_variance: {type: float, range: [0, null], description: How far each copy's scale may stray at random.}
    - x_rotation: {type: float, description: In degrees.}
    - y_rotation: {type: float, description: In degrees.}
    - z_rotation: {type: float, description: In degrees.}
    - x_rotation_variance: {type: float, range: [0, 360], description: How many degrees each copy may stray at random.}
    - y_rotation_variance: {type: float, range: [0, 360], description: How many degrees each copy may stray at random.}
    - z_rotation_variance: {type: float, range: [0, 360], description: How many degrees each copy may stray at random.}
---
component:
  name: SceneryModels
  was: [scenery::Models]
  category: scenery
  onChange: rpg/aspects.lua#look
  description: The models that show a piece of scenery.
  type: list<SceneryModel>
---
type:
  name: ColliderShape
  values:
    - box
    - rbox: {description: A box with rounded edges.}
    - sphere
    - ellipsoid
    - cylinder
    - ramp: {description: A box that slopes up towards `facing`.}
---
type:
  name: ColliderType
  values:
    - solid: {description: Always in the way.}
    - door: {description: In the way until it opens.}
    - ladder: {description: Can be climbed.}
    - hint: {description: Only guides the search for paths.}
    - marker: {description: Only marks a place.}
    - sensor: {description: Notices what enters it.}
---
type:
  name: SceneryCollider
  description: One volume of a piece of scenery.
  members:
    - shape: {type: ColliderShape, description: The solid that it is.}
    - type: {type: ColliderType, description: What it stops.}
    - size: {type: vec3, description: Half its size along each axis. Zero fills the entity's cells.}
    - offset: {type: vec3, description: Of the middle of its base from the entity's origin.}
    - facing: {type: float, description: In quarter turns about the vertical.}
    - margin: {type: float, description: Room that paths leave round it.}
    - origin: {type: vec3, description: The point that it swings about when it is animated.}
    - animation: {type: string, description: The model's animation that it follows.}
    - pickable: {type: bool, description: The pointer can select it.}
    - walkable: {type: bool, description: Actors can stand on top of it.}
---
component:
  name: SceneryColliders
  was: [scenery::Colliders]
  category: scenery
  onChange: rpg/aspects.lua#colliders
  description: The volumes that a piece of scenery takes up.
  type: list<SceneryCollider>
---
component:
  name: SceneryMarks
  was: [scenery::Marks]
  category: scenery
  onChange: rpg/aspects.lua#link
  description: >-
    Where an actor stands to do something, by activity: use, sit, sleep, enter, top or bottom. Each is a list of points,
    or a map of sides to such lists.
  type: map<any>
---
type:
  name: PortalSide
  values: [both, front, back]
---
component:
  name: Portal
  was: [scenery::PortalAperture]
  category: scenery
  description: An opening that leads to another place.
  members:
    - size: {type: vec2, range: [0, null], description: "Its width, along z, and its height."}
    - offset: {type: vec3, description: Of its centre from the entity's origin.}
    - side: {type: PortalSide, description: From where it can be entered. The front is towards +x.}
    - displacement: {type: float, description: How far its threshold is set back from the front.}
---
component:
  name: PortalTarget
  was: [scenery::PortalTarget]
  category: scenery
  description: Where a portal leads. It is usually given on the instance.
  members:
    - realm: {type: string, description: The scene on the other side. The default is this one.}
    - pos: {type: vec3, description: The place in that scene.}
---
component:
  name: WallSize
  was: [scenery::WallSize]
  category: scenery
  onChange: rpg/aspects.lua#wall
  description: How many cells a wall covers along x and z, from its own. It snaps to the grid and to quarter turns.
  members:
    - x: {type: int, defaultValue: 1, range: [1, null], description: Cells along x.}
    - y: {type: int, defaultValue: 1, range: [1, null], description: Cells along z.}
