game:
  name: The Gallery
  scenes:
    - {source: hall.yml, resources: resources.yml}
  input:
    walk: {type: stick, default: [[key.a, key.d, key.s, key.w], pad.left-stick]}
    turn: {type: stick, default: [[key.left, key.right, key.down, key.up], pad.right-stick]}
    jump: {default: [key.space, pad.a]}
    point: {type: stick, default: [mouse]}
    drag: {default: [mouse.right]}
    look: {type: stick, default: [[mouse.move-x, mouse.move-y]]}
    choose: {default: [mouse.left]}
    plan: {default: [key.tab, pad.y]}
    save: {default: [key.f5]}
    load: {default: [key.f9]}
  triggers:
    - {on: action, if: event.action == "save" and event.pressed, do: [save: quick]}
    - {on: action, if: event.action == "load" and event.pressed, do: [load: quick]}
  gui: {accent: "#e8b850", text-color: "#fff3dc"}
