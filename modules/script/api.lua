---@meta
-- Diorama's API. The game's own components, types and messages are in the file beside this one.

---@class Vector.fields
---@field x number
---@field y number
---@field z number
---@field w number
---@field [integer] number

---Two to four numbers. `+`, `-`, `*`, `/` and `==` work on them.
---@class (partial) Vector: Vector.fields
---@operator add(VectorLike): Vector
---@operator sub(VectorLike): Vector
---@operator mul(VectorLike|number): Vector
---@operator div(VectorLike|number): Vector
---@operator unm: Vector
Vector = {}

---@alias VectorLike Vector|number[]|{x: number, y: number, z: number?}

---@class Color.fields
---@field r number
---@field g number
---@field b number
---@field a number
---@field [integer] number

---Each channel is from 0 to 1.
---@class (partial) Color: Color.fields

---Makes a vector of two to four numbers, or a copy of one.
---@param x number
---@param y number
---@param z? number
---@param w? number
---@return Vector
---@overload fun(other: VectorLike): Vector
function vec(x, y, z, w) end

---Counter-clockwise from the x axis, in turns from -0.5 to 0.5.
---@return number
function Vector:angle() end

---@param other VectorLike
---@return Vector
function Vector:cross(other) end

---@param other VectorLike
---@return number
function Vector:distance(other) end

---@param other VectorLike
---@return number
function Vector:dot(other) end

---@return number
function Vector:length() end

---This vector at a fraction of 0, and the other at 1.
---@param other VectorLike
---@param fraction number
---@return Vector
function Vector:lerp(other, fraction) end

---The same direction with a length of 1. Zero stays zero.
---@return Vector
function Vector:normalized() end

---Turned counter-clockwise about z.
---@param turns number
---@return Vector
function Vector:rotated(turns) end

---Moved toward the target by at most this distance.
---@param target VectorLike
---@param distance number
---@return Vector
function Vector:toward(target, distance) end

---@return number x, number y, number z, number w
function Vector:unpack() end

---What a view shows now, as plain tables and vectors that no longer follow it.
---@generic T
---@param view T
---@return T
function copy(view) end

---@class Entity
---@field id string # Such as "cave/player/weapon" or "bullet@17".
---@field owner Entity # Decides its lifetime.
---@field parent Entity # Decides its place and its time.
---@field children Entity[] # A new list each time.
---@field state string?
---@field world_position Vector # A copy; assign a whole vector to move the entity.
---@field alive boolean
Entity = {}

---Adds the component, or replaces it if a value is given, and returns it.
---@param component ComponentName
---@param value? any
---@return any
function Entity:add(component, value) end

---Lays a blueprint on the entity.
---@param blueprint string
---@param parameters? table<string, any>
function Entity:attach(blueprint, parameters) end

---The nearest descendant with this name, or with a path such as "arm/hand".
---@param name string
---@return Entity?
function Entity:child(name) end

---Copies the entity and what it owns.
---@return Entity
function Entity:clone() end

---Destroys the entity and what it owns, at once.
function Entity:destroy() end

---Takes off the latest attachment of the blueprint.
---@param blueprint string
function Entity:detach(blueprint) end

---What an expression, such as a value of type `condition`, comes to with this as its `entity`.
---@param expression string|boolean
---@return any
function Entity:evaluate(expression) end

---A copy of a property, such as "bag.items[0]".
---@param property string
---@return any
function Entity:get(property) end

---@param component ComponentName
---@return boolean
function Entity:has(component) end

---@param blueprint string
---@return boolean
function Entity:is_attached(blueprint) end

---@param component ComponentName
---@return boolean was_there
function Entity:remove(component) end

---Sends an event to this entity alone.
---@param type EventType
---@param data? table<string, any>
function Entity:send(type, data) end

---@param property string
---@param value any
function Entity:set(property, value) end

---Spawns at this entity's place in the world, owned by its scene.
---@param blueprint string
---@param parameters? table<string, any>
---@return Entity
function Entity:spawn(blueprint, parameters) end

---Starts a list of steps as a thread. A name alone starts that thread again.
---@param name string
---@param steps? table[]
---@overload fun(self: Entity, steps: table[])
function Entity:start(name, steps) end

---@param name string # Of a thread.
function Entity:stop(name) end

---A point of the world in the entity's own space, or nil if its scale is zero.
---@param point VectorLike
---@return Vector?
function Entity:to_local(point) end

---A point of the entity's own space in the world.
---@param point VectorLike
---@return Vector
function Entity:to_world(point) end

---What every event has.
---@class BareEvent
---@field type string
---@field to Entity? # Nil if it went to all.
---@field source_entity Entity?
---@field source_node string?
---@field trigger_data any
local BareEvent = {}

