-- Plays the gallery as a person does, with the keys and the mouse.
local visitor = {}

function visitor.body() return game.find("hall/visitor") end

-- Holds an arrow key until it faces the place.
function visitor.face(place)
  local function turns_left()
    local way = vec(place) - visitor.body().position
    return (vec(-way.z, -way.x):angle() - visitor.body().rotation.y + 0.5) % 1 - 0.5
  end
  local key = turns_left() > 0 and "key.left" or "key.right"
  control(key, 1)
  wait_until(function() return math.abs(turns_left()) < 0.006 end)
  control(key, 0)
end

function visitor.walk_to(x, z)
  visitor.face({x, 0, z})
  control("key.w", 1)
  wait_until(function() return visitor.body().position:distance({x, 0.9, z}) < 0.4 end)
  control("key.w", 0)
  wait(0.15)
end

function visitor.hit(name)
  control(name, 1)
  step()
  control(name, 0)
  step()
end

-- Clicks where the entity shows, and returns the title that the card then has.
function visitor.click_on(entity)
  local point = camera.to_screen(entity.world_position)
  assert(math.abs(point.x) < 1 and math.abs(point.y) < 1, entity.id .. " is out of sight")
  control("mouse.x", point.x)
  control("mouse.y", point.y)
  visitor.hit("mouse.left")
  return gui.text(game.find("hall/guide/card/title"))
end

return visitor
