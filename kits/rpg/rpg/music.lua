-- The system that plays the music of the place where the player is.
local actors = require("rpg.actors")
local space = require("rpg.space")

local EVERYWHERE, FADE_OUT = 1e30, 1.5

function update()
  local player, playing = actors.player(), game.root().sfx_now_playing
  local place = space.nearest(game.query("sfx::Music"), function(entity)
    local radius = entity.sfx_music.radius
    if not radius then return EVERYWHERE end
    return player and player.world_position:distance(entity.world_position) <= radius and radius or nil
  end)
  local music = place and place.sfx_music
  if not music or music.clip == "" then
    if playing.clip == "" then return end
    if playing.playback then sound.stop(playing.playback, music and music.fade or FADE_OUT) end
    game.root().sfx_now_playing = {}
  elseif music.clip ~= playing.clip or music.volume ~= playing.volume then
    local playback = sound.music(music.clip, {volume = music.volume, fade = music.fade, independent = true})
    game.root().sfx_now_playing = {clip = music.clip, volume = music.volume, playback = playback}
  end
end
