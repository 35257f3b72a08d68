# Sound, water and particles.

component:
  name: scenery::SoundSource
  was: [SoundSource]
  category: scenery
  description: A sound that loops at the entity's place.
  componentDependencies: [transform]
  onChange: rpg/effects.lua#sound_source
  members:
    - clip: {type: asset, description: A WAV or Ogg file.}
    - volume: {type: float, defaultValue: 1, range: [0, null], description: Multiplies the samples.}
    - radius: {type: float, defaultValue: 8, range: [0.01, null], description: The distance at which it falls silent.}
---
component:
  name: sfx::Music
  was: [Music]
  category: sfx
  description: The music for a place. Of those that reach the player, the one with the smallest radius plays.
  members:
    - clip: {type: asset, description: A WAV or Ogg file.}
    - radius: {type: optional<float>, range: [0, null], description: The default is everywhere.}
    - volume: {type: float, defaultValue: 1, range: [0, null], description: Multiplies the samples.}
    - fade: {type: duration, defaultValue: 1.5, range: [0, null], description: How long it takes to cross with other music.}
---
component:
  name: sfx::NowPlaying
  category: sfx
  description: On `game`, the music that the kit has started.
  implicit: true
  members:
    - clip: {type: string, canEdit: false, description: Its file.}
    - volume: {type: float, canEdit: false, description: At which it was started.}
    - playback: {type: entity, canEdit: false, description: The entity that plays it.}
---
component:
  name: sfx::WaterFx
  was: [WaterFx]
  category: sfx
  description: A sheet of water with glints that drift on it. Actors wade through it, and splash as they enter.
  componentDependencies: [transform]
  onChange: rpg/aspects.lua#water
  members:
    - size: {type: vec2, defaultValue: [1, 1], range: [0.001, null], description: Along x and z.}
    - color: {type: color, defaultValue: "#3f9fc8c8", description: "Of the water, with its alpha."}
    - flow: {type: vec2, defaultValue: [0.2, 0], description: Along x and z each second.}
    - wading: {type: float, defaultValue: 0.6, range: [0.01, 1], description: Multiplies the speed of an actor in it.}
---
type:
  name: ParticleEffect
  values: [fire, smoke, sparkles, fireflies]
---
component:
  name: sfx::Particles
  category: sfx
  description: A ready-made effect.
  componentDependencies: [transform]
  onChange: rpg/effects.lua#particles
  members:
    - effect: {type: ParticleEffect, description: Which it is.}
    - offset: {type: vec3, description: From the entity's origin.}
    - scale: {type: float, defaultValue: 1, range: [0.001, null], description: Multiplies its sizes and speeds.}
    - density: {type: float, defaultValue: 1, range: [0, null], description: Multiplies how many there are.}
    - color: {type: optional<color>, description: In place of the effect's own.}
