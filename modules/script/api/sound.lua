---@meta

---@class SoundOptions
---@field volume? number
---@field pitch? number
---@field loop? boolean # It goes on until it is stopped, or its entity is destroyed.
---@field bus? string # By default "effects".
---@field fade? number # The seconds that it takes to fade in.
---@field at? VectorLike # The place in the world that it is heard from.

---@class MusicOptions
---@field volume? number
---@field fade? number # The seconds that the old music and the new take to cross.
---@field loop? boolean # By default true.
---@field loop_start? number # Where each round after the first begins, in seconds.
---@field independent? boolean # It plays on through a pause or slow motion.

sound = {}

---Makes an entity that plays the clip and is then destroyed.
---@param clip string
---@param options? SoundOptions
---@param from? Entity # Gives it its time and its emitter, and gets `sound-finished`; by default the script's entity.
---@return Entity
function sound.play(clip, options, from) end

---Changes the music, unless this clip is playing already. With nil, it stops the music.
---@param clip? string
---@param options? MusicOptions
---@return Entity?
function sound.music(clip, options) end

---Does nothing if the sound is gone.
---@param playback? Entity
---@param fade? number # In seconds.
function sound.stop(playback, fade) end

---@param bus string
---@return number
function sound.volume(bus) end

---@param target string|Entity # A bus or a sound.
---@param volume number
---@param fade? number # In seconds.
function sound.set_volume(target, volume, fade) end

---@param clip string
---@return number # In seconds.
function sound.length(clip) end
