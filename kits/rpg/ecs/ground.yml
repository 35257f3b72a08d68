# Floors, and the marks that are left on open terrain.

component:
  name: StdFloorSurface
  was: [floor::StdSurface]
  category: floor
  onChange: rpg/aspects.lua#floor
  attach-to: [Floor]
  description: A floor covered with an image or a plain colour.
  members:
    - texture: {type: string, description: An image that repeats across the floor.}
    - color: {type: color, defaultValue: [1, 1, 1, 1], description: Multiplies the image.}
    - roughness: {type: float, defaultValue: 1, range: [0, 1], description: From a mirror at 0 to matt at 1.}
    - unlit: {type: bool, description: Lights have no effect on it.}
---
component:
  name: NoiseFloorSurface
  was: [floor::NoiseSurface]
  category: floor
  onChange: rpg/aspects.lua#floor
  attach-to: [Floor]
  description: A floor mottled with two finishes.
  members:
    - color: {type: color, defaultValue: [1, 1, 1, 1], description: Of the first finish.}
    - color_alt: {type: color, defaultValue: [1, 1, 1, 1], description: The second colour.}
    - roughness: {type: float, defaultValue: 1, range: [0, 1], description: From a mirror at 0 to matt at 1.}
    - roughness_alt: {type: float, defaultValue: 1, range: [0, 1], description: That of the second colour.}
    - grain: {type: float, defaultValue: 1, range: [0.05, null], description: The size of a fleck.}
---
component:
  name: FloorGeometry
  category: floor
  onChange: rpg/aspects.lua#floor
  attach-to: [Floor]
  description: The shape of a floor's slab.
  members:
    - raise: {type: float, description: How far its top lies above the level of its storey.}
    - sides: {type: bool, defaultValue: true, description: Its edges are drawn.}
    - size: {type: vec2, defaultValue: [1, 1], range: [0.001, 1000], description: "Along x and z, round the origin."}
    - thickness: {type: float, defaultValue: 0.2, range: [0.001, null], description: Of the slab.}
---
component:
  name: FloorNav
  category: floor
  onChange: rpg/aspects.lua#floor
  attach-to: [Floor]
  description: What a floor means to those who look for a path.
  members:
    - blocked: {type: bool, description: Paths go round it.}
    - cost: {type: float, defaultValue: 1, range: [0.001, 1000000], description: "Under 1, paths prefer it."}
---
type:
  name: TerrainCover
  values: [cobbles, path, soil]
---
component:
  name: TerrainEffect
  category: terrain
  onChange: rpg/aspects.lua#floor
  attach-to: [TrFx]
  description: Changes the look and the height of a patch of terrain.
  members:
    - effect: {type: list<TerrainCover>, description: What is laid over the ground.}
    - effect_strength: {type: float, defaultValue: 1, range: [0, 1], description: How fully it hides the ground.}
    - elevation: {type: float, description: Added to the ground's height.}
    - continuous_x: {type: bool, description: It joins the same effect in the next cell along x.}
    - continuous_y: {type: bool, description: It joins the same effect in the next cell along y.}
---
component:
  name: TerrainHole
  category: terrain
  onChange: rpg/aspects.lua#floor
  attach-to: [TrFx]
  description: Cuts the terrain away, as for a cellar's stairs.
