-- Questions about actors.
local actors = {}

---@return Entity?
function actors.player()
  return game.first("actor::Player")
end

---@param actor Entity
---@return boolean
function actors.is_defeated(actor)
  return actor.actor_health ~= nil and actor.actor_health.hp <= 0
end

---@param actor Entity
---@param name string
---@return integer
function actors.skill(actor, name)
  return actor.actor_skills and actor.actor_skills[name] or 0
end

---@param ally Component.actor_Ally
---@param other Component.actor_Ally
local function hates(ally, other)
  for _, side in ipairs(ally.enemies) do
    if side == other.side then return true end
  end
  return false
end

---Whether the other still stands, and one of the two would fight the other.
---@param actor Entity
---@param other Entity
---@return boolean
function actors.is_foe(actor, other)
  local ours, theirs = actor.actor_ally, other.actor_ally
  if not ours or not theirs or actor == other or not other.actor_health or actors.is_defeated(other) then
    return false
  end
  return hates(ours, theirs) or hates(theirs, ours)
end

---Plays the clip that its armature has for standing, walking, attacking or being defeated.
---@param actor Entity
---@param pose string
function actors.pose(actor, pose)
  local playing, clips = actor.model_animation, actor.armature and actor.armature.clips
  if not playing or not clips then return end
  local is_striking = playing.clip == clips.attack and not (playing.playing == clips.attack and playing.finished)
  if playing.clip ~= clips[pose] and (pose == "defeated" or not is_striking) then playing.clip = clips[pose] end
end

return actors