---Sends an event from the handler's entity: to all, or to the entity that the data has as `to`.
---@param type EventType
---@param data? table<string, any>
function BareEvent:emit(type, data) end

---An event with any data.
---@class Event: BareEvent
---@field [string] any

---@class Event.start: BareEvent

---@class Event.tick: BareEvent
---@field dt number # Seconds of the entity's own time.

---@class Event.action: BareEvent
---@field action string
---@field value any # A number, or a vector for a stick or a touch.
---@field pressed boolean

---@class Event.state_changed: BareEvent
---@field state string?
---@field previous string?

---@class Library.game
game = {}

---How many entities have all these components. A name with `-` in front must be absent.
---@param ... ComponentName
---@return integer
function game.count(...) end

---Makes an entity with no components.
---@param owner? Entity # By default the current scene.
---@return Entity
function game.create(owner) end

---@param id string
---@return Entity?
function game.find(id) end

---The first entity that `game.query` would list.
---@param ... ComponentName
---@return Entity?
function game.first(...) end

---The entities that have all these components. A name with `-` in front must be absent.
---@param ... ComponentName
---@return Entity[]
function game.query(...) end

---Ends the game after this tick.
function game.quit() end

---What a text file of the game holds, or nil if there is none.
---@param path string
---@return string?
function game.read(path) end

---The entity `game`.
---@return Entity
function game.root() end

---As `event:emit`.
---@param type EventType
---@param data? table<string, any>
function game.send(type, data) end

---@param blueprint string
---@param parameters? table<string, any>
---@param owner? Entity # By default the current scene.
---@return Entity
function game.spawn(blueprint, parameters, owner) end

---How many ticks have run.
---@return integer
function game.tick() end

---The ticks that have run, in seconds. A pause does not stop it.
---@return number
function game.time() end

---@class Library.scene
scene = {}

---The attributes and parameters of the entity's scene, or of the current one.
---@param entity? Entity
---@return table<string, any>
function scene.attributes(entity) end

---Unloads every scene that is not marked `always`, and loads this one, at once.
---@param name string|integer
---@param parameters? table<string, any>
function scene.change(name, parameters) end

---@return Entity
function scene.current() end

---Loads a scene beside the others.
---@param name string|integer
---@param parameters? table<string, any>
function scene.load(name, parameters) end

---The scene that the entity is in.
---@param entity Entity
---@return Entity?
function scene.of(entity) end

---@param name string|integer
function scene.unload(name) end

---@class Library.animation
animation = {}

---Plays a clip of a sprite or a model from its start. One that is playing goes on, unless `restart`.
---@param entity Entity
---@param clip string
---@param restart? boolean
function animation.play(entity, clip, restart) end

---@class Library.models
models = {}

---Where a bone or any other node of the entity's model is in the world now.
---@param entity Entity
---@param name string
---@return Vector position
---@return Vector rotation
function models.bone(entity, name) end

---The corners of a box that holds the model as it is posed now, in the entity's space.
---@param entity Entity
---@return Vector least
---@return Vector most
function models.bounds(entity) end

---In seconds, at a speed of 1.
---@param entity Entity
---@param clip string
---@return number
function models.clip_length(entity, clip) end

---The names of the clips that the entity can play.
---@param entity Entity
---@return string[]
function models.clips(entity) end

---The names that its `materials` may have.
---@param entity Entity
---@return string[]
function models.materials(entity) end

---The names of the model's nodes, bones and parts.
---@param entity Entity
---@return string[]
function models.nodes(entity) end

---@class Library.camera
camera = {}

---@return Entity?
function camera.current() end

---The screen runs from -1 to 1 across the window, with up positive, as the mouse does.
---@param point VectorLike
---@return Vector
function camera.to_world(point) end

---@param point VectorLike
---@return Vector
---@return number? depth In 3D, how far in front of the camera the point is; negative behind it.
function camera.to_screen(point) end

---All that lies under a point of the screen.
---@param point VectorLike
---@return Vector origin
---@return Vector direction Of length 1.
function camera.ray(point) end

---Where that ray meets level ground, if it does.
---@param point VectorLike
---@param height? number The ground's y. The default is 0.
---@return Vector?
function camera.to_ground(point, height) end

---Turns a camera, a light or any entity so that its -z axis points at a place in the world.
---@param entity Entity
---@param point VectorLike
function camera.aim(entity, point) end

---@class Library.window
window = {}

---In pixels.
---@return Vector
function window.size() end

---@return boolean
function window.is_fullscreen() end

