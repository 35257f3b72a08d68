function record(event, entity)
  entity.vars.heard = entity.vars.heard or {}
  table.insert(entity.vars.heard, event.type)
  local last = {}
  for key, value in pairs(event) do last[key] = value end
  last.folded = event.HitPoints
  entity.vars.last = last
end

function relay(event)
  event:emit("ping", {to = event.target, word = "hello"})
end

function die(event, entity)
  entity:destroy()
  event:emit("ping")
end

function count_ticks(event, entity)
  entity.vars.ticks = (entity.vars.ticks or 0) + 1
  entity.vars.time = (entity.vars.time or 0) + event.dt
end
