local yard = require("yard")

local ASPECTS = {
  "floor::StdSurface", "floor::NoiseSurface", "floor::Geometry", "floor::Nav", "scenery::Models",
  "scenery::Colliders", "scenery::Marks", "scenery::Container", "scenery::Door", "scenery::Stairs",
  "scenery::Ladder", "scenery::Sign", "scenery::PortalAperture", "scenery::PortalTarget", "scenery::LightSource",
  "scenery::SoundSource", "scenery::WallSize", "mechanics::PushButton", "mechanics::ToggleButton",
  "mechanics::PressurePlate", "mechanics::ControlledOpenable", "mechanics::AutoDoor", "trigger::Circle",
  "trigger::Rect", "trigger::Encounter", "scenery::Waymark", "sfx::Music", "sfx::WaterFx", "sfx::Particles",
  "actor::Model", "actor::ColorSlots", "actor::Colors", "actor::FeatureSlots", "actor::Features",
  "actor::EquippedSlots", "actor::Equipped", "actor::Skills", "actor::Physics", "actor::Gender", "actor::Ally",
  "actor::Portrait", "actor::Goals", "inventory::Item", "inventory::Container", "inventory::Equippable",
  "inventory::Weapon", "inventory::Document", "inventory::QuestItem",
}

test("every aspect comes and goes without a fault, alone and with all the others", function()
  local all = yard.floor({1, 0, 0}, {})
  for _, name in ipairs(ASPECTS) do
    local one = yard.floor({1, 0, 0}, {})
    one:add(name)
    all:add(name)
    step()
    yard.use(one)
    require("rpg.windows").close()
    one:remove(name)
    step()
    expect(one.model or one.static_body or one.particles or one.path_link or one.character, nil)
    one:destroy()
  end
  for _, name in ipairs(ASPECTS) do
    all:remove(name)
    step()
  end
  expect(all.derived, nil)
end)
