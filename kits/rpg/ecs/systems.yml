# In the order in which they run. A game replaces one by declaring a system of the same name.

system: {name: RpgPlayer, source: rpg/player.lua}
---
system: {name: RpgGoals, source: rpg/goals.lua, families: [main: [actor::Activity: write, actor::Goals: read]]}
---
system: {name: RpgErrands, source: rpg/errands.lua, families: [main: [actor::Activity: write]]}
---
system: {name: RpgWalking, source: rpg/walking.lua, families: [main: [actor::Activity: write]]}
---
system: {name: RpgPortals, source: rpg/portals.lua, families: [main: [actor::Activity: write]]}
---
system: {name: RpgInteraction, source: rpg/interaction.lua, messages: [interact: receive]}
---
system: {name: RpgTriggers, source: rpg/triggers.lua}
---
system: {name: RpgMechanics, source: rpg/mechanics.lua}
---
system: {name: RpgMovingParts, source: rpg/moving_parts.lua, families: [main: [scenery::MovingPart: write]]}
---
system: {name: RpgMusic, source: rpg/music.lua}
---
system: {name: RpgHud, source: rpg/hud.lua}
