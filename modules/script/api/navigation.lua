---@meta

---@class Walker
---@field radius? number # How far it keeps from edges and obstacles; by default 0.
---@field step? number # The rise between floors that it walks over; by default 0.5.
---@field height? number # The room that it needs above a floor; by default 1.5.
---@field within? Entity # Only the areas, obstacles and links at or below this count.
---@field ignore? Entity # The obstacles at or below this do not count.

---@class Waypoint
---@field position Vector # In the world.
---@field area? Entity # That it lies in; nil for a start that is off the ground.
---@field link? Entity # The link that is crossed from the point before to this one.

---@class Path
---@field points Waypoint[] # The first is the start.
---@field reached boolean # If false, it ends as near to the goal as it can.
---@field length number
---@field cost number

---@class Library.navigation
navigation = {}

---@param point VectorLike
---@param walker? Walker
---@return Entity? # Nil where the walker cannot stand.
function navigation.area_at(point, walker) end

---@param from VectorLike
---@param to VectorLike
---@param walker? Walker
---@return Path? # Nil if there is nowhere to stand.
function navigation.find_path(from, to, walker) end

---The nearest place where the walker can stand.
---@param point VectorLike
---@param walker? Walker
---@return Vector? position
---@return Entity? area
function navigation.nearest(point, walker) end
