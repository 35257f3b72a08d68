game:
  name: "Café"
  kits: [adventure]
  import: [Adventure, story/talk]
  gravity: [0, -1.5]
  gui: {language: fr}
  scenes:
    - source: main.yml
