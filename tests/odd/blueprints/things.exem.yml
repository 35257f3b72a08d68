Stool:
  aspects:
    ItemInfo: {price: 4.5, words: ["blé"]}
