# What the kit's windows and HUD keep.

component:
  name: ui::Window
  category: ui
  description: The window that is open. The game stands still meanwhile.
  members:
    - actor: {type: entity, description: Who is looking at it.}
    - subject: {type: entity, description: What it is about.}
    - page: {type: int, description: "Of its rows, from 0."}
    - time-scale: {type: float, defaultValue: 1, description: What the game's goes back to.}
---
component:
  name: ui::Choice
  category: ui
  description: What a button in a window does.
  members:
    - deed: {type: string, description: One of those in rpg/screens.lua.}
    - item: {type: entity, description: The item that it acts on.}
    - number: {type: int, description: The answer that it gives.}
---
component:
  name: ui::Hud
  category: ui
  description: What there is to show about the player. The kit keeps it up to date.
  members:
    - hp: {type: int, description: The player's health.}
    - max: {type: int, description: The most that it can be.}
    - coins: {type: int, description: The player's money.}
    - prompt: {type: string, description: What the player can use from here.}
    - quest: {type: string, description: The title of the quest that is shown.}
    - task: {type: string, description: What there is to do in it.}
