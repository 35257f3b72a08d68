comment: For game.yml to import.
verbs:
  walk: {order: 0, label: Walk to}
  look: {order: 10, label: Look at, refusal: I see nothing special., remote: yes}
  take: {order: 20, label: Take, refusal: I can't take that.}
  use: {order: 30, label: Use, refusal: That does nothing., joiner: "on"}
  talk: {order: 40, label: Talk to, refusal: No answer.}
behaviors:
  pointing:
    source: adventure/pointing.lua
    on: {tick: hover, user-input: press, verb-chosen: choose_verb, item-chosen: choose_item, option-chosen: choose_option,
         skip: skip}
children:
  interface: Interface
