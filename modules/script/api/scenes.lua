---@meta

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
