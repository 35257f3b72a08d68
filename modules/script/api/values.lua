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
