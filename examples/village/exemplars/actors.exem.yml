Person:
  type: Actr
  aspects:
    Armature: {armature: "models/person:Person"}
    actor::Model: "models/person:Person"
    actor::ColorSlots: [Face, Hair, Tunic, Legs, Hat]
    actor::FeatureSlots: [HairShort, HairLong, Beard, Hat, Helmet, Skirt, Apron]
    actor::EquippedSlots: [Hand, OffHand]
    actor::Physics: {speed: 3.6}
    actor::Ally: {side: village}
    inventory::Container:
Sheep:
  type: Actr
  display-name: Sheep
  aspects:
    Armature: {armature: "models/sheep:Sheep"}
    actor::Model: "models/sheep:Sheep"
    actor::Physics: {height: 0.7, mass: 40, speed: 1}
    actor::Goals: [{type: wander, radius: 0.9, pace: 0.6}]
Gloom:
  type: Actr
  display-name: Gloom
  extends: flinching
  aspects:
    Armature: {armature: "models/gloom:Gloom"}
    actor::Model: "models/gloom:Gloom"
    actor::Physics: {radius: 0.4, height: 0.8, speed: 2}
    actor::Ally: {side: gloom, enemies: [village]}
    actor::Health: {hp: 14, max: 14, resistances: {blunt: 0.5}}
    actor::Goals: [{type: attack, radius: 5}, {type: wander, radius: 1.5, pace: 0.5}]
    inventory::Weapon: {damage: 3, range: 1.1, cooldown: 1.2}
    inventory::Container: {coins: 3}
    scenery::LightSource: {offset: [0, 1.2, 0.4], radius: 2.5, color: "#b080ff"}
  children:
    life:
      position: [0, 1.2, 0]
      widget: {anchor: entity, size: [56, 8]}
      bar: {property: actor::Health.hp, max-property: actor::Health.max, color: "#b080ff"}
  triggers:
    actor-defeated: [send: gloom-fell, destroy: child(life)]
