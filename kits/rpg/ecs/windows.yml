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
    - item: entity
    - number: int
---
component:
  name: ui::Hud
  category: ui
  description: What there is to show about the player. The kit keeps it up to date.
  members:
    - hp: int
    - max: int
    - coins: int
    - prompt: {type: string, description: What the player can use from here.}
    - quest: string
    - task: string
