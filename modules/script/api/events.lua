---@meta

---What every event has.
---@class BareEvent
---@field type string
---@field to Entity? # Nil if it went to all.
---@field source_entity Entity?
---@field source_node string?
---@field trigger_data any
local BareEvent = {}

---Sends an event from the handler's entity: to all, or to the entity that the data has as `to`.
---@param type EventType
---@param data? table<string, any>
function BareEvent:emit(type, data) end

---An event with any data.
---@class Event: BareEvent
---@field [string] any

---@class Event.start: BareEvent

---@class Event.tick: BareEvent
---@field dt number # Seconds of the entity's own time.

---@class Event.action: BareEvent
---@field action string
---@field value any # A number, or a vector for a stick or a touch.
---@field pressed boolean

---@class Event.state_changed: BareEvent
---@field state string?
---@field previous string?
