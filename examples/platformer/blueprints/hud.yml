widget: top-left
row: {gap: 0}
children:
  hearts:
    type: template
    source: heart
    instances: {first: {number: 1}, second: {number: 2}, third: {number: 3}}
  coin:
    widget: {offset: [20, 0]}
    icon: {image: images/icons.png, region: [48, 0, 48, 48], size: [48, 48]}
  count:
    widget: {offset: [28, 0]}
    text: {value: "{journey.coins}", size: 34, bold: yes, outline: 4, outline-color: "#1d1530"}
    triggers:
      coin-taken: [tween: {property: widget.offset.y, from: 8, to: 0, time: 0.25, ease: out-bounce}]
