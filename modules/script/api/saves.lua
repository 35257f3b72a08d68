---@meta

---What a slot holds, as far as is known without loading it.
---@class Slot
---@field slot string
---@field saved_at integer In seconds since 1970.
---@field version? string The game's, when it was saved.
---@field tick? integer
---@field about? table<string, any>
---@field entity? string The id of the entity, if one was saved alone.
---@field error? string Why it cannot be read.

---@class Library.saves
saves = {}

---Deletes the slot at once, and returns whether there was one.
---@param slot string
---@return boolean
function saves.delete(slot) end

---The slots, the newest first.
---@return Slot[]
function saves.list() end

---Loads the slot when the tick ends. Then `slot-loaded` or `slot-failed` goes to all.
---@param slot string
function saves.load(slot) end

---Saves the game, or one entity with what it owns, when the tick ends. Then `slot-saved` or `slot-failed` goes to all.
---@param slot string
---@param about? table<string, any> Shown by `saves.list`.
---@param entity? Entity
function saves.save(slot, about, entity) end

---What no load changes, such as unlocks.
---@class Library.profile
profile = {}

---A copy of all that it holds.
---@return table<string, any>
function profile.all() end

---A copy of the value.
---@param key string
---@param default? any
---@return any
function profile.get(key, default) end

---Nil removes the key.
---@param key string
---@param value any
function profile.set(key, value) end

---The version of the game that had last written the profile when this run began.
---@return string?
function profile.version() end
