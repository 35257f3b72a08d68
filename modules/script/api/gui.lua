---@meta

---@class Library.gui
gui = {}

---The top left corner and the size of a widget, in GUI pixels with y down. Nil if it is not showing.
---@param entity Entity
---@return Vector? corner
---@return Vector? size
function gui.box(entity) end

---Whether the control has the focus of the menu that takes the input.
---@param entity Entity
---@return boolean
function gui.has_focus(entity) end

---The names of the files in languages/, sorted.
---@return string[]
function gui.languages() end

---The `mouse.x` and `mouse.y` of a widget's middle. Nil if it is not showing.
---@param entity Entity
---@return Vector?
function gui.pointer(entity) end

---What the entity's text says, translated and with its properties filled in.
---@param entity Entity
---@return string?
function gui.text(entity) end

---The entry of the current language, or else of the fallback language.
---@param key string
---@return string?
function gui.translate(key) end
