---@meta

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
