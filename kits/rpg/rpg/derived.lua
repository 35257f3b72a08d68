-- The engine's components that the kit works out from aspects.
local derived = {}

---Gives the entity a component, or takes it away if the value is nil. One that the game gave it is left alone.
---@param entity Entity
---@param name string
---@param value any
function derived.set(entity, name, value)
  local names, is_ours = {}, false
  for _, listed in ipairs(entity.derived or {}) do
    if listed == name then is_ours = true else table.insert(names, listed) end
  end
  if not is_ours and (value == nil or entity:has(name)) then return end
  if value == nil then
    entity:remove(name)
  else
    entity:add(name, value)
    table.insert(names, name)
    table.sort(names)
  end
  entity.derived = names[1] and names or nil
end

---The same for a component that also holds progress, such as a place in a clip. It is saved, and only patched here.
---@param entity Entity
---@param name string
---@param fields table<string, any>?
function derived.patch(entity, name, fields)
  if not fields then
    entity:remove(name)
    return
  end
  local component = entity:add(name)
  for field, value in pairs(fields) do component[field] = value end
end

return derived