---@param fullscreen boolean
function window.set_fullscreen(fullscreen) end

---@class FigureStyle
---@field color? Color|number[]|string
---@field width? number Of a line or an outline. Zero is one pixel.
---@field outline? boolean
---@field blend? "normal"|"add"|"multiply"|"erase"
---@field region? number[] Of an image.
---@field rectangle? VectorLike The size of an image.

---Each figure stays in the entity's `drawing` until that is cleared.
---@class Library.draw
draw = {}

---@param entity Entity
---@param points VectorLike[]
---@param style? FigureStyle
function draw.line(entity, points, style) end

---@param entity Entity
---@param points VectorLike[]
---@param style? FigureStyle
function draw.polygon(entity, points, style) end

---@param entity Entity
---@param at VectorLike
---@param size VectorLike
---@param style? FigureStyle
function draw.rectangle(entity, at, size, style) end

---@param entity Entity
---@param at VectorLike
---@param radius number
---@param style? FigureStyle
function draw.circle(entity, at, radius, style) end

---@param entity Entity
---@param at VectorLike
---@param path string
---@param style? FigureStyle
function draw.image(entity, at, path, style) end

---@param entity Entity
function draw.clear(entity) end

---@class Library.gui
gui = {}

---The top left corner and the size of a widget, in GUI pixels with y down. Nil if it is not showing.
---@param entity Entity
---@return Vector? corner
---@return Vector? size
function gui.box(entity) end

---Whether the control has the focus of the menu that takes the input.
---@param entity Entity
---@return boolean
function gui.has_focus(entity) end

---The names of the files in languages/, sorted.
---@return string[]
function gui.languages() end

---The `mouse.x` and `mouse.y` of a widget's middle. Nil if it is not showing.
---@param entity Entity
---@return Vector?
function gui.pointer(entity) end

---What the entity's text says, translated and with its properties filled in.
---@param entity Entity
---@return string?
function gui.text(entity) end

---The entry of the current language, or else of the fallback language.
---@param key string
---@return string?
function gui.translate(key) end

---What a slot holds, as far as is known without loading it.
---@class Slot
---@field slot string
---@field saved_at integer In seconds since 1970.
---@field version? string The game's, when it was saved.
---@field tick? integer
---@field about? table<string, any>
---@field entity? string The id of the entity, if one was saved alone.
---@field error? string Why it cannot be read.

---@class Library.saves
saves = {}

---Deletes the slot at once, and returns whether there was one.
---@param slot string
---@return boolean
function saves.delete(slot) end

---The slots, the newest first.
---@return Slot[]
function saves.list() end

---Loads the slot when the tick ends. Then `slot-loaded` or `slot-failed` goes to all.
---@param slot string
function saves.load(slot) end

---Saves the game, or one entity with what it owns, when the tick ends. Then `slot-saved` or `slot-failed` goes to all.
---@param slot string
---@param about? table<string, any> Shown by `saves.list`.
---@param entity? Entity
function saves.save(slot, about, entity) end

---What no load changes, such as unlocks.
---@class Library.profile
profile = {}

---A copy of all that it holds.
---@return table<string, any>
function profile.all() end

---A copy of the value.
---@param key string
---@param default? any
---@return any
function profile.get(key, default) end

---Nil removes the key.
---@param key string
---@param value any
function profile.set(key, value) end

---The version of the game that had last written the profile when this run began.
---@return string?
function profile.version() end

---@class Library.input
input = {}

---The value of a control such as "mouse.x", whether an action or a menu takes it or not; 0 if there is none.
---@param name string
---@return number
function input.control(name) end

---The names of the game's actions.
---@return string[]
function input.actions() end

---Binds controls, written as in game.yml, and stores the choice. Nil returns to the default.
---@param action string
---@param controls? string|table
function input.bind(action, controls) end

---@param action string
---@return any
function input.bindings(action) end

---@param action string
---@return boolean
function input.just_pressed(action) end

---@param action string
---@return boolean
function input.just_released(action) end

---@param context string
---@return boolean was_pushed
function input.pop_context(context) end

---@param action string
---@return boolean
function input.pressed(action) end

---@param context string
function input.push_context(context) end

---A number, or a vector for a stick or a touch.
---@param action string
---@return any
function input.value(action) end

---@class Walker
---@field radius? number # How far it keeps from edges and obstacles; by default 0.
---@field step? number # The rise between floors that it walks over; by default 0.5.
---@field height? number # The room that it needs above a floor; by default 1.5.
---@field within? Entity # Only the areas, obstacles and links at or below this count.
---@field ignore? Entity # The obstacles at or below this do not count.

