function wear(entity, armour)
  entity.health.max = entity.health.max + armour.bonus
end

function doff(entity, armour)
  entity.health.max = entity.health.max - armour.bonus
end

function glide(entity, arguments, memory, dt)
  memory.from = memory.from or copy(entity.position)
  memory.time = math.min((memory.time or 0) + dt, arguments.time)
  entity.position = memory.from + vec(arguments.by * memory.time / arguments.time, 0)
  return memory.time >= arguments.time
end

function mark(event, entity)
  entity.vars.marked = event.type
end

-- Each call makes one small change, and only the next call's memory can show it.
function fidget(entity, _, memory)
  local inner = memory.inner
  if not inner then memory.inner = {number = 1, spare = true}
  elseif math.type(inner.number) == "integer" then inner.number = 1.0
  elseif inner.spare then inner.spare = nil
  elseif inner.number then inner.number, inner.other = nil, 1.0
  else entity.vars.fidgeted = true end
  return entity.vars.fidgeted == true
end
