items:
  mug:
    icon: images/mug.svg
    responses:
      - {verb: look, say: "\"World's Okayest Grandchild.\""}
      - {item: kipper, say: Tea first. We aren't animals.}
  jar:
    name: jam jar
    icon: images/jar.svg
    responses:
      - {verb: look, say: "Empty, with air holes. Gran likes her jam to breathe."}
  kipper:
    icon: images/kipper.svg
    responses:
      - {verb: look, say: "A herring. Reddish. Surely of no importance."}
      - {verb: talk, say: It has said all that it's going to.}
  tea:
    name: mug of tea
    icon: images/tea.svg
    responses:
      - {verb: look, say: Strong enough to tar a boat.}
      - item: kipper
        when: [knows-about-kipper]
        say: "Forgive me, tea."
        do: [lose: tea, lose: kipper, sound: sounds/pour.ogg, give: kipper-tea]
      - {item: kipper, say: What sort of monster would drink that?}
  kipper-tea:
    name: tea with a kipper
    icon: images/kipper-tea.svg
    responses:
      - {verb: look, say: It's looking back.}
  fireflies:
    name: jar of fireflies
    icon: images/fireflies.svg
    responses:
      - {verb: look, say: "Forty watts, give or take a leg."}
      - {verb: talk, say: "Chins up, everyone. Bottoms too."}
