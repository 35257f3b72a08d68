comment: The player's health and coins, the task in hand, what can be used, and notices.
ui::Hud:
widget: {fill: both, layer: 11}
time-aware: {independent: yes}
children:
  status:
    widget: {anchor: top-left, offset: [24, -24]}
    column: {gap: 4, align: start}
    children:
      health:
        widget: {size: [190, 18]}
        bar: {property: ui::Hud.hp, max-property: ui::Hud.max, color: "#e8605a"}
      coins: {text: {value: "● {ui::Hud.coins}", size: 24, bold: yes, color: "#ffd98a"}}
  quest:
    widget: {anchor: top-right, offset: [-24, -24]}
    column: {gap: 0, align: end}
    children:
      title: {text: {value: "{ui::Hud.quest}", size: 22, bold: yes, color: "#ffd98a"}}
      task: {text: {value: "{ui::Hud.task}", size: 20}}
  prompt:
    widget: {anchor: bottom, offset: [0, 56]}
    text: {value: "{ui::Hud.prompt}", size: 24, bold: yes, outline: 3}
  notice:
    widget: {anchor: top, offset: [0, -96], opacity: 0}
    text: {value: "{vars.text}", size: 24, outline: 3}
    triggers:
      notice: [set: {vars.text: = event.text}, start: fade]
    threads:
      fade:
        - set: {widget.opacity: 1}
        - wait: 3
        - tween: {property: widget.opacity, to: 0, time: 0.6}
