Key:
  type: Item
  display-name: The keeper's key
  aspects:
    inventory::Item: {kind: key, model: "models/props.glb#Key", icon: images/key.png, weight: 0.1}
    inventory::QuestItem: {quest: beacon, stage: 2}
Letter:
  type: Item
  display-name: The keeper's letter
  aspects:
    inventory::Item: {model: "models/props.glb#Letter", icon: images/letter.png}
    inventory::Document: {source: texts/letter.txt, style: letter}
    inventory::QuestItem: {quest: beacon, stage: 3}
Ember:
  type: Item
  display-name: A living ember
  aspects:
    inventory::Item: {kind: ember, model: "models/props.glb#Ember", icon: images/ember.png, weight: 0.5}
    inventory::QuestItem: {quest: beacon, stage: 4}
Millstone:
  type: Item
  display-name: Millstone
  aspects:
    inventory::Item: {model: "models/props.glb#Millstone", icon: images/millstone.png, weight: 20}
Sword:
  type: Item
  display-name: Sword
  aspects:
    inventory::Item: {model: "models/props.glb#Sword", icon: images/sword.png, weight: 3, price: 20}
    inventory::Equippable: {slot: Hand}
    inventory::Weapon: {damage: 3, damage-type: steel, range: 1.4, cooldown: 0.6}
Shield:
  type: Item
  display-name: Shield
  aspects:
    inventory::Item: {model: "models/props.glb#Shield", icon: images/shield.png, weight: 4, price: 12}
    inventory::Equippable: {slot: OffHand, armor: 1}
Apple:
  type: Item
  display-name: Apple
  aspects:
    inventory::Item:
      {model: "models/props.glb#Apple", icon: images/apple.png, weight: 0.2, stack: 10, price: 4, verb: Eat}
  triggers:
    item-used: [{harm: -3, on: parent}, take: Apple]
Tonic:
  type: Item
  display-name: Tonic
  aspects:
    inventory::Item:
      {model: "models/props.glb#Tonic", icon: images/tonic.png, weight: 0.5, stack: 5, price: 6, verb: Drink}
  triggers:
    item-used: [{harm: -20, on: parent}, take: Tonic]
