inventory::Item: {kind: apple, stack: 5, weight: 1}
