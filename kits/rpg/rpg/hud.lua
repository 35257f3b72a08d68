-- The system that keeps ui::Hud up to date.
local actors = require("rpg.actors")
local uses = require("rpg.uses")
local windows = require("rpg.windows")

-- Looking for what is at hand is the dear part, and nobody sees it a few ticks late.
local PROMPT_TICKS = 10

---@param hud Component.ui_Hud
local function show_quest(hud)
  for _, quest in pairs(game.root().quest_log) do
    if quest.stages[quest.stage] then
      hud.quest, hud.task = quest.title, quest.stages[quest.stage]
      return
    end
  end
  hud.quest, hud.task = "", ""
end

function update()
  for _, entity in ipairs(game.query("ui::Hud")) do
    local hud, player = entity.ui_hud, actors.player()
    if not player then return end
    local health, purse = player.actor_health, player.inventory_container
    hud.hp, hud.max, hud.coins = health and health.hp or 1, health and health.max or 1, purse and purse.coins or 0
    show_quest(hud)
    if game.tick() % PROMPT_TICKS == 0 then
      local thing = not windows.current() and uses.at_hand(player)
      hud.prompt = thing and uses.verb(thing, player) .. ": " .. thing.name or ""
    end
  end
end
