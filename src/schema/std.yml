# The built-in declarations. A game or a kit may hide any of them; each stays reachable as std.NAME.
# Members are only ever added at the end, since a list gives them in order.

component:
  name: transform
  description: Where the entity is, relative to its parent.
  members:
    - position: {type: vec3, description: In world units; y is up.}
    - rotation: {type: vec3<angle>, description: "Counter-clockwise about x, then y, then z."}
    - scale: {type: vec3, defaultValue: [1, 1, 1], description: Multiplies its size along each axis. A negative one mirrors it.}
---
component:
  name: name
  description: The name that players see. Where it is absent, it reads as the node's name.
  type: string
---
component:
  name: time-aware
  description: How fast time passes for the entity and its children.
  implicit: true
  members:
    - time-scale: {type: float, defaultValue: 1, range: [0, null], description: Multiplies with the parent's.}
    - independent: {type: bool, description: Ignore the parents' time scales.}
---
component:
  name: fast-forward
  description: On `game`, how much longer it runs flat out, unseen and unheard. Each tick counts it down.
  implicit: true
  type: duration
  range: [0, 600]
---
component:
  name: global
  description: The entity belongs to the game rather than to its scene, and moves into each new scene.
---
component:
  name: persisted
  description: The only components of this entity that a save holds.
  type: list<string>
---
component:
  name: derived
  description: The components of this entity that an `onChange` hook works out. Saves leave them out, and this too.
  type: list<string>
---
component:
  name: transient
  description: Saves leave out the entity and what it owns.
---
type:
  name: image-filter
  description: How an image is drawn at another size than its own.
  values: [auto, smooth, nearest]
---
type:
  name: blend-mode
  description: How colours are laid over what is behind them.
  values: [normal, add, multiply, erase]
---
type:
  name: repeat-axes
  description: The directions in which a sprite repeats.
  values: [none, x, y, both]
---
component:
  name: sprite
  description: An image, or a rectangle of colour, drawn where the entity is.
  componentDependencies: [transform]
  members:
    - image: {type: asset, description: "Without one, the sprite is a plain rectangle."}
    - color: {type: color, defaultValue: [1, 1, 1, 1], description: Multiplies the image.}
    - size: {type: vec2, range: [0, null], description: In world units. Zero takes the size from the image.}
    - region:
        type: vec4
        range: [0, null]
        description: "The part of the image to draw, in pixels from its top left: x, y, width, height. Zero is all of it."
    - pivot: {type: vec2, defaultValue: [0.5, 0.5], description: "The point that lies at the entity, from [0, 0] at the bottom left to [1, 1]."}
    - layer: {type: int, description: Higher layers are drawn over lower ones.}
    - flip-x: {type: bool, description: Mirrors it about its pivot. Its children stay as they are.}
    - flip-y: {type: bool, description: Turns it upside down about its pivot.}
    - filter: {type: image-filter, description: How the image is enlarged. The default is the camera's.}
    - blend: {type: blend-mode, description: How it is laid over what is behind.}
    - repeat: {type: repeat-axes, description: The directions in which it repeats without end.}
    - cell: {type: vec2, range: [0, null], description: Cuts the region into frames of this many pixels.}
    - frame: {type: int, range: [0, null], description: "Which cell or frame of the sheet is shown, from 0."}
    - sheet: {type: asset, description: "Aseprite's JSON, which gives the image, the frames and the clips."}
---
type:
  name: projection
  description: How a camera sees depth.
  values: [flat, perspective, orthographic]
---
component:
  name: camera
  description: The view from which the world is drawn.
  componentDependencies: [transform]
  members:
    - height: {type: float, defaultValue: 10, range: [0.0001, null], description: How many world units the window's height shows.}
    - background: {type: color, defaultValue: "#14161f", description: What shows where nothing is drawn.}
    - priority: {type: int, description: "Of several cameras, the one with the highest is used."}
    - width: {type: float, range: [0, null], description: "If given, just this many units show from side to side, between black bars."}
    - pixels-per-unit: {type: float, defaultValue: 100, range: [0.0001, null], description: How large an image is where nothing else says.}
    - filter: {type: image-filter, description: "The default is smooth, or nearest if it is pixel-perfect."}
    - pixel-perfect: {type: bool, description: Each pixel of an image takes a whole number of the window's.}
    - bounds: {type: vec4, description: "The view stays within these: left, bottom, right, top."}
    - projection: {type: projection, description: "A flat view is ordered by layers. The others look along -z, and have depth."}
    - field-of-view: {type: angle, defaultValue: 50deg, range: [0.0001, 0.49], description: "In perspective, from the bottom of the window to the top."}
    - near: {type: float, defaultValue: 0.1, range: [0.0001, null], description: Nothing nearer is drawn.}
    - far: {type: float, defaultValue: 1000, range: [0.001, null], description: Nothing further is drawn.}
---
component:
  name: follow
  description: Moves the entity, such as a camera, after another.
  componentDependencies: [transform]
  members:
    - target: {type: entity, description: "While it is null, nothing moves."}
    - offset: {type: vec3, description: From the target to the point that is followed.}
    - smoothing: {type: duration, range: [0, null], description: The time in which it closes about two thirds of the gap.}
    - dead-zone: {type: vec3, range: [0, null], description: The size of a box in which the target moves freely.}
    - started: {type: bool, description: "While this is false, it jumps straight to the target."}
---
component:
  name: look-at
  description: Turns the entity, such as a camera or a light, so that its -z axis points at something.
  componentDependencies: [transform]
  members:
    - target: {type: entity, description: The entity to face.}
    - point: {type: vec3, description: "From the target, or in the world if there is none."}
---
component:
  name: mouse-capture
  description: While any entity has it, the pointer is hidden and held, and the mouse reports `mouse.move-x` and `mouse.move-y`.
---
component:
  name: billboard
  description: "In 3D, the entity's sprite, text and drawing turn to face the camera."
  members:
    - upright: {type: bool, description: "They turn about the world's y axis only, as a tree or a person would."}
---
component:
  name: visible
  description: Whether the entity and all below it are drawn.
  implicit: true
  type: bool
  defaultValue: true
---
component:
  name: tint
  description: Multiplies the colours of the entity and all below it.
  implicit: true
  type: color
  defaultValue: [1, 1, 1, 1]
---
component:
  name: y-sort
  description: Within a layer, children that are lower in the world cover those that are higher.
---
component:
  name: parallax
  description: The entity and all below it seem nearer or further, by scrolling at another rate.
  members:
    - factor: {type: vec2, defaultValue: [0.5, 0.5], description: "1 scrolls with the world, and 0 stays with the camera."}
---
type:
  name: animation-clip
  description: A run of a sprite's frames.
  members:
    - frames: {type: list<int>, range: [0, null], description: The frames in order.}
    - fps: {type: float, range: [0, null], description: "Frames a second. The default is the sheet's own timing, or 10."}
    - once: {type: bool, description: It stops at its last frame.}
    - next: {type: string, description: The clip that follows it.}
    - from: {type: int, range: [0, 65535], description: "With `to`, a run of frames in place of `frames`."}
    - to: {type: int, range: [0, 65535], description: The last frame of that run.}
---
component:
  name: animation
  description: Steps the entity's sprite through its frames.
  componentDependencies: [sprite]
  members:
    - clip: {type: string, description: "The clip to play, or a tag of the sheet. The default is the first."}
    - clips: {type: map<animation-clip>, description: "The clips that it can play, by name."}
    - speed: {type: float, defaultValue: 1, range: [0, null], description: Multiplies the rate. Zero holds the frame.}
    - playing: {type: string, canEdit: false, description: The clip that the fields below are about.}
    - step: {type: int, canEdit: false, description: How many of its frames have gone by in this round.}
    - time: {type: float, canEdit: false, description: Seconds into that frame.}
    - finished: {type: bool, canEdit: false, description: A clip that plays once has ended.}
---
type:
  name: particle
  description: One living particle.
  members:
    - position: {type: vec3, description: "In the world, or in the entity's space if they are `local`."}
    - velocity: {type: vec3, description: In units a second.}
    - angle: {type: angle, description: How far it has turned.}
    - spin: {type: angle, description: In turns a second.}
    - age: {type: float, description: The seconds that it has lived.}
    - lifetime: {type: float, description: The age at which it vanishes.}
---
component:
  name: particles
  description: Throws out small images that fly, fade and vanish.
  componentDependencies: [transform]
  members:
    - rate: {type: float, range: [0, null], description: How many are made each second.}
    - burst: {type: int, range: [0, null], description: How many are made at once in the next tick; it then returns to 0.}
    - lifetime: {type: duration, defaultValue: 1, range: [0, null], description: How long each lasts.}
    - speed: {type: float, defaultValue: 1, description: "At which each starts, in units a second."}
    - variation: {type: float, range: [0, 1], description: "Lifetime, speed and spin are each less by up to this share."}
    - direction: {type: angle, defaultValue: 0.25, description: Counter-clockwise from the entity's x axis.}
    - spread: {type: angle, defaultValue: 1, description: The whole width of the fan.}
    - area: {type: vec3, range: [0, null], description: The box round the entity in which they start.}
    - gravity: {type: vec3, description: Their acceleration.}
    - drag: {type: float, range: [0, null], description: "How fast they slow down: 1 loses about two thirds of the speed in a second."}
    - spin: {type: angle, description: In turns a second.}
    - size: {type: float, defaultValue: 0.1, range: [0, null], description: Their width in world units.}
    - end-scale: {type: float, defaultValue: 1, range: [0, null], description: Multiplies the size by the end of their life.}
    - colors: {type: list<color>, description: Spread evenly over their life. The default is white.}
    - image: {type: asset, description: Without one they are squares.}
    - region: {type: vec4, range: [0, null], description: As for a sprite.}
    - layer: {type: int, description: As a sprite's.}
    - blend: {type: blend-mode, description: As a sprite's.}
    - local: {type: bool, description: They move with the entity after they are made.}
    - limit: {type: int, defaultValue: 1000, range: [0, 1000000], description: The most that live at a time.}
    - live: {type: list<particle>, canEdit: false, description: Those that are alive now.}
    - owed: {type: float, canEdit: false, description: The part of a particle that the rate has made so far.}
    - seed: {type: uint32, description: "Of its own random numbers. Zero takes one from the entity's id."}
    - cone: {type: bool, description: "They fly out in depth too, all round the middle of the fan."}
    - offset: {type: vec3, description: "From the entity's origin to the middle of the area."}
---
type:
  name: figure
  description: One line, shape or image of a drawing.
  members:
    - line: {type: list<vec2>, description: Points to join.}
    - polygon: {type: list<vec2>, description: Its corners in order.}
    - rectangle: {type: vec2, range: [0, null], description: Its width and height.}
    - circle: {type: float, range: [0, null], description: Its radius.}
    - image: {type: asset, description: "Drawn at its own size, or else to fill `rectangle`."}
    - region: {type: vec4, range: [0, null], description: As for a sprite.}
    - at: {type: vec2, description: "Its middle, or what its points are measured from."}
    - color: {type: color, defaultValue: [1, 1, 1, 1], description: Of the line or the fill. It multiplies an image.}
    - width: {type: float, range: [0, null], description: Of a line or an outline. Zero is one pixel.}
    - outline: {type: bool, description: It is not filled.}
    - blend: {type: blend-mode, description: As a sprite's.}
---
component:
  name: drawing
  description: Lines and shapes, in the entity's own space or on its canvas.
  componentDependencies: [transform]
  members:
    - figures: {type: list<figure>, description: Later ones cover earlier ones.}
    - layer: {type: int, description: As a sprite's.}
---
component:
  name: canvas
  description: The sprite shows an image of its own, on which the entity's drawing is made, in pixels from the top left.
  componentDependencies: [sprite]
  members:
    - width: {type: int, defaultValue: 64, range: [1, 8192], description: In pixels.}
    - height: {type: int, defaultValue: 64, range: [1, 8192], description: In pixels.}
---
component:
  name: shader
  description: Colours the entity's sprite, particles, drawing, model or render group with GLSL.
  members:
    - source: {type: asset, description: "A file with `vec4 shade(vec2 uv)`."}
    - uniforms: {type: map<any>, description: Values by name.}
    - properties: {type: map<string>, description: Uniforms that take their values from the entity's properties.}
    - time: {type: double, description: Seconds of the entity's own time.}
---
component:
  name: render-group
  description: The entity and all below it are drawn into a picture of their own, which is then laid over the view.
  members:
    - height: {type: int, range: [0, 8192], description: Of that picture in pixels. Zero is the window's.}
    - layer: {type: int, description: "Of the picture, as a sprite's."}
    - filter: {type: image-filter, description: How the picture is enlarged. The default is nearest.}
    - blend: {type: blend-mode, description: "Of the picture, as a sprite's."}
---
component:
  name: motion
  description: Moves and turns the entity at a steady rate, with no collisions.
  componentDependencies: [transform]
  members:
    - velocity: {type: vec3, description: In the parent's units a second.}
    - spin: {type: vec3<angle>, description: In turns a second.}
---
component:
  name: tilemap
  description: Describes a map from Tiled. Importing the map's file gives it, and the map's layers and objects.
  componentDependencies: [transform]
  members:
    - source: {type: asset, description: The map's file.}
    - size: {type: vec2, description: In world units. The map reaches right and down from its entity.}
    - cell: {type: vec2, description: The size of one cell.}
    - time: {type: double, description: How far its animated tiles have got.}
---
type:
  name: tile-collision
  description: Which of a layer's tiles collide, and how.
  values: [shapes, solid, one-way, none]
---
type:
  name: tile-change
  description: A cell that differs from the map's file.
  members:
    - x: {type: int, range: [-16777216, 16777216], description: Counted from the left.}
    - y: {type: int, range: [-16777216, 16777216], description: Counted down from the top.}
    - tileset: {type: string, description: "Without one, the cell is empty."}
    - id: {type: int, range: [0, null], description: Within the tileset.}
    - flip-x: {type: bool, description: Mirrors the tile from left to right.}
    - flip-y: {type: bool, description: Turns it upside down.}
    - flip-diagonal: {type: bool, description: Swaps its axes.}
---
component:
  name: tile-layer
  description: Draws one layer of a map, and gives the entity's body the shape of its tiles.
  componentDependencies: [transform]
  members:
    - source: {type: asset, description: The map.}
    - name: {type: string, description: The layer's name in it.}
    - layer: {type: int, description: As a sprite's.}
    - collision: {type: tile-collision, description: What tiles with no shapes of their own are.}
    - changes: {type: list<tile-change>, description: The cells that differ from the file.}
---
component:
  name: map-tile
  description: Draws one of a map's tiles round the entity.
  componentDependencies: [transform]
  members:
    - source: {type: asset, description: The map.}
    - tile: {type: uint32, description: Its global id in the map's file.}
    - size: {type: vec2, defaultValue: [1, 1], description: In world units.}
    - layer: {type: int, description: As a sprite's.}
---
type:
  name: audio-fade
  description: Moves a volume steadily.
  members:
    - to: {type: float, range: [0, null], description: The volume that it ends at.}
    - time: {type: duration, range: [0, null], description: How long it has left. Zero is no fade.}
    - stop: {type: bool, description: "At its end the sound finishes, or the bus is muted."}
---
component:
  name: audio-playback
  description: Plays a sound.
  members:
    - clip: {type: asset, description: A WAV or Ogg file.}
    - volume: {type: float, defaultValue: 1, range: [0, null], description: Multiplies the samples.}
    - pitch: {type: float, defaultValue: 1, range: [0.01, 16], description: "2 is an octave higher, and twice as fast."}
    - loop: {type: bool, description: It repeats until it is stopped.}
    - bus: {type: string, defaultValue: effects, description: The bus whose volume multiplies its own.}
    - playing: {type: bool, defaultValue: true, description: False pauses it. It becomes false when the sound finishes.}
    - time: {type: double, range: [0, null], description: "Where it is in the clip, in seconds."}
    - loop-start: {type: duration, range: [0, null], description: Where each round after the first begins.}
    - fade: {type: audio-fade, description: The change of volume that is under way.}
    - emitter: {type: entity, description: Where it is heard from. The default is its own `audio-emitter` if it has one.}
    - notify: {type: entity, description: Gets `sound-finished` in place of this entity.}
    - destroy: {type: bool, description: The entity is destroyed when the sound finishes.}
---
component:
  name: audio-emitter
  description: Gives sounds a place in the world.
  componentDependencies: [transform]
  members:
    - range: {type: float, defaultValue: 20, range: [0.0001, null], description: The distance at which they can no longer be heard.}
    - near: {type: float, defaultValue: 2, range: [0, null], description: The distance within which they are at full volume.}
    - pan: {type: float, defaultValue: 1, range: [0, null], description: How strongly they move to the left and the right.}
---
component:
  name: audio-listener
  description: Where emitters are heard from, in place of the camera.
  componentDependencies: [transform]
  members:
    - priority: {type: int, description: "Of several listeners, the one with the highest is used."}
---
type:
  name: audio-bus
  description: A group of sounds.
  members:
    - volume: {type: float, defaultValue: 1, range: [0, null], description: Multiplies that of each sound on it.}
    - muted: {type: bool, description: "It is silent, and keeps its volume."}
    - fade: {type: audio-fade, description: The change of volume that is under way.}
---
component:
  name: audio-buses
  description: On `game`, the volume of each group of sounds. That of `master` multiplies all.
  implicit: true
  type: map<audio-bus>
---
message:
  name: sound-finished
  description: A sound has come to its end, or has been stopped.
  members:
    - clip: {type: string, description: The file that was playing.}
---
step:
  name: sound
  description: Plays a sound once.
  members:
    - clip: {type: asset, description: A WAV or Ogg file.}
    - volume: {type: float, defaultValue: 1, range: [0, null], description: Multiplies the samples.}
    - pitch: {type: float, defaultValue: 1, range: [0.01, 16], description: "2 is an octave higher, and twice as fast."}
    - loop: {type: bool, description: "It goes on until it is stopped, or the entity is destroyed."}
    - bus: {type: string, defaultValue: effects, description: The bus whose volume multiplies its own.}
    - fade: {type: duration, range: [0, null], description: How long it takes to fade in.}
    - at: {type: optional<vec3>, description: The place in the world that it is heard from.}
    - wait: {type: bool, description: The thread waits until it has finished.}
---
step:
  name: music
  description: Changes the music, unless this is playing already. With no clip, it stops the music.
  members:
    - clip: {type: asset, description: A WAV or Ogg file.}
    - volume: {type: float, defaultValue: 1, range: [0, null], description: Multiplies the samples.}
    - fade: {type: duration, range: [0, null], description: How long the old music and the new take to cross.}
    - loop: {type: bool, defaultValue: true, description: It repeats until other music takes its place.}
    - loop-start: {type: duration, range: [0, null], description: Where each round after the first begins.}
    - independent: {type: bool, description: It plays on through a pause or slow motion.}
---
type:
  name: box-shape
  description: A rectangle, or with `d` a box.
  members:
    - w: {type: float, range: [0.000001, null], description: Width.}
    - h: {type: float, range: [0.000001, null], description: Height.}
    - d: {type: optional<float>, range: [0.000001, null], description: "Depth, which makes it a box in 3D."}
---
type:
  name: circle-shape
  description: A circle or a sphere.
  members:
    - r: {type: float, range: [0.000001, null], description: Radius.}
---
type:
  name: polygon
  description: An outline that may be concave, but may not cross itself.
  resource: true
  members:
    - vertices: {type: list<vec2>, description: "At least three points, in order."}
    - ref: {type: string, description: The id of a polygon in the scene's resources.}
---
type:
  name: capsule-shape
  description: An upright capsule.
  members:
    - r: {type: float, range: [0.000001, null], description: Radius.}
    - h: {type: float, range: [0.000001, null], description: "Height, with both round ends."}
---
type:
  name: cylinder-shape
  description: An upright cylinder.
  members:
    - r: {type: float, range: [0.000001, null], description: Radius.}
    - h: {type: float, range: [0.000001, null], description: "Height, along y."}
---
type:
  name: ramp-shape
  description: The lower half of a box.
  members:
    - w: {type: float, range: [0.000001, null], description: "Along x, the way that it rises."}
    - h: {type: float, range: [0.000001, null], description: Height.}
    - d: {type: float, range: [0.000001, null], description: Depth.}
---
type:
  name: shape
  description: An outline or a solid round the entity's origin.
  oneOf:
    - box: {type: box-shape, was: [box2d], description: "A rectangle, or a box in 3D."}
    - circle: {type: circle-shape, description: In 2D.}
    - triangle: {type: list<vec2>, description: Three points.}
    - polygon: {type: polygon, description: In 2D. A list of points alone will do.}
    - capsule: {type: capsule-shape, description: In 2D or 3D.}
    - sphere: {type: circle-shape, description: In 3D.}
    - cylinder: {type: cylinder-shape, description: In 3D.}
    - ramp: {type: ramp-shape, description: Half of a box; it rises towards +x.}
    - mesh: {type: mesh, description: "An empty one is the entity's own model."}
---
type:
  name: body-part
  description: One more shape of a body, a region or an obstacle.
  members:
    - shape: {type: shape, description: Its outline or solid.}
    - offset: {type: vec3, description: From the entity's origin.}
    - rotation: {type: vec3<angle>, description: About its own middle.}
    - scale: {type: vec3, defaultValue: [1, 1, 1], description: Multiplies its size along each axis.}
---
type:
  name: body-rest
  description: What decides whether a body sleeps.
  members:
    - time: {type: duration, description: For which it has lain still.}
    - surroundings: {type: uint32, description: A digest of it and of what is near it. It sleeps until that changes.}
---
type:
  name: body-kind
  description: The three kinds of body.
  values: [dynamic-body: {was: [dynamic, rigid-body]}, kinematic-body: {was: [kinematic]}, static-body: {was: [static]}]
---
type:
  name: body-contact
  description: A place where two bodies touch.
  members:
    - entity: {type: entity, description: The other body.}
    - point: {type: vec3, description: In the world.}
    - normal: {type: vec3, description: Out of the other body.}
    - impulse: {type: vec3, description: "With which the solver ended: along the normal, then along the surface."}
    - feature: {type: uint32, description: Tells the contacts of two bodies apart.}
---
type:
  name: body-pose
  description: Where a body is.
  members:
    - position: {type: vec3, description: In the world.}
    - rotation: {type: vec3<angle>, description: In the world.}
---
component:
  name: gravity
  description: The acceleration of the bodies at or below this entity, which is usually `game` or a scene.
  type: vec3
  defaultValue: [0, -9.81, 0]
---
component:
  name: trigger-region
  description: Sends an event when a body enters or leaves its shape.
  componentDependencies: [transform]
  members:
    - shape: {type: shape, description: The space that it watches.}
    - enter-event: {type: event, description: "In place of `region-entered`. With `to: other` it goes to the body."}
    - exit-event: {type: event, description: In place of `region-exited`.}
    - triggers: {type: list<body-kind>, description: The kinds of body that count. Empty is those that move.}
    - offset: {type: vec3, description: Of the shape from the entity's origin.}
    - mask: {type: list<string>, description: "The layers that count. Empty is all, and `-name` leaves one out."}
    - inside: {type: list<entity>, canEdit: false, canClone: false, description: The bodies that are in it.}
    - parts: {type: list<body-part>, description: "More shapes, each with a place of its own."}
---
component:
  name: static-body
  description: A body that others collide with, and that never moves.
  componentDependencies: [transform]
  members:
    - shape: {type: shape, description: What others collide with.}
    - offset: {type: vec3, description: Of the shape from the entity's origin.}
    - friction: {type: float, defaultValue: 0.6, range: [0, null], description: Two bodies use the root of their product.}
    - bounce: {type: float, range: [0, null], description: The share of its speed that a collision gives back. Two bodies use the higher.}
    - layers: {type: list<string>, description: "The layers that it is in. Empty is the layer `default`."}
    - mask: {type: list<string>, description: "The layers that it collides with. Empty is all, and `-name` leaves one out."}
    - one-way: {type: bool, description: It only holds what comes from above.}
    - parts: {type: list<body-part>, description: "More shapes, each with a place of its own."}
---
component:
  name: dynamic-body
  was: [rigid-body]
  description: A body that physics moves.
  componentDependencies: [transform]
  members:
    - mass: {type: float, defaultValue: 1, range: [0.000001, null], description: "The heavier it is, the less a push moves it."}
    - shape: {type: shape, description: What it collides with others by.}
    - offset: {type: vec3, description: Of the shape from the entity's origin.}
    - friction: {type: float, defaultValue: 0.6, range: [0, null], description: Two bodies use the root of their product.}
    - bounce: {type: float, range: [0, null], description: The share of its speed that a collision gives back. Two bodies use the higher.}
    - layers: {type: list<string>, description: "The layers that it is in. Empty is the layer `default`."}
    - mask: {type: list<string>, description: "The layers that it collides with. Empty is all, and `-name` leaves one out."}
    - velocity: {type: vec3, description: In world units a second.}
    - spin: {type: vec3<angle>, description: "In turns a second; in 2D, about z."}
    - contacts: {type: list<body-contact>, canEdit: false, canClone: false, description: Where it touches other bodies.}
    - gravity-scale: {type: float, defaultValue: 1, description: Multiplies gravity.}
    - damping: {type: float, range: [0, null], description: "How fast it loses velocity, a second."}
    - spin-damping: {type: float, range: [0, null], description: "How fast it loses spin, a second."}
    - fixed-rotation: {type: bool, description: Nothing turns it.}
    - parts: {type: list<body-part>, description: "More shapes, each with a place of its own."}
    - rest: {type: body-rest, canEdit: false, canClone: false, description: "How long it has lain still, and among what."}
---
component:
  name: kinematic-body
  description: A body that collides, and that the game moves.
  componentDependencies: [transform]
  members:
    - mass: {type: float, defaultValue: 1, range: [0.000001, null], description: What a character weighs on a dynamic body.}
    - shape: {type: shape, description: What it collides with others by.}
    - offset: {type: vec3, description: Of the shape from the entity's origin.}
    - friction: {type: float, defaultValue: 0.6, range: [0, null], description: Two bodies use the root of their product.}
    - bounce: {type: float, range: [0, null], description: The share of its speed that a collision gives back. Two bodies use the higher.}
    - layers: {type: list<string>, description: "The layers that it is in. Empty is the layer `default`."}
    - mask: {type: list<string>, description: "The layers that it collides with. Empty is all, and `-name` leaves one out."}
    - velocity: {type: vec3, description: In world units a second.}
    - spin: {type: vec3<angle>, description: "In turns a second; in 2D, about z."}
    - contacts: {type: list<body-contact>, canEdit: false, canClone: false, description: Where it touches other bodies.}
    - one-way: {type: bool, description: It only holds what comes from above.}
    - last-pose: {type: optional<body-pose>, canEdit: false, canClone: false, description: Where in the world the last tick left it.}
    - parts: {type: list<body-part>, description: "More shapes, each with a place of its own."}
---
type:
  name: character-memory
  description: What a character carries from one tick to the next.
  members:
    - jump-held: {type: bool, description: "`jump` was true in the last tick."}
    - rising: {type: bool, description: From a jump that letting go would cut short.}
    - coyote-left: {type: duration, description: Of `coyote-time`.}
    - buffer-left: {type: duration, description: Of `jump-buffer`.}
    - drop-left: {type: duration, description: For which it still falls through one-way bodies.}
---
component:
  name: character
  description: Walks and jumps the entity's kinematic body, which then stops at other bodies and slides along them.
  componentDependencies: [kinematic-body]
  members:
    - move: {type: vec3, description: "Where it wants to go, up to a length of 1. With gravity, only what is level counts."}
    - jump: {type: bool, description: Whether the jump button is held.}
    - drop: {type: bool, description: It falls through one-way bodies.}
    - speed: {type: float, defaultValue: 7, range: [0, null], description: "Its top speed, in units a second."}
    - acceleration: {type: float, defaultValue: 70, range: [0, null], description: Towards the speed that it wants. Zero leaves the velocity alone.}
    - air-control: {type: float, defaultValue: 0.6, range: [0, null], description: Multiplies the acceleration in the air.}
    - jump-height: {type: float, defaultValue: 2.5, range: [0, null], description: With the button held all the way up.}
    - jump-cut: {type: float, defaultValue: 0.45, range: [0, 1], description: Multiplies its upward speed when the button is let go.}
    - gravity-scale: {type: float, defaultValue: 3.5, description: Zero suits a view from above.}
    - fall-scale: {type: float, defaultValue: 1.4, range: [0, null], description: Multiplies gravity again on the way down.}
    - max-fall-speed: {type: float, defaultValue: 22, range: [0, null], description: In units a second.}
    - max-slope: {type: angle, defaultValue: 50deg, range: [0, 0.24], description: The steepest ground.}
    - step-height: {type: float, defaultValue: 0.25, range: [0, null], description: The highest ledge that it walks up or down.}
    - coyote-time: {type: duration, defaultValue: 0.1, range: [0, null], description: How long after leaving the ground it can still jump.}
    - jump-buffer: {type: duration, defaultValue: 0.1, range: [0, null], description: How long before landing a jump can be pressed.}
    - push-force: {type: float, defaultValue: 60, range: [0, null], description: With which it pushes dynamic bodies.}
    - on-ground: {type: bool, canEdit: false, description: It is standing on something.}
    - on-wall: {type: bool, canEdit: false, description: It moved against a wall in the last tick.}
    - on-ceiling: {type: bool, canEdit: false, description: It hit a ceiling in the last tick.}
    - just-jumped: {type: bool, canEdit: false, description: It jumped in the last tick.}
    - just-landed: {type: bool, canEdit: false, description: It landed in the last tick.}
    - ground: {type: entity, canEdit: false, description: What it stands on.}
    - ground-normal: {type: vec3, canEdit: false, description: Out of what it stands on.}
    - wall-normal: {type: vec3, canEdit: false, description: Out of the wall that it moved against.}
    - memory: {type: character-memory, canEdit: false, description: What it carries from one tick to the next.}
---
type:
  name: joint-type
  description: What a joint holds together.
  values: [hinge, weld, slider, rod, rope, spring, ball]
---
type:
  name: joint
  description: A tie between the entity's body and another, or the world.
  members:
    - type: {type: joint-type, description: What it holds together.}
    - to: {type: entity, description: The other end. Null is the world.}
    - anchor: {type: vec3, description: In this entity's space.}
    - to-anchor: {type: optional<vec3>, description: "In the other's space. The default is where `anchor` is, or for a rod, rope or spring the other's origin."}
    - length: {type: optional<float>, range: [0, null], description: "Of a rod, rope or spring. The default is how far apart the anchors begin."}
    - stiffness: {type: float, defaultValue: 50, range: [0, null], description: Of a spring.}
    - damping: {type: float, defaultValue: 1, range: [0, null], description: Of a spring.}
    - limits: {type: optional<vec2<angle>>, description: The least and most that a hinge turns from where it began.}
    - motor-speed: {type: angle, description: "Of a hinge, a second."}
    - motor-torque: {type: float, range: [0, null], description: The most that a hinge's motor gives. Zero is no motor.}
    - axis: {type: vec3, defaultValue: [1, 0, 0], description: "Of a slider, or of a hinge in 3D, in the other's space."}
    - break-force: {type: float, range: [0, null], description: Past which it breaks. Zero is never.}
    - collide: {type: bool, description: The two bodies still collide.}
    - broken: {type: bool, description: "It has broken, and holds nothing."}
    - rest-angle: {type: optional<angle>, canEdit: false, description: Between the two when it began.}
    - impulse: {type: vec4, canEdit: false, description: With which the solver ended.}
    - tied: {type: bool, canEdit: false, description: "It began with another entity, and so holds nothing once that is gone."}
    - rest-rotation: {type: optional<vec3<angle>>, canEdit: false, description: "In 3D, between the two when it began."}
---
component:
  name: joints
  description: What ties the entity's body to others, by name.
  type: map<joint>
---
component:
  name: spawner
  description: Makes an entity at its own place whenever it gets an event.
  members:
    - event: {type: string, description: The type of event that sets it off.}
    - template: {type: blueprint, description: "A template node of the same file, or a blueprint."}
---
type:
  name: behavior
  description: A script, and the events that call it.
  members:
    - source: {type: asset, description: A Lua file.}
    - on: {type: map<string>, description: The function that each event calls.}
---
component:
  name: behaviors
  description: The entity's scripts, by name.
  type: map<behavior>
---
type:
  name: primitive
  description: How a mesh's vertices are joined.
  values: [triangle, triangle-strip, triangle-fan, line, line-strip, point]
---
type:
  name: vertex
  description: A corner of a mesh.
  members:
    - position: {type: vec3, description: In the mesh's own space.}
    - normal: {type: vec3, description: Zero takes it from the triangles at this vertex.}
    - uv: {type: vec2, description: From the image's top left.}
    - color: {type: color, defaultValue: [1, 1, 1, 1], description: Multiplies the material's.}
---
type:
  name: block-size
  description: The size of a box or a ramp.
  members:
    - w: {type: float, defaultValue: 1, range: [0, null], description: Along x.}
    - h: {type: float, defaultValue: 1, range: [0, null], description: Along y.}
    - d: {type: float, defaultValue: 1, range: [0, null], description: Along z.}
---
type:
  name: plane-size
  description: The size of a level rectangle.
  members:
    - w: {type: float, defaultValue: 1, range: [0, null], description: Along x.}
    - d: {type: float, defaultValue: 1, range: [0, null], description: Along z.}
---
type:
  name: sphere-size
  description: The size of a sphere.
  members:
    - r: {type: float, defaultValue: 0.5, range: [0, null], description: Radius.}
---
type:
  name: capsule-size
  description: The size of an upright capsule.
  members:
    - r: {type: float, defaultValue: 0.5, range: [0, null], description: Radius.}
    - h: {type: float, defaultValue: 2, range: [0, null], description: "Height, with both round ends."}
---
type:
  name: round-size
  description: The size of an upright cylinder or cone.
  members:
    - r: {type: float, defaultValue: 0.5, range: [0, null], description: Radius.}
    - h: {type: float, defaultValue: 1, range: [0, null], description: "The whole height, along y."}
---
type:
  name: mesh
  description: Geometry from a file, from the scene's resources, or written in place.
  resource: true
  members:
    - source: {type: asset, description: A mesh or model file.}
    - ref: {type: string, description: The id of a mesh in the scene's resources.}
    - primitive: {type: primitive, description: How the vertices are joined.}
    - vertices: {type: list<vertex>, description: "Its corners, if it is written in place."}
    - indices: {type: list<uint32>, description: The default is each vertex in turn.}
    - box: {type: optional<block-size>, description: A box of this size.}
    - sphere: {type: optional<sphere-size>, description: A sphere of this size.}
    - cylinder: {type: optional<round-size>, description: It stands upright.}
    - capsule: {type: optional<capsule-size>, description: It stands upright.}
    - cone: {type: optional<round-size>, description: It points up.}
    - plane: {type: optional<plane-size>, description: It faces up.}
    - ramp: {type: optional<block-size>, description: Half of a box; it rises towards +x.}
    - segments: {type: int, defaultValue: 32, range: [3, 256], description: How many sides a round solid has.}
    - flat: {type: bool, description: "Each triangle is lit as a flat face, whatever the normals say."}
---
type:
  name: alpha-mode
  description: What a material's alpha does.
  values: [auto, opaque, mask, blend]
---
type:
  name: material
  description: How a surface looks. On a model file, what is left out stays as the file has it.
  resource: true
  members:
    - color: {type: color, defaultValue: [1, 1, 1, 1], description: "Multiplies the texture, and a file's colours."}
    - texture: {type: asset, description: An image of the colour.}
    - ref: {type: string, description: The id of a material in the scene's resources.}
    - metallic: {type: optional<float>, range: [0, 1], description: The default is 0.}
    - roughness: {type: optional<float>, range: [0, 1], description: The default is 0.8.}
    - emissive: {type: optional<color>, description: The light that it gives off.}
    - emissive-strength: {type: float, defaultValue: 1, range: [0, null], description: Multiplies that.}
    - unlit: {type: optional<bool>, description: "It shows its colour, whatever the light."}
    - double-sided: {type: optional<bool>, description: It is seen from behind too.}
    - alpha: {type: alpha-mode, description: "The default blends if the colour's alpha is under 1."}
    - alpha-cutoff: {type: optional<float>, range: [0, 1], description: What a mask leaves out. The default is 0.5.}
    - normal-texture: {type: asset, description: "Bumps, as in glTF."}
    - metallic-roughness-texture: {type: asset, description: Roughness in green and metal in blue.}
    - emissive-texture: {type: asset, description: Multiplies `emissive`.}
    - occlusion-texture: {type: asset, description: "Where ambient light does not reach, as in glTF."}
    - uv-scale: {type: vec2, defaultValue: [1, 1], description: How many times the textures repeat.}
    - uv-offset: {type: vec2, description: How far the textures are moved.}
    - filter: {type: image-filter, description: How the textures are enlarged.}
---
type:
  name: model-part
  description: A mesh with its material and its place.
  members:
    - mesh: {type: mesh, description: Its geometry.}
    - material: {type: material, description: "On a model file, it is laid over each of the file's own."}
    - name: {type: string, description: What `materials` and `hidden-nodes` call it.}
    - position: {type: vec3, description: From the entity's origin.}
    - rotation: {type: vec3<angle>, description: As a transform's.}
    - scale: {type: vec3, defaultValue: [1, 1, 1], description: As a transform's.}
---
component:
  name: model
  description: Meshes to draw, each with its material. A path stands for a model of that one file.
  componentDependencies: [transform]
  type: list<model-part>
---
type:
  name: material-change
  description: What is given takes the place of the material's own.
  members:
    - color: {type: optional<color>, description: As a material's.}
    - texture: {type: asset, description: As a material's.}
    - metallic: {type: optional<float>, range: [0, 1], description: As a material's.}
    - roughness: {type: optional<float>, range: [0, 1], description: As a material's.}
    - emissive: {type: optional<color>, description: The light that it gives off.}
    - emissive-strength: {type: float, defaultValue: 1, range: [0, null], description: Multiplies that.}
    - unlit: {type: optional<bool>, description: As a material's.}
---
component:
  name: materials
  description: Changes to the materials of the entity's model, by their names or by the name of a part.
  type: map<material-change>
---
component:
  name: hidden-nodes
  description: The nodes and parts of the entity's model that are left out, with all below them.
  type: list<string>
---
type:
  name: model-clip
  description: How one clip of a model plays.
  members:
    - once: {type: bool, description: It stops at its end.}
    - next: {type: string, description: The clip that follows it.}
    - speed: {type: float, defaultValue: 1, range: [0, null], description: Multiplies its rate.}
    - fade: {type: optional<duration>, range: [0, null], description: "How long it takes to fade in, in place of the animation's."}
---
type:
  name: fading-clip
  description: A clip that is giving way to another.
  members:
    - clip: {type: string, description: Its name.}
    - time: {type: double, description: Seconds into it.}
    - weight: {type: float, description: Its share of the pose.}
    - rate: {type: float, description: The weight that it loses in a second.}
---
component:
  name: model-animation
  description: Moves the bones and nodes of the entity's model through the clips of its file.
  members:
    - clip: {type: string, description: The clip to play. The default is the first.}
    - clips: {type: map<model-clip>, description: "How the file's clips play, by name. The others loop."}
    - speed: {type: float, defaultValue: 1, range: [0, null], description: Multiplies the clip's.}
    - fade: {type: duration, defaultValue: 0.2, range: [0, null], description: How long one clip takes to give way to the next.}
    - source: {type: asset, description: "Another model file whose clips it plays too, on the bones of the same names."}
    - playing: {type: string, canEdit: false, description: The clip that the fields below are about.}
    - time: {type: double, range: [0, null], description: Seconds into the clip.}
    - finished: {type: bool, canEdit: false, description: A clip that plays once has ended.}
    - fading: {type: list<fading-clip>, canEdit: false, description: The clips that it is leaving.}
---
component:
  name: bone-attachment
  description: Moves and turns the entity with a bone or a node of its parent's model.
  componentDependencies: [transform]
  members:
    - bone: {type: string, description: The name of the bone or the node.}
    - position: {type: vec3, description: "From the bone, along its axes."}
    - rotation: {type: vec3<angle>, description: From the bone's.}
---
type:
  name: light-kind
  description: Where a light shines from.
  values: [point-light: {was: [point]}, spot-light: {was: [spot]}, directional-light: {was: [directional]}, ambient-light: {was: [ambient]}]
---
component:
  name: light-source
  was: [scenery::LightSource]
  componentDependencies: [transform]
  description: A light.
  members:
    - type: {type: light-kind, description: Where it shines from.}
    - color: {type: color, defaultValue: [1, 1, 1, 1], description: Of the light.}
    - offset: {type: vec3, description: From the entity's origin.}
    - radius: {type: float, defaultValue: 10, range: [0, null], description: How far the light reaches.}
    - intensity: {type: float, defaultValue: 1, range: [0, null], description: "At 1, white light shows what faces it in its own colour."}
    - direction: {type: vec3, description: "Of a spot or directional light, in the entity's space. Zero is -z, or x on the sprites of a flat view."}
    - angle: {type: angle, defaultValue: 60deg, range: [0.001, 0.47], description: The whole width of a spot light's cone.}
    - softness: {type: float, defaultValue: 0.3, range: [0, 1], description: The share of that cone over which it fades.}
    - ground-color: {type: optional<color>, description: Of ambient light from below. The default is `color`.}
---
component:
  name: dynamic-shadow
  description: The entity and all below it throw a shadow from each shadow-caster.
---
component:
  name: shadow-caster
  description: The entity's light makes shadows.
  members:
    - softness: {type: float, defaultValue: 1, range: [0, 8], description: Multiplies the width of their edges.}
    - distance: {type: float, defaultValue: 50, range: [0.001, null], description: "Of a directional light in 3D: how far from the camera they show."}
---
component:
  name: shadow-map
  description: A shape of shade that is worked out beforehand.
  componentDependencies: [transform]
  members:
    - shape: {type: shape, description: It lies in the entity's x-y plane.}
    - darkness: {type: float, defaultValue: 0.7, range: [0, 1], description: The share of the light that it takes.}
    - softness: {type: float, defaultValue: 0.1, range: [0, null], description: The width of its edge.}
    - depth: {type: float, defaultValue: 2, range: [0.0001, null], description: "In 3D, its whole size along the entity's z axis."}
---
component:
  name: light-map
  description: A shape of coloured light that is worked out beforehand.
  componentDependencies: [transform]
  members:
    - shape: {type: shape, description: It lies in the entity's x-y plane.}
    - color: {type: color, defaultValue: [1, 1, 1, 1], description: Of the light.}
    - brightness: {type: float, defaultValue: 1, range: [0, null], description: Multiplies the colour.}
    - softness: {type: float, defaultValue: 0.1, range: [0, null], description: The width of its edge.}
    - depth: {type: float, defaultValue: 2, range: [0.0001, null], description: "In 3D, its whole size along the entity's z axis."}
---
component:
  name: lit
  description: Whether lights and shadows act on the entity and all below it.
  implicit: true
  type: bool
  defaultValue: true
---
component:
  name: sky
  description: "In 3D, takes the place of the camera's background, and gives ambient light where no light-source does."
  members:
    - color: {type: color, defaultValue: "#4a80cc", description: Straight up.}
    - horizon: {type: color, defaultValue: "#c4d8ea", description: Level with the eye.}
    - ground: {type: color, defaultValue: "#6b665e", description: Straight down.}
---
component:
  name: fog
  description: "In 3D, what is far from the camera fades into a colour."
  members:
    - color: {type: optional<color>, description: "The default is the sky's horizon, or else the camera's background."}
    - start: {type: float, defaultValue: 10, range: [0, null], description: The distance at which it begins.}
    - end: {type: float, defaultValue: 100, range: [0, null], description: The distance at which it hides all.}
---
type:
  name: text-align
  description: Where lines lie. `start` and `end` swap in a right-to-left paragraph.
  values: [auto, start, center: {was: [centre]}, end, left, right]
---
component:
  name: text
  description: Words on the screen if the entity or its parent is a widget, and otherwise in the world. Lengths are in GUI pixels or in world units to match.
  members:
    - value: {type: string, description: "What it says. {health.hp} stands for a property, and {{ for a brace."}
    - key: {type: string, description: An entry of the files in languages/ that takes the place of the value.}
    - of: {type: optional<entity>, description: Whose properties it shows. The default is the nearest of itself and its parents that has them.}
    - size: {type: float, range: [0, null], description: Zero is 26 on the screen and 0.5 in the world.}
    - color: {type: optional<color>, description: The default is the GUI's `text-color`.}
    - font: {type: asset, description: A TrueType or OpenType file.}
    - bold: {type: bool, description: Use the game's bold font.}
    - align: {type: text-align, description: The default follows the widget's anchor.}
    - width: {type: float, range: [0, null], description: Lines wrap at this. Zero is the room that it has.}
    - line-height: {type: float, defaultValue: 1.3, range: [0, 100], description: As a multiple of the size.}
    - outline: {type: float, range: [0, null], description: How thick it is.}
    - outline-color: {type: color, defaultValue: "#10131c", description: Of the outline.}
    - shadow: {type: optional<vec2>, description: "Its offset; y is up. By default, text that is on no panel has a slight one."}
    - shadow-color: {type: color, defaultValue: [0, 0, 0, 0.55], description: Of the shadow.}
    - layer: {type: int, description: "In the world, as for a sprite."}
---
type:
  name: widget-anchor
  description: Where a widget lies in its parent or the window.
  values: [center: {was: [centre]}, top-left, top, top-right, left, right, bottom-left, bottom, bottom-right, entity]
---
type:
  name: widget-fill
  description: The directions in which a widget grows.
  values: [none, width, height, both]
---
component:
  name: widget
  description: Puts the entity on the screen, inside its parent if that is a widget too.
  members:
    - anchor: {type: widget-anchor, description: "Where it lies, unless it is in a row or a column. `entity` follows the entity's place in the world."}
    - offset: {type: vec2, description: Moves it after it is laid out; y is up.}
    - size: {type: vec2, range: [0, null], description: In GUI pixels. Zero fits what it holds.}
    - fill: {type: widget-fill, description: Takes the room that is left.}
    - opacity: {type: float, defaultValue: 1, range: [0, 1], description: Multiplies with the parent's.}
    - layer: {type: int, description: "Of widgets that are in no other, higher ones lie over lower ones."}
---
type:
  name: insets
  description: One number is every side, and two are across and down.
  members:
    - x: {type: float, range: [0, null], description: Left and right.}
    - "y": {type: optional<float>, range: [0, null], description: Top and bottom. The default is `x`.}
    - left: {type: optional<float>, range: [0, null], description: In place of `x`.}
    - right: {type: optional<float>, range: [0, null], description: In place of `x`.}
    - top: {type: optional<float>, range: [0, null], description: In place of `y`.}
    - bottom: {type: optional<float>, range: [0, null], description: In place of `y`.}
---
type:
  name: layout-align
  description: Where the children of a row or a column go.
  values: [auto, start, center: {was: [centre]}, end, stretch]
---
component:
  name: row
  description: Lays the children out from left to right.
  componentDependencies: [widget]
  members:
    - gap: {type: float, defaultValue: 12, description: Between the children.}
    - padding: {type: optional<insets>, description: In place of the panel's.}
    - align: {type: layout-align, description: Up and down. The default is the centre.}
    - justify: {type: layout-align, description: Where the children go if there is room to spare; stretch spreads them out.}
---
component:
  name: column
  description: Lays the children out from top to bottom.
  componentDependencies: [widget]
  members:
    - gap: {type: float, defaultValue: 12, description: Between the children.}
    - padding: {type: optional<insets>, description: In place of the panel's.}
    - align: {type: layout-align, description: Across. By default those with no width of their own are stretched.}
    - justify: {type: layout-align, description: Where the children go if there is room to spare; stretch spreads them out.}
---
component:
  name: panel
  description: A widget's background. Clicks do not pass through it.
  componentDependencies: [widget]
  members:
    - color: {type: optional<color>, description: "The fill, or what multiplies the image."}
    - radius: {type: float, defaultValue: 16, range: [0, null], description: Of the corners.}
    - padding: {type: insets, defaultValue: [28, 24], description: Between its edges and what it holds.}
    - border: {type: float, defaultValue: 1, range: [0, null], description: How thick it is.}
    - border-color: {type: color, defaultValue: [1, 1, 1, 0.12], description: Of the border.}
    - image: {type: asset, description: Drawn in place of the fill and the border.}
    - slice: {type: insets, description: "The edges of the image, in its pixels, that keep their thickness."}
    - slice-scale: {type: float, defaultValue: 1, range: [0, null], description: GUI pixels for each pixel of those edges.}
---
component:
  name: icon
  description: An image on the screen.
  componentDependencies: [widget]
  members:
    - image: {type: asset, description: The image's file.}
    - size: {type: vec2, defaultValue: [32, 32], range: [0, null], description: In GUI pixels.}
    - region: {type: vec4, range: [0, null], description: As for a sprite.}
    - color: {type: color, defaultValue: [1, 1, 1, 1], description: Multiplies the image.}
---
component:
  name: menu
  description: The topmost menu takes the keyboard and the gamepad for the controls in it. It is a column unless it has a row.
  componentDependencies: [widget]
  members:
    - focus: {type: entity, description: The control that has the focus. Null is the first.}
    - cancel: {type: entity, description: The button that Escape and the pad's B press.}
    - wrap: {type: bool, defaultValue: true, description: The focus goes round from the last to the first.}
    - backdrop: {type: color, defaultValue: [0, 0, 0, 0], description: Covers all that is behind the menu.}
---
component:
  name: button
  description: A control that is pressed. The entity's text is its label.
  componentDependencies: [widget]
  members:
    - send: {type: document, description: "An event, as the step of that name takes it."}
    - do: {type: list<document>, description: Steps to start.}
    - disabled: {type: bool, description: It cannot be pressed.}
---
component:
  name: toggle
  description: A control that is on or off. The entity's text is its label.
  componentDependencies: [widget]
  members:
    - property: {type: string, description: What it shows and writes in place of its own value.}
    - of: {type: optional<entity>, description: Whose property that is. The default is as for text.}
    - send: {type: document, description: An event for each change.}
    - do: {type: list<document>, description: Steps to start at each change.}
    - disabled: {type: bool, description: It cannot be changed.}
    - value: {type: bool, description: Whether it is on.}
---
component:
  name: slider
  description: A control that picks a number. The entity's text is its label.
  componentDependencies: [widget]
  members:
    - property: {type: string, description: What it shows and writes in place of its own value.}
    - of: {type: optional<entity>, description: Whose property that is. The default is as for text.}
    - send: {type: document, description: An event for each change.}
    - do: {type: list<document>, description: Steps to start at each change.}
    - disabled: {type: bool, description: It cannot be changed.}
    - value: {type: double, description: The number that is picked.}
    - min: {type: double, description: At its left end.}
    - max: {type: double, defaultValue: 1, description: At its right end.}
    - step: {type: double, range: [0, null], description: "What values are rounded to. With zero, a key moves it by a twentieth."}
---
component:
  name: bar
  description: Shows how much there is of something. The entity's text lies over it.
  componentDependencies: [widget]
  members:
    - property: {type: string, description: What it shows in place of its own value.}
    - of: {type: optional<entity>, description: Whose property that is. The default is as for text.}
    - max-property: {type: string, description: What stands in place of max.}
    - value: {type: double, description: How much there is.}
    - min: {type: double, description: At which it is empty.}
    - max: {type: double, defaultValue: 1, description: At which it is full.}
    - color: {type: optional<color>, description: The default is the GUI's accent.}
    - background: {type: color, defaultValue: "#0c0e16b8", description: Of the empty part.}
---
type:
  name: menu-controls
  description: The controls that work a menu.
  members:
    - up: {type: list<string>, defaultValue: [key.up, key.w, pad.up, +pad.left-y], description: Move the focus up.}
    - down: {type: list<string>, defaultValue: [key.down, key.s, pad.down, -pad.left-y], description: Move the focus down.}
    - left: {type: list<string>, defaultValue: [key.left, key.a, pad.left, -pad.left-x], description: Move the focus or a slider left.}
    - right: {type: list<string>, defaultValue: [key.right, key.d, pad.right, +pad.left-x], description: Move the focus or a slider right.}
    - next: {type: list<string>, defaultValue: [key.tab], description: Move the focus in the order written.}
    - accept: {type: list<string>, defaultValue: [key.enter, key.keypad-enter, key.space, pad.a], description: Press the control that has the focus.}
    - cancel: {type: list<string>, defaultValue: [key.escape, pad.b], description: Press the menu's `cancel`.}
---
component:
  name: gui
  description: What all text and widgets share. It counts only on the entity `game`.
  implicit: true
  members:
    - language: {type: string, defaultValue: en, description: The stem of a file in languages/.}
    - fallback-language: {type: string, defaultValue: en, description: For the keys that the language lacks.}
    - size: {type: vec2, defaultValue: [960, 720], range: [1, 100000], description: The GUI pixels that always fit in the window.}
    - margin: {type: float, defaultValue: 24, range: [0, null], description: Between the window's edges and what is anchored to them.}
    - accent: {type: color, defaultValue: "#ffc24b", description: "Of the focus, sliders, toggles and bars."}
    - text-color: {type: color, defaultValue: "#f3f5fa", description: Of text that gives no colour.}
    - font: {type: asset, description: The default is Open Sans.}
    - bold-font: {type: asset, description: For text that is `bold`.}
    - fallback-fonts: {type: list<asset>, description: For the characters that a font lacks.}
    - controls: {type: menu-controls, description: Those that work a menu.}
---
component:
  name: gui-input
  description: What the player is doing to the GUI. The engine keeps it on the entity `game`.
  implicit: true
  members:
    - hovered: {type: entity, canEdit: false, description: The control under the mouse.}
    - pressed: {type: entity, canEdit: false, description: The control that is being clicked or dragged.}
    - pointer: {type: string, canEdit: false, description: "What is pressing it: mouse.left or touch.down."}
    - held: {type: string, canEdit: false, description: The direction that repeats.}
    - held-ticks: {type: int, canEdit: false, description: For which it has been held.}
---
type:
  name: walking-plane
  description: The plane in which an area lies.
  values: [xy, xz]
---
component:
  name: walkable-area
  description: Ground that paths may cross.
  componentDependencies: [transform]
  members:
    - shape: {type: shape, description: It may be concave.}
    - cost: {type: float, defaultValue: 1, range: [0.001, 1000000], description: Of each unit that is walked on it.}
    - plane: {type: walking-plane, description: "With xz it is a floor, and the shape's y runs along z."}
    - enabled: {type: bool, defaultValue: true, description: "While this is false, it is no ground."}
    - priority: {type: int, description: "Where areas overlap, the highest counts, and then the smallest."}
    - offset: {type: vec3, description: Of the shape from the entity's origin.}
---
component:
  name: path-obstacle
  description: A shape that paths go round.
  componentDependencies: [transform]
  members:
    - shape: {type: shape, description: It lies in the plane of the areas that it stands on.}
    - enabled: {type: bool, defaultValue: true, description: "While this is false, paths go through it."}
    - offset: {type: vec3, description: Of the shape from the entity's origin.}
    - height: {type: float, defaultValue: 2, range: [0.001, null], description: How far a flat shape rises from a floor.}
    - parts: {type: list<body-part>, description: "More shapes, each with a place of its own."}
---
component:
  name: path-link
  description: "A way between two points other than by walking: stairs, a ladder, a door."
  componentDependencies: [transform]
  members:
    - from: {type: vec3, description: In the entity's space.}
    - to: {type: vec3, description: "In the space of `target`, or else of the entity."}
    - target: {type: optional<entity>, description: The link is closed while this is gone.}
    - cost: {type: optional<float>, range: [0, null], description: Of the whole crossing. The default is its length.}
    - one-way: {type: bool, description: It only leads from `from` to `to`.}
    - enabled: {type: bool, defaultValue: true, description: "While this is false, it is closed."}
---
component:
  name: pickable
  description: Says where the entity is hit when it is picked, in place of all that it draws.
  componentDependencies: [transform]
  members:
    - shape: {type: optional<shape>, description: It is hit in this shape and nowhere else.}
    - mask: {type: asset, description: "An image laid over the sprite, which is hit where that is bright and opaque."}
    - alpha: {type: optional<float>, range: [0, 1], description: Pixels that are less opaque than this are not hit.}
    - enabled: {type: bool, defaultValue: true, description: "While this is false, neither it nor any below it is hit."}
    - offset: {type: vec3, description: Of the shape from the entity's origin.}
    - layer: {type: optional<int>, description: "Of the shape. The default is the sprite's, or 0."}
---
type:
  name: action-type
  description: The kind of value that an action has.
  values: [button, axis, stick: {was: [analogue, analog]}, touch]
---
type:
  name: input-action
  description: Something that the player can do, and the controls that do it.
  members:
    - type: {type: action-type, description: The kind of value that it has.}
    - default: {type: document, description: The controls that are bound to it until the player chooses others.}
    - dead-zone: {type: float, defaultValue: 0.2, range: [0, 0.99], description: How far a pad's stick moves before it counts.}
    - context: {type: string, description: The action works only while this context is pushed.}
---
type:
  name: game-limits
  description: How much scripts, events and threads may do.
  members:
    - script-time: {type: duration, defaultValue: 2, range: [0.001, null], description: For one call of a script.}
    - script-memory: {type: int, defaultValue: 512, range: [1, null], description: In MiB for all scripts.}
    - deliveries: {type: int, defaultValue: 1000000, range: [1, null], description: Of events in one tick.}
    - steps: {type: int, defaultValue: 100000, range: [1, null], description: That a thread takes without waiting.}
---
type:
  name: scene-settings
  description: One entry of `scenes` in game.yml.
  members:
    - source: {type: document, description: The scene's file.}
    - name: {type: document, description: The first part of its entities' ids. The default is the file's stem.}
    - shared: {type: document, description: A folder that the scene's paths are also looked for in.}
    - resources: {type: document, description: "A file that maps the ids that `ref` names to shapes, meshes and materials."}
    - always: {type: bool, description: It stays through scene changes.}
    - remember: {type: bool, description: It is found as it was left.}
    - attributes: {type: map<document>, description: Values for the scene file's parameters.}
---
message:
  name: slot-saved
  description: The game has been saved, as a script or a thread asked.
  members:
    - slot: {type: string, description: Its name.}
---
message:
  name: slot-loaded
  description: A slot has been loaded, as a script or a thread asked.
  members:
    - slot: {type: string, description: Its name.}
---
message:
  name: slot-failed
  description: A slot could not be saved or loaded, and nothing has changed.
  members:
    - slot: {type: string, description: Its name.}
    - saving: {type: bool, description: False if it was to be loaded.}
    - reason: {type: string, description: "What went wrong, in words."}
---
type:
  name: save-policy
  description: Whether saves hold every entity's components, or only those that `persisted` names.
  values: [everything, persisted]
---
type:
  name: game-settings
  description: The keys of game.yml, beside those of the entity `game`.
  members:
    - name: {type: string, description: The window's title.}
    - start: {type: document, description: "The first scene's name, or its number from 1. Without it, all scenes load."}
    - kits: {type: list<document>, description: Libraries that come with the engine.}
    - blueprints: {type: list<document>, defaultValue: [blueprints, archetypes, exemplars], description: Folders to search.}
    - save: {type: save-policy, description: Whose components a save holds.}
    - input: {type: map<input-action>, description: "Actions, by name."}
    - scenes: {type: list<scene-settings>, description: The scenes that it has.}
    - limits: {type: game-limits, description: "How much scripts, events and threads may do."}
    - plugins: {type: list<document>, description: "Shared libraries in plugins/, by name. A mod cannot name one."}
    - version: {type: string, description: "The game's own version, which its saves remember."}
    - migrate: {type: document, description: "A Lua function, as in saves.lua#migrate, that is called after a save of another version is loaded."}
---
component:
  name: vars
  description: What an entity's scripts remember.
  implicit: true
  type: map<any>
---
type:
  name: thread-status
  description: What a thread is doing.
  values: [running, waiting, stopped, finished, failed]
---
type:
  name: easing
  description: The curve that a tween follows.
  values: [linear, in-quad, out-quad, in-out-quad, in-cubic, out-cubic, in-out-cubic, in-quart, out-quart, in-out-quart,
           in-quint, out-quint, in-out-quint, in-sine, out-sine, in-out-sine, in-expo, out-expo, in-out-expo,
           in-circ, out-circ, in-out-circ, in-back, out-back, in-out-back, in-elastic, out-elastic, in-out-elastic,
           in-bounce, out-bounce, in-out-bounce]
---
type:
  name: tween-progress
  description: A tween that is under way.
  members:
    - property: {type: string, description: What it moves.}
    - ease: {type: easing, description: The curve that it follows.}
    - ticks: {type: double, description: How long it takes.}
    - elapsed: {type: double, description: The ticks that have gone by.}
    - from: {type: list<double>, description: The numbers that it began with.}
    - to: {type: list<double>, description: Those that it ends with.}
    - whole: {type: bool, description: The property holds whole numbers.}
---
type:
  name: thread-wait
  description: What a thread is waiting for.
  members:
    - event: {type: string, description: The event that ends the wait.}
    - timed: {type: bool, description: The wait ends when `ticks` have gone by.}
    - ticks: {type: double, description: "How much of the entity's own time is left, counted from the tick `since`."}
    - since: {type: int64, description: The tick from which `ticks` counts.}
    - rate: {type: float, description: The entity's time scale from then on.}
    - target: {type: entity, description: What the step acts on.}
    - arguments: {type: any, description: Of the step that is waiting.}
    - memory: {type: map<any>, description: What a declared step remembers.}
---
type:
  name: thread-event
  description: An event that a thread keeps.
  members:
    - type: {type: string, description: Its name.}
    - to: {type: entity, description: Null if it went to all.}
    - source: {type: entity, description: The entity that sent it.}
    - source-node: {type: string, description: The name of that entity's node.}
    - data: {type: any, description: What it carried.}
    - trigger-data: {type: any, description: "What its sender added, such as the body that entered a region."}
---
type:
  name: thread
  description: A list of steps, and the place that it has reached.
  members:
    - steps: {type: list<document>, description: "What it does, in order."}
    - status: {type: thread-status, canEdit: false, description: What it is doing.}
    - place: {type: list<int>, canEdit: false, description: "The step it is at in each nested list, with each loop's rounds between."}
    - label: {type: string, canEdit: false, description: The last label that it passed.}
    - fingerprint: {type: uint32, canEdit: false, description: "Of the steps that its place is in, or 0 until it begins."}
    - wait: {type: thread-wait, canEdit: false, description: What it is waiting for.}
    - event: {type: thread-event, canEdit: false, description: The event that started it or last woke it.}
---
component:
  name: threads
  description: The entity's threads, by name. Those written without a name are numbered.
  type: map<thread>
---
type:
  name: trigger
  description: What an event does to the entity.
  members:
    - on: {type: document, description: The event.}
    - if: {type: document, description: A Lua expression over `entity` and `event`.}
    - state: {type: document, description: The state to enter.}
    - do: {type: list<document>, description: Steps to start.}
---
component:
  name: triggers
  description: What events do to the entity. Those written as a list are numbered.
  type: map<trigger>