---@class Waypoint
---@field position Vector # In the world.
---@field area? Entity # That it lies in; nil for a start that is off the ground.
---@field link? Entity # The link that is crossed from the point before to this one.

---@class Path
---@field points Waypoint[] # The first is the start.
---@field reached boolean # If false, it ends as near to the goal as it can.
---@field length number
---@field cost number

---@class Library.navigation
navigation = {}

---@param point VectorLike
---@param walker? Walker
---@return Entity? # Nil where the walker cannot stand.
function navigation.area_at(point, walker) end

---@param from VectorLike
---@param to VectorLike
---@param walker? Walker
---@return Path? # Nil if there is nowhere to stand.
function navigation.find_path(from, to, walker) end

---The nearest place where the walker can stand.
---@param point VectorLike
---@param walker? Walker
---@return Vector? position
---@return Entity? area
function navigation.nearest(point, walker) end

---@class Pick
---@field entity Entity
---@field part Entity # What was hit: the entity, or with the option `with`, perhaps one below it.
---@field point Vector # In the world; for a widget, on the screen.
---@field normal Vector # Towards where the ray came from.
---@field distance number # Along the ray.
---@field widget boolean # It is on the screen, not in the world.

---@class PickOptions
---@field with? string # A component. A hit counts for the nearest entity at or above it that has this.
---@field alpha? number # Pixels less opaque than this are not hit, unless `pickable` says otherwise.
---@field ignore? Entity|Entity[] # With all below them.
---@field widgets? boolean # False leaves out the GUI.

---@class Library.picking
picking = {}

---@param from VectorLike
---@param to VectorLike
---@param options? PickOptions
---@return Pick[]
function picking.all_along(from, to, options) end

---One hit for each entity, front first.
---@param screen_point VectorLike # From -1 to 1, as the mouse is.
---@param options? PickOptions
---@return Pick[]
function picking.all_at(screen_point, options) end

---@param from VectorLike
---@param to VectorLike
---@param options? PickOptions
---@return Pick?
function picking.along(from, to, options) end

---@param screen_point VectorLike # From -1 to 1, as the mouse is.
---@param options? PickOptions
---@return Pick?
function picking.at(screen_point, options) end

---The box in the world round the entity and all below it.
---@param entity Entity
---@return Vector? least
---@return Vector? greatest
function picking.bounds(entity) end

---@class Hit
---@field entity Entity
---@field point Vector # On its surface.
---@field normal Vector # Out of it.
---@field distance number # That the ray or the shape travelled.

---@class QueryOptions
---@field mask? string|string[] # The layers to look in; "-name" leaves one out.
---@field ignore? Entity|Entity[]
---@field regions? boolean # Find trigger regions too.
---@field rotation? number|VectorLike # Of the shape, in turns; a number is about z.

---@class Library.physics
physics = {}

---@param entity Entity
---@param impulse number|VectorLike # Counter-clockwise; a number is about z.
function physics.apply_angular_impulse(entity, impulse) end

---Pushes a dynamic body for one tick.
---@param entity Entity
---@param force VectorLike
---@param at? VectorLike # In the world; by default the centre of mass.
function physics.apply_force(entity, force, at) end

---Changes a dynamic body's velocity at once.
---@param entity Entity
---@param impulse VectorLike
---@param at? VectorLike # In the world; by default the centre of mass.
function physics.apply_impulse(entity, impulse, at) end

---Turns a dynamic body for one tick.
---@param entity Entity
---@param torque number|VectorLike # Counter-clockwise; a number is about z.
function physics.apply_torque(entity, torque) end

---@param point VectorLike
---@param options? QueryOptions
---@return Entity[]
function physics.at_point(point, options) end

---A ray passes out of a body that it starts in.
---@param from VectorLike
---@param to VectorLike
---@param options? QueryOptions
---@return Hit?
function physics.cast_ray(from, to, options) end

---One hit for each entity, nearest first.
---@param from VectorLike
---@param to VectorLike
---@param options? QueryOptions
---@return Hit[]
function physics.cast_ray_all(from, to, options) end

---@param shape table # As in a file, such as {circle = {r = 1}}.
---@param from VectorLike
---@param to VectorLike
---@param options? QueryOptions
---@return Hit?
function physics.cast_shape(shape, from, to, options) end

---@param shape table # As in a file, such as {circle = {r = 1}}.
---@param position VectorLike
---@param options? QueryOptions
---@return Entity[]
function physics.in_shape(shape, position, options) end

---Its corners in x and y. A curve has 16 sides to the turn.
---@param shape table
---@return Vector[]
function physics.outline(shape) end

---@class Library.random
random = {}

---@param probability number # From 0 to 1.
---@return boolean
function random.chance(probability) end

