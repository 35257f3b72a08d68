falling: {speed: $(thrown: 0)}
