-- The kit's steps, but for `choose` and `respond`. One that returns false is called again in the next tick.
local space = require("adventure.space")
local story = require("adventure.story")

-- A line stays this much longer than it takes to say.
local READING_SECONDS = 1

---A step of a room, an area or the game is the player's.
---@param entity Entity
---@param component string
---@return Entity
local function actor(entity, component)
  if entity:has(component) or component == "inventory" and story.items_of(entity) and entity.interactive then
    return entity
  end
  if entity.interactive then error(("'%s' has no '%s', which this step needs"):format(entity.id, component), 0) end
  return story.player()
end

---@param entity Entity
---@return string[]
local function items_of(entity)
  local holder = actor(entity, "inventory")
  return story.items_of(holder) or error(("'%s' has no inventory"):format(holder.id), 0)
end

---@param entity Entity
---@param arguments Step.walk
---@param memory table
function walk(entity, arguments, memory)
  entity = actor(entity, "walker")
  if entity.player and arguments.wait then story.hold() end
  -- Nobody sets out for a thing that has gone.
  local to = arguments.to and arguments.to.entity
  if not memory.begun and (to or not arguments.to) then
    space.send(entity, vec(arguments.x, arguments.y) + (to and space.stand(to) or vec(0, 0)), to)
  end
  memory.begun = true
  return not arguments.wait or not entity.walker.destination
end

---@param entity Entity
---@param arguments Step.face
function face(entity, arguments)
  entity = actor(entity, "walker")
  if arguments.to then
    space.face(entity, space.position(arguments.to) - space.position(entity))
  else
    entity.walker.facing = arguments.direction
  end
end

---@param entity Entity
---@param arguments Step.say|Step.reply
---@param memory table
function say(entity, arguments, memory)
  entity = actor(entity, "speaker")
  if entity.player then story.hold() end
  local speaker = entity.speaker
  if not memory.begun then
    local line = story.translate(arguments.text)
    speaker.line, memory.begun = line, true
    speaker.left = arguments.time > 0 and arguments.time or READING_SECONDS + utf8.len(line) / speaker.pace
    if speaker.voice ~= "" then sound.play("/" .. speaker.voice, {pitch = 0.9 + #line % 5 * 0.05}, entity) end
  end
  return speaker.line == ""
end

---@param arguments Step.reply
---@param memory table
function reply(_, arguments, memory)
  local other = story.player().player.thing
  if not other and memory.begun then return true end
  if not other then error("nobody is there to reply; give 'choose' a 'with', or use 'say' with 'on'", 0) end
  if not other.speaker then error(("'%s' has no 'speaker', so it cannot reply"):format(other.id), 0) end
  return say(other, arguments, memory)
end

---@param entity Entity
---@param arguments Step.go
local function move_to_room(entity, arguments)
  if entity.owner ~= game.root() then
    error(("'%s' belongs to its room; only a global character can go to another"):format(entity.id), 0)
  end
  local at = arguments.at or space.position(entity)
  entity.resident, entity.parent = {room = arguments.room}, game.root()
  if entity.player and scene.current().id ~= arguments.room then scene.change(arguments.room) end
  entity.world_position, entity.walker.facing = at, arguments.facing or entity.walker.facing
  space.stop(entity)
end

---@param entity Entity
---@param arguments Step.go
---@param memory table
---@param dt number
function go(entity, arguments, memory, dt)
  local traveller = actor(entity, "walker")
  if not traveller.player then return move_to_room(traveller, arguments) end
  -- The thread's own entity may not outlast the room.
  if traveller ~= entity then return story.play(memory, function() return {{{go = arguments}}} end) end
  story.hold()
  memory.time = (memory.time or 0) + dt
  local fade = arguments.fade
  if memory.time >= fade and not memory.moved then
    move_to_room(traveller, arguments)
    memory.moved = true
  end
  local light = fade > 0 and math.min(1, math.abs(memory.time - fade) / fade) or 1
  game.root().tint = {light, light, light, 1}
  return memory.time >= 2 * fade
end

---@param items string[]
---@param item string
---@return boolean
local function remove(items, item)
  local index = story.index_of(items, item)
  if index then table.remove(items, index) end
  return index ~= nil
end

---@param entity Entity
---@param arguments Step.give
function give(entity, arguments)
  local item, from = arguments.item, arguments.from
  story.holder("items", item)
  local items = items_of(entity)
  if not from or from.entity and remove(items_of(from.entity), item) then table.insert(items, item) end
end

---@param entity Entity
---@param arguments Step.take
function take(entity, arguments)
  give(entity, {item = arguments.item})
  local thing = story.player().player.thing
  if thing then thing:destroy() end
end

---@param entity Entity
---@param arguments Step.lose
function lose(entity, arguments)
  remove(items_of(entity), arguments.item)
end

---@param arguments Step.learn
function learn(_, arguments)
  story.holder("facts", arguments.fact)[arguments.fact] = true
end

---@param arguments Step.forget
function forget(_, arguments)
  story.holder("facts", arguments.fact)[arguments.fact] = false
end

---@param arguments Step.cutscene
---@param memory table
function cutscene(_, arguments, memory)
  -- Once it has begun it may leave the room that holds it.
  return story.play(memory, function() return memory.part and {} or {story.entry("cutscenes", arguments.name)} end)
end
