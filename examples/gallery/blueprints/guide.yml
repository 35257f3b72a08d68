# The GUI: the keys, and a card for the exhibit that was clicked.
children:
  keys:
    widget: bottom
    panel: {color: "#1d1719b0", padding: [18, 6], border: 0}
    text:
      value: "WASD: walk   ·   Arrows or right drag: look   ·   Click: ask   ·   Tab: plan   ·   F5, F9: save, load"
      size: 17
  card:
    exhibit: {title: The Gallery, about: Click on anything that has a label.}
    widget: top-left
    panel: {color: "#1d1719d8", padding: [20, 14], border-color: "#e8b85080"}
    column: {gap: 2}
    children:
      title: {text: {value: "{exhibit.title}", bold: yes, color: "#ffdf9e"}}
      about: {text: {value: "{exhibit.about}", size: 18, width: 340}}
