-- LÖVE's side of the row `sprites`, which puts COUNT and FRAMES before this. It runs on LuaJIT.
-- luacheck: std luajit+love, read globals COUNT FRAMES io
---@diagnostic disable: undefined-global
local graphics = love.graphics

local function make_sprites(atlas)
  local sprites = require("ffi").new("struct { float x, y, dx, dy; }[?]", COUNT)
  for i = 0, COUNT - 1 do
    local sprite = sprites[i]
    sprite.x, sprite.y = 40 + i * 37 % 1201, 40 + i * 53 % 641
    sprite.dx, sprite.dy = i % 7 / 4 - 0.75, i % 5 / 4 - 0.5
  end
  local cells = {}
  for i = 0, 63 do cells[i] = graphics.newQuad(i % 8 * 8, math.floor(i / 8) * 8, 8, 8, atlas) end
  return sprites, cells
end

local function draw_frame(sprites, cells, batch, canvas)
  local add = batch.add
  batch:clear()
  for i = 0, COUNT - 1 do
    local sprite = sprites[i]
    sprite.x, sprite.y = sprite.x + sprite.dx, sprite.y + sprite.dy
    add(batch, cells[i % 64], sprite.x, sprite.y)
  end
  graphics.setCanvas(canvas)
  graphics.clear(0.08, 0.09, 0.12)
  graphics.draw(batch, -4, -4)
  graphics.setCanvas()
  -- Reading one pixel waits until all are drawn.
  canvas:newImageData(1, 1, 0, 0, 1, 1):release()
end

function love.run()
  love.window.setMode(1, 1, {vsync = 0})
  local atlas = graphics.newImage("atlas.tga")
  local sprites, cells = make_sprites(atlas)
  local batch, canvas = graphics.newSpriteBatch(atlas, COUNT, "stream"), graphics.newCanvas(1280, 720)
  io.stdout:setvbuf("line")
  print("ready")
  while io.read() do
    local start = love.timer.getTime()
    for _ = 1, FRAMES do draw_frame(sprites, cells, batch, canvas) end
    local seconds, sum = love.timer.getTime() - start, 0
    for i = 0, batch:getCount() - 1 do sum = sum + sprites[i].x + sprites[i].y end
    print(("%.0f %.17g"):format(seconds / FRAMES * 1e9, sum))
  end
  return function() return 0 end
end