---Both ends can come up.
---@param least integer
---@param most integer
---@return integer
function random.integer(least, most) end

---From `least` up to `most`; by default from 0 up to 1.
---@param least? number
---@param most? number
---@return number
function random.number(least, most) end

---@generic T
---@param list T[]
---@return T
function random.pick(list) end

---@param seed integer
function random.seed(seed) end

---Shuffles the list in place, and returns it.
---@generic T
---@param list T[]
---@return T[]
function random.shuffle(list) end

---@class Library.log
log = {}

---@param ... any
function log.trace(...) end

---@param ... any
function log.debug(...) end

---@param ... any
function log.info(...) end

---@param ... any
function log.warn(...) end

---@param ... any
function log.error(...) end

---@class SoundOptions
---@field volume? number
---@field pitch? number
---@field loop? boolean # It goes on until it is stopped, or its entity is destroyed.
---@field bus? string # By default "effects".
---@field fade? number # The seconds that it takes to fade in.
---@field at? VectorLike # The place in the world that it is heard from.

---@class MusicOptions
---@field volume? number
---@field fade? number # The seconds that the old music and the new take to cross.
---@field loop? boolean # By default true.
---@field loop_start? number # Where each round after the first begins, in seconds.
---@field independent? boolean # It plays on through a pause or slow motion.

sound = {}

---Makes an entity that plays the clip and is then destroyed.
---@param clip string
---@param options? SoundOptions
---@param from? Entity # Gives it its time and its emitter, and gets `sound-finished`; by default the script's entity.
---@return Entity
function sound.play(clip, options, from) end

---Changes the music, unless this clip is playing already. With nil, it stops the music.
---@param clip? string
---@param options? MusicOptions
---@return Entity?
function sound.music(clip, options) end

---Does nothing if the sound is gone.
---@param playback? Entity
---@param fade? number # In seconds.
function sound.stop(playback, fade) end

---@param bus string
---@return number
function sound.volume(bus) end

---@param target string|Entity # A bus or a sound.
---@param volume number
---@param fade? number # In seconds.
function sound.set_volume(target, volume, fade) end

---@param clip string
---@return number # In seconds.
function sound.length(clip) end

---@class Tile
---@field tileset? string # By default the map's first.
---@field id? integer # Within its tileset.
---@field class? string
---@field flip_x? boolean
---@field flip_y? boolean
---@field flip_diagonal? boolean
---@field properties? table<string, any> # Those that its tileset gives it.

---Cells count from 0 at the map's top left, with y going down, as Tiled shows them.
tiles = {}

---@param layer Entity
---@param x integer
---@param y integer
---@return Tile? # Nil for an empty cell.
function tiles.get(layer, x, y) end

---@param layer Entity
---@param x integer
---@param y integer
---@param tile Tile|string|integer|nil # A string is a class, a number an id in the first tileset, and nil no tile.
function tiles.set(layer, x, y, tile) end

---@param layer Entity
---@param position VectorLike # In the world.
---@return integer x
---@return integer y
function tiles.cell_at(layer, position) end

---@param layer Entity
---@param x integer
---@param y integer
---@return Vector # The cell's middle in the world.
function tiles.position(layer, x, y) end

-- The rest is only in the files under tests/.

---Declares a test, which gets a game of its own.
---@param name string
---@param body fun()
---@overload fun(name: string, options: {scene: string?, seed: integer?}, body: fun())
function test(name, body) end

---@param ticks? integer # By default 1.
function step(ticks) end

---@param seconds number
function wait(seconds) end

---Steps until the condition gives a true value, and returns that.
---@generic T
---@param condition fun(): T
---@param seconds? number # After which the test fails; by default 10.
---@return T
function wait_until(condition, seconds) end

---Holds an action from the next tick on.
---@param action string
---@param value? number|VectorLike # By default 1.
function press(action, value) end

---@param action string
function release(action) end

---Presses an action for one tick, and releases it for another.
---@param action string
---@param value? number|VectorLike
function tap(action, value) end

---Sets a control, such as "key.space", as its device would.
---@param name string
---@param value number
function control(name, value) end

---Moves the mouse to a widget and clicks, which takes two ticks.
---@param widget Entity
function click(widget) end

---@return boolean
function has_quit() end

---Fails the test unless the two match.
---@param actual any
---@param expected any
---@param tolerance? number # For each number in them.
function expect(actual, expected, tolerance) end

---@param body fun()
---@param words? string # That the message must have.
function expect_error(body, words) end

---Fails the test unless the game has logged these words, and excuses the errors that have them.
---@param words string
function expect_log(words) end
