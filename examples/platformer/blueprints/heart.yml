icon: {image: images/icons.png, region: [0, 0, 48, 48], size: [48, 48]}
triggers:
  hearts-changed:
    - if: event.hearts >= $(number)
      do: [set: {icon.color: "#ffffff"}]
      else: [set: {icon.color: "#2f245090"}]
