---@meta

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
