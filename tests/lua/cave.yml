scene: {bat: {health: {hp: $(depth)}}}
