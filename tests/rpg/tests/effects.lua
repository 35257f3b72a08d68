local yard = require("yard")

test("sounds", function()
  local brook = yard.make({3, 0, 0}, {["scenery::SoundSource"] = {clip = "brook.ogg", radius = 6}})
  expect({brook.audio_playback, brook.audio_emitter}, {{clip = "brook.ogg", loop = true}, {range = 6}})
  brook.sound_source = nil
  step()
  expect(brook.audio_playback or brook.audio_emitter, nil)
  local theme = yard.make({0, 0, 0}, {["sfx::Music"] = {clip = "theme.ogg", fade = 0}})
  yard.make({6, 0, 0}, {["sfx::Music"] = {clip = "inn.ogg", radius = 2, fade = 0}})
  local function heard()
    return game.count("audio-playback") == 1 and game.first("audio-playback").audio_playback.clip
  end
  expect(heard(), "theme.ogg")
  yard.put(yard.hero(), {5, 0, 0})
  expect(heard(), "inn.ogg")
  theme.music = nil
  yard.put(yard.hero(), {0, 0, 0})
  wait(1.6)
  expect(game.count("audio-playback"), 0)
end)

test("water and particles", function()
  local pool = yard.make({0, 0.1, 0}, {["sfx::WaterFx"] = {size = {8, 8}, wading = 0.5}})
  step()
  expect({pool.model[1].mesh.plane.w, game.count("particles")}, {8, 2})
  press("move", {1, 0})
  wait(0.3)
  expect(yard.hero().kinematic_body.velocity.x, 3, 0.01)
  local fire = yard.make({0, 0, 9}, {["sfx::Particles"] = {effect = "fire", offset = {0, 1, 0}}})
  local rate = fire.particles.rate
  fire.sfx_particles.density = 2
  step()
  expect(fire.particles, {rate = rate * 2, offset = {0, 1, 0}, blend = "add"})
  fire.sfx_particles = nil
  step()
  expect(fire.particles, nil)
end)
