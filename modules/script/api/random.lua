---@meta

---@class Library.random
random = {}

---@param probability number # From 0 to 1.
---@return boolean
function random.chance(probability) end

---Both ends can come up.
---@param least integer
---@param most integer
---@return integer
function random.integer(least, most) end

---From `least` up to `most`; by default from 0 up to 1.
---@param least? number
---@param most? number
---@return number
function random.number(least, most) end

---@generic T
---@param list T[]
---@return T
function random.pick(list) end

---@param seed integer
function random.seed(seed) end

---Shuffles the list in place, and returns it.
---@generic T
---@param list T[]
---@return T[]
function random.shuffle(list) end
