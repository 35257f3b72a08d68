local yard = {}

function yard.hero() return game.find("yard/hero") end

-- The hooks have run by the time that this returns.
function yard.make(at, aspects, parent, blueprint)
  local entity = blueprint and game.spawn(blueprint) or game.create(parent)
  entity.position = at
  for name, value in pairs(aspects) do entity:add(name, value) end
  step()
  return entity
end

function yard.floor(at, aspects) return yard.make(at, aspects, nil, "floor") end

function yard.patch(at, aspects) return yard.make(at, aspects, nil, "patch") end

function yard.item(holder, fields, aspects)
  aspects = aspects or {}
  aspects["inventory::Item"] = fields
  return yard.make({0, 0, 0}, aspects, holder)
end

function yard.put(actor, at)
  actor.world_position = at
  step(3)
end

function yard.use(thing, actor)
  thing:send("interact", {actor = actor or yard.hero()})
  step(2)
end

function yard.walk(actor, point)
  actor:start({{["go-to"] = {point = point}}})
  step(2)
  wait_until(function() return #actor.actor_activity.path + #actor.actor_activity.climb == 0 end)
  wait(0.2)
end

function yard.click_at(point)
  local place = camera.to_screen(point)
  control("mouse.x", place.x)
  control("mouse.y", place.y)
  control("mouse.left", 1)
  step()
  control("mouse.left", 0)
  step()
end

function yard.shown(part)
  local window = game.first("ui::Window")
  return window and gui.text(window:child(part))
end

function yard.choose(label)
  for _, button in ipairs(game.query("ui::Choice")) do
    if gui.text(button) == label and gui.box(button) then
      click(button)
      return step(2)
    end
  end
  error("there is no button '" .. label .. "'")
end

-- How high the highest solid is at a place.
function yard.height(x, z)
  local hit = physics.cast_ray({x, 9, z}, {x, -9, z}, {mask = "-actors"})
  return hit and hit.point.y
end

function yard.path(from, to) return navigation.find_path(from, to, {radius = 0.3}) end

return yard
