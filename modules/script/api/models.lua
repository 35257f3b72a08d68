---@meta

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
