game:
  name: Embed
  children:
    tower: {position: [0, 20]}
