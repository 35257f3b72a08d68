-- The one window that is open at a time, made of the blueprints rpg/window, rpg/row and rpg/choice.
local words = require("rpg.words")

local windows = {}

local ROWS_A_PAGE = 8

---@class rpg.Choice
---@field label string
---@field deed string
---@field item? Entity
---@field number? integer

---@class rpg.Row
---@field label string
---@field icon? string
---@field choices rpg.Choice[]

---@class rpg.Contents
---@field title string
---@field text? string
---@field style? string A state of rpg/window.
---@field rows? rpg.Row[]
---@field choices rpg.Choice[] Escape presses the last.

---@return Entity?
function windows.current()
  for _, window in ipairs(game.query("ui::Window")) do
    if window.visible then return window end
  end
end

function windows.close()
  local window = windows.current()
  if not window then return end
  game.root().time_aware.time_scale = window.ui_window.time_scale
  window.visible = false
  window:destroy()
end

---@param widget Entity?
---@param text string?
local function write(widget, text)
  if not widget then return end
  widget.text.value = (text or ""):gsub("{", "{{")
  if not text then widget.visible = false end
end

---@param parent Entity?
---@param choices rpg.Choice[]
---@return Entity? last
local function add_buttons(parent, choices)
  local button
  for _, choice in ipairs(choices) do
    button = game.spawn("rpg/choice", nil, parent)
    write(button, choice.label)
    button.ui_choice.deed, button.ui_choice.item = choice.deed, choice.item
    button.ui_choice.number = choice.number or 0
  end
  return button
end

---@param picture Entity?
---@param image string?
---@param region VectorLike?
local function illustrate(picture, image, region)
  if not picture then return end
  picture.icon.image, picture.icon.region = image or "", region or {0, 0, 0, 0}
  if picture.icon.image == "" then picture.visible = false end
end

---Shows one page of its rows. Past the last it starts again.
---@param window Entity
---@param page integer
function windows.turn_to(window, page)
  local rows = assert(window:child("rows")).children
  page = page * ROWS_A_PAGE < #rows and page or 0
  window.ui_window.page = page
  for index, row in ipairs(rows) do row.visible = (index - 1) // ROWS_A_PAGE == page end
end

---Opens a window in place of any other, and stops the game's time until it is closed.
---@param actor Entity
---@param subject Entity
---@param contents rpg.Contents
function windows.open(actor, subject, contents)
  windows.close()
  -- The game owns it, since time would never start again if it went with a scene.
  local window, clock = game.spawn("rpg/window", nil, game.root()), game.root().time_aware
  window.ui_window = {actor = actor, subject = subject, time_scale = clock.time_scale}
  game.root():set("time-aware.time-scale", 0)
  write(window:child("title"), contents.title)
  write(window:child("text"), contents.text)
  local portrait = subject.actor_portrait
  illustrate(window:child("portrait"), portrait and portrait.image, portrait and portrait.region)
  for _, row in ipairs(contents.rows or {}) do
    local made = game.spawn("rpg/row", nil, window:child("rows"))
    write(made:child("label"), row.label)
    illustrate(made:child("icon"), row.icon)
    add_buttons(made, row.choices)
  end
  windows.turn_to(window, 0)
  if #(contents.rows or {}) > ROWS_A_PAGE then
    add_buttons(window:child("choices"), {{label = words.get("more"), deed = "more-rows"}})
  end
  window.menu.cancel = add_buttons(window:child("choices"), contents.choices)
  if contents.style then window:start({{state = contents.style}}) end
end

return windows
