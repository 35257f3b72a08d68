component:
  name: item-info
  description: "What a café charges."
  members:
    - price: {type: float, defaultValue: 1.5}
    - words: list<string>
