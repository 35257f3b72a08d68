ITEM_INFO:
  price: 2.5
  words:
    - "crème"
    - brûlée
display-name: |
  Two lines,
  kept as they are.
