agent: {}
sprite: {size: [0.16, 0.16]}
