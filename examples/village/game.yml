game:
  name: Lantern Hollow
  kits: [rpg]
  start: village
  scenes:
    - {source: scenes/village.yml, remember: yes}
    - {source: scenes/grove.yml, remember: yes}
  input:
    move:
      type: stick
      default: [[key.a, key.d, key.s, key.w], [key.left, key.right, key.down, key.up], pad.left-stick]
    point: {type: touch, default: [mouse.left, touch]}
    use: {default: [key.e, key.space, pad.a]}
    bag: {default: [key.i, pad.y]}
    quick-save: {default: [key.f5]}
    quick-load: {default: [key.f9]}
  gui: {accent: "#ffd98a", text-color: "#fff3dc"}
  audio-buses: {music: 0.6}
  quest::Log:
    beacon:
      title: The cold beacon
      stages:
        - Climb the watchtower for the keeper's key
        - Search the keeper's cottage
        - Weigh down the plate and go through the arch
        - Bring the ember to the beacon
  children:
    hud: {import: rpg/hud}
  triggers:
    - {on: action, if: event.action == "quick-save" and event.pressed, do: [save: quick]}
    - {on: action, if: event.action == "quick-load" and event.pressed, do: [load: quick]}
    - {on: slot-saved, do: [notice: Saved.]}
    - {on: slot-failed, do: [notice: = event.reason]}
    - {on: quest-advanced, do: [sound: sounds/chime.ogg]}
