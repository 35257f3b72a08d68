---@meta

---@class Library.input
input = {}

---The value of a control such as "mouse.x", whether an action or a menu takes it or not; 0 if there is none.
---@param name string
---@return number
function input.control(name) end

---The names of the game's actions.
---@return string[]
function input.actions() end

---Binds controls, written as in game.yml, and stores the choice. Nil returns to the default.
---@param action string
---@param controls? string|table
function input.bind(action, controls) end

---@param action string
---@return any
function input.bindings(action) end

---@param action string
---@return boolean
function input.just_pressed(action) end

---@param action string
---@return boolean
function input.just_released(action) end

---@param context string
---@return boolean was_pushed
function input.pop_context(context) end

---@param action string
---@return boolean
function input.pressed(action) end

---@param context string
function input.push_context(context) end

---A number, or a vector for a stick or a touch.
---@param action string
---@return any
function input.value(action) end
