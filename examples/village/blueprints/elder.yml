import: actors.exem#Person
display-name: Elder Maren
actor::Gender: female
actor::Portrait: images/elder.png
actor::Features: {HairLong: yes, Skirt: yes}
actor::Colors: {Hair: "#e4e0e8", Tunic: "#8a5aa8"}
scenery::Usable: Talk
triggers:
  - on: interact
    if: not entity.vars.has_asked
    do:
      - tell: >-
          Welcome, young <man/woman/traveller>. Our beacon has gone out, the keeper has left, and the glooms will come
          with the dark. He hid his key up the watchtower. Take these coins, and buy yourself a sword.
      - set: {vars.has_asked: true}
      - give: {coins: 10}
      - quest: {id: beacon, stage: 1}
  - on: interact
    if: entity.vars.has_asked
    do:
      - if: game.root().quest_log.beacon.stage < 5
        do: [tell: "Odo has swords, and Brand the guard is spoiling for a fight. Do hurry."]
        else: [tell: Look at it burn! You will always have a bed here.]
