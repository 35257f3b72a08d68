import: actors.exem#Person
display-name: Odo the pedlar
actor::Gender: male
actor::Portrait: images/merchant.png
actor::Features: {Beard: yes, Apron: yes, HairShort: yes}
actor::Colors: {Hair: "#c8702e", Tunic: "#4f9a62"}
scenery::Usable: Trade
scenery::Marks: {use: [[0, 0, -1.6]]}
inventory::Container: {coins: 40}
children:
  sword: {import: "items.exem#Sword"}
  shield: {import: "items.exem#Shield"}
  tonics: {import: "items.exem#Tonic", +inventory::Item: {count: 3}}
triggers:
  interact:
    - tell: {text: "Good evening, <sir/madam/friend>! Buying or selling?", choices: [Show me your wares, Not now]}
    - {if: entity.vars.answer == 1, do: [trade: {}]}
