---@meta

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
