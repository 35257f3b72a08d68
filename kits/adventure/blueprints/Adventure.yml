comment: For game.yml to import.
verbs:
  walk: {label: Walk to}
  look: {label: Look at, refusal: I see nothing special., remote: yes}
  take: {label: Take, refusal: I can't take that.}
  use: {label: Use, refusal: That does nothing., joiner: "on"}
  talk: {label: Talk to, refusal: No answer.}
behaviors:
  pointing:
    source: adventure/pointing.lua
    on: {tick: hover, user-input: press, verb-chosen: choose_verb, item-chosen: choose_item, option-chosen: choose_option,
         skip: skip}
children:
  interface: Interface
