-- The system that notices players in circles and rectangles, and spawns encounters.
local actors = require("rpg.actors")
local space = require("rpg.space")
local walking = require("rpg.walking")

---@param entity Entity
---@param trigger Component.trigger_Circle|Component.trigger_Rect
---@param players Entity[]
---@param contains fun(point: Vector): boolean
local function watch(entity, trigger, players, contains)
  local was_inside, inside, has_entered = {}, {}, false
  for index = 1, #trigger.inside do
    if trigger.inside[index] then was_inside[trigger.inside[index]] = true end
  end
  for _, player in ipairs(players) do
    if contains(player.world_position) then
      table.insert(inside, player)
      if not was_inside[player] then
        has_entered = true
        entity:send("player-entered", {actor = player})
      end
      was_inside[player] = nil
    end
  end
  for player in pairs(was_inside) do entity:send("player-exited", {actor = player}) end
  if has_entered or #inside ~= #trigger.inside then trigger.inside = inside end
end

---@param entity Entity
---@param players Entity[]
---@param dt number
local function roll(entity, players, dt)
  local encounter, nearness = entity.trigger_encounter, 0
  for _, player in ipairs(players) do
    nearness = math.max(nearness, 1 - space.distance(player.world_position, entity.world_position) / encounter.radius)
  end
  if nearness <= 0 or encounter.remaining == 0 or #encounter.enemies == 0 then return end
  local standing = {}
  for index = 1, #encounter.spawned do
    local enemy = encounter.spawned[index]
    if enemy and not actors.is_defeated(enemy) then table.insert(standing, enemy) end
  end
  if #standing >= encounter.limit or not random.chance(math.min(encounter.rate * nearness * dt, 1)) then return end
  local enemy = entity:spawn(random.pick(encounter.enemies))
  local place = space.somewhere_near(entity.world_position, encounter.scatter)
  enemy.world_position = navigation.nearest(place, walking.size(enemy)) or place
  table.insert(standing, enemy)
  encounter.spawned = standing
  encounter.remaining = encounter.remaining and encounter.remaining - 1
end

---@param dt number
function update(_, dt)
  local players = game.query("actor::Player")
  for _, entity in ipairs(game.query("trigger::Circle")) do
    local circle = entity.trigger_circle
    watch(entity, circle, players, function(point)
      local at = entity:to_local(point)
      return at ~= nil and math.abs(at.y) <= circle.height and vec(at.x, at.z):length() <= circle.radius
    end)
  end
  for _, entity in ipairs(game.query("trigger::Rect")) do
    local rect = entity.trigger_rect
    watch(entity, rect, players, function(point) return space.covers(entity, rect.size, rect.height, point) end)
  end
  for _, entity in ipairs(dt > 0 and game.query("trigger::Encounter") or {}) do roll(entity, players, dt) end
end
