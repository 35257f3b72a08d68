scene: {bat: {health: {}, threads: [wait: 9]}}
