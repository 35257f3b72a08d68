---@meta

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
