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
