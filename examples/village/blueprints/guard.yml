import: ["actors.exem#Person", flinching]
display-name: Brand the guard
actor::Gender: male
actor::Portrait: images/guard.png
actor::Features: {Helmet: yes, Beard: yes}
actor::Colors: {Face: "#a8714c", Hair: "#2c2228", Tunic: "#c4553f"}
actor::Health: {hp: 40, max: 40}
actor::Equipped: {Hand: child(sword), OffHand: child(shield)}
actor::Goals:
  - {type: attack, radius: 3}
  - {type: follow, target: entity(village/hero), radius: 1.8, signal: escort}
  - {type: patrol, target: entity(village/west-post), pace: 0.4}
scenery::Usable: Talk
children:
  sword: {import: "items.exem#Sword", +inventory::Weapon: {damage: 2, cooldown: 1.2}}
  shield: {import: "items.exem#Shield"}
triggers:
  interact:
    - tell: {text: "Going after the ember, <lad/lass/friend>? Not alone, I hope.", choices: [Come with me, Stay here]}
    - signal: {name: escort, held: = entity.vars.answer == 1}
