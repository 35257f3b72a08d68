---@meta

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
