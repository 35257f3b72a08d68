local yard = require("yard")

test("surfaces", function()
  local floor = yard.floor({15, 0, 0},
    {["floor::StdSurface"] = {color = "#ff0000", texture = "tiles.png", unlit = true}})
  expect(floor.model[1].material, {color = {r = 1, g = 0}, texture = "tiles.png", unlit = true})
  floor["floor::NoiseSurface"] = {color = "#000000", color_alt = "#ffffff", roughness_alt = 0, grain = 0.1}
  step()
  local darkest, lightest = floor.model[1].material, floor.model[5].material
  expect({darkest.color.r, darkest.roughness, lightest.color.r, lightest.roughness}, {0, 1, 1, 0})
  floor.noise_floor_surface, floor.std_floor_surface = nil, nil
  step()
  expect(floor.model or floor.static_body or floor.walkable_area or floor.derived, nil)
end)

test("geometry", function()
  local ground = game.find("yard/ground")
  expect({yard.height(9, 9), #ground.model}, {0, 2})
  ground.floor_geometry = {size = {30, 4}, raise = -0.5, sides = false}
  step()
  expect({yard.height(14, 1), #ground.model}, {-0.5, 1})
  expect(yard.height(9, 9), nil)
  local patch = yard.patch({3, 0, 0}, {TerrainEffect = {effect = {"soil"}, effect_strength = 0.5, elevation = 0.2}})
  expect({patch.model[1].material.color.a, patch.model[1].mesh.box.h}, {0.5, 0.2})
end)

test("paths", function()
  local bog = yard.floor({0, 0, 0}, {["floor::Geometry"] = {size = {4, 4}}, ["floor::Nav"] = {cost = 10}})
  assert(yard.path({-4, 0, 0}, {4, 0, 0}).length > 9)
  bog.floor_nav.cost = 1
  step()
  expect(yard.path({-4, 0, 0}, {4, 0, 0}).length, 8)
  bog.floor_nav.blocked = true
  step()
  assert(yard.path({-4, 0, 0}, {4, 0, 0}).length > 9)
  bog:destroy()
  yard.patch({0, 0, 0}, {TerrainHole = {}})
  assert(yard.path({-4, 0, 0}, {4, 0, 0}).length > 8.1)
end)
