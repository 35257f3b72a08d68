---@meta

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
