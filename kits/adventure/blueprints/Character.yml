comment: A RoomObject that walks and speaks. A game may replace each behaviour by its name.
import: RoomObject
walker:
speaker:
behaviors:
  walking: {source: adventure/character.lua, on: {tick: walk}}
  riding: {source: adventure/character.lua, on: {tick: ride, arrived: ride}}
  scaling: {source: adventure/character.lua, on: {tick: scale}}
  posing: {source: adventure/character.lua, on: {tick: pose}}
