import: menu
+menu: {cancel: child(resume), backdrop: "#1d153099"}
visible: no
time-aware: {independent: yes}
children:
  heading: {text: {value: Paused, size: 44, bold: yes}}
  resume: {text: Resume, button: {send: {type: resumed, to: parent}}}
  music: {text: Music, slider: audio-buses.music.volume}
  effects: {text: Sounds, slider: audio-buses.effects.volume}
  leave: {text: Back to the title, button: {do: [{state: closed, on: parent}, scene: title]}}
default-state: closed
states:
  closed:
    triggers: [{on: action, if: event.action == "pause" and event.pressed, state: open}]
  open:
    visible: yes
    threads:
      - set: {menu.focus: null}
      - {set: {time-aware.time-scale: 0}, on: entity(game)}
    exit:
      - {set: {time-aware.time-scale: 1}, on: entity(game)}
    triggers:
      - {on: resumed, state: closed}
      - {on: action, if: event.action == "pause" and event.pressed, state: closed}
