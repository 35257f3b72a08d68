---@meta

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
