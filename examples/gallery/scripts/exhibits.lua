local BIRDS = 400
local PAPERS = {"#fff3dc", "#fff3dc", "#ffd070", "#f09850", "#e8604c"}

-- Hangs the birds in a spiral that widens towards the skylight.
---@param flock Entity
function hang_birds(_, flock)
  for i = 1, BIRDS do
    local rise = math.sqrt(i / BIRDS)
    local heading = rise * 3
    local place = vec(0.5 + rise * 1.8 + random.number(-0.3, 0.3), 0):rotated(heading)
    local height = 3.3 + rise * 2.1 + random.number(-0.15, 0.15)
    game.spawn("bird", {at = {place.x, height, -place.y}, heading = heading, color = random.pick(PAPERS)}, flock)
  end
end

---@param tray Entity
function drop(_, tray)
  if tray.vars.load then tray.vars.load:destroy() end
  tray.vars.load = game.spawn("load", {}, tray)
end

-- Ends the beam at whatever is under the gauge.
---@param gauge Entity
function measure(_, gauge)
  local top = gauge.world_position
  local hit = physics.cast_ray(top, top - vec(0, 10, 0))
  if not hit then return end
  gauge.vars.height = hit.point.y
  gauge:child("beam").scale.y = hit.distance
  gauge:child("reading").position.y = 0.2 - hit.distance
end
